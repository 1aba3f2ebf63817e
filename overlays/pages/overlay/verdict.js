// The card between rounds: who won, the votes behind it, and the night's score.

import { create, find, fitText, setList, setText } from "../common/dom.js";
import { say } from "../common/say.js";

function showTeam(half, { word, tally, sideWins }) {
  setText(find(`.side.${half} .tally`), tally);
  setText(find(`.side.${half} .word`), word);
  find(`#split .${half}`).style.flexGrow = tally;
  setText(find(`.night.${half}`), half === "left" ? `${word} ${sideWins}` : `${sideWins} ${word}`);
}

export function showVerdict({ verdict, round }, teams, { names, overArena }) {
  const card = find("#verdict");
  card.classList.toggle("shown", verdict !== null);
  if (!verdict) return; // the words stay while the card fades

  const winner = teams.find(({ role }) => role === verdict.winner);
  card.dataset.podium = overArena && winner ? ["left", "right"][teams.indexOf(winner)] : "";
  card.dataset.role = verdict.winner ?? "";
  const manner = say(verdict.knockout ? "by_knockout" : "on_time");
  setText(find("#manner"), `${say("round", { number: round.number })}\n${manner}`);
  fitText(find("#winner"), winner ? say("wins", { name: winner.name }) : say("draw"));
  showTeam("left", teams[0]);
  showTeam("right", teams[1]);

  const backers = names ? verdict.backers : [];
  find("#thanks").hidden = backers.length === 0;
  setList(find("#backers"), backers, (name) => create("li", "", name));
}
