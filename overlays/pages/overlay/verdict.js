// The card after a round: who won and the votes behind it. After a match it turns to the champion.

import { create, find, setList, setText } from "../common/dom.js";
import { say } from "../common/say.js";
import { hasCalls } from "../common/teams.js";
import { showFormat, showScore, showStandings } from "./cards.js";
import { nameOf, options } from "./options.js";

function showTeam(half, { word, tally }) {
  setText(find(`.side.${half} .tally`), tally);
  setText(find(`.side.${half} .word`), word);
  find(`#split .${half}`).style.flexGrow = tally;
}

function showRound({ verdict, match }, teams, winner) {
  const manner = say(verdict.knockout ? "by_knockout" : "on_time");
  setText(find("#manner"), `${say("round", { number: match.round })}\n${manner}`);
  setText(find("#winner"), winner ? say("wins", winner) : say("draw"));
  const blanks = { viewer: nameOf(verdict.upset_by), name: teams.find((team) => team !== winner).name };
  setText(find("#upset"), verdict.upset ? say(`upset_${verdict.upset}`, blanks) : "");
  showTeam("left", teams[0]);
  showTeam("right", teams[1]);
}

function showBackers({ backers, best_backer }) {
  const others = backers.filter((name) => name !== best_backer);
  find("#thanks").hidden = !options.names || backers.length === 0;
  find('[data-say="backers"]').hidden = others.length === 0;
  for (const part of document.querySelectorAll(".best")) part.hidden = !best_backer;
  setText(find("#best-backer"), options.names ? best_backer : "");
  setList(find("#backers"), options.names ? others : [], (name) => create("li", "fit", name));
}

export function showVerdict(snapshot, teams) {
  const { verdict, stage, match, standings } = snapshot;
  const card = find("#verdict");
  if (!card.classList.toggle("shown", verdict !== null && !hasCalls(snapshot))) return;

  const winner = teams.find(({ role }) => role === verdict.winner);
  const crowns = match.is_over && stage.name !== "result";
  card.classList.toggle("champion", crowns);
  card.dataset.role = verdict.winner ?? "";
  if (crowns) setText(find("#winner"), say(match.prize === "match" ? "takes_match" : "champion", winner));
  else showRound(snapshot, teams, winner);
  showBackers(verdict);
  showFormat(card, crowns && match);
  showStandings(card, standings, { ofTonight: !crowns });
  showScore(card, snapshot, teams);
  setText(find("#next"), stage.countdown ? say("next_round_in", { seconds: stage.countdown }) : "");
}
