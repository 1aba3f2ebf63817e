// The card before a match: who fights, how to take part, and when it starts.

import { create, find, setList, setText } from "../common/dom.js";
import { say } from "../common/say.js";
import { showBracket, showScore, showStandings } from "./cards.js";

function howToBack({ word, nameWord, name, role }) {
  return [say("rule_type", { words: nameWord ? say("either", { word, other: nameWord }) : word, name }), role];
}

function rule([text, role]) {
  const item = create("li", role ? "fit" : "", text);
  if (role) item.dataset.role = role;
  return item;
}

export function showLobby(snapshot, teams) {
  const { stage, cast, skill, hype, match, standings, voting } = snapshot;
  const card = find("#lobby");
  card.classList.toggle("shown", stage.name === "lobby");
  if (stage.name !== "lobby") return;

  setText(find("#wait"), stage.hold ? say(`hold_${stage.hold}`, { name: cast.opponent_name }) : say("fight_in"));
  setText(find("#countdown"), stage.countdown ?? "");
  setText(find("#pairing"), say("versus", { left: teams[0].name, right: teams[1].name }));
  const effect = skill === null ? "count" : "skill";
  const rules = [
    ...teams.map(howToBack),
    [say(`rule_${voting.is_followed ? effect : "guess"}`, { name: cast.agent_name })],
    hype && [say("rule_hype")],
    [say("rule_points")],
  ];
  setList(find("#rules"), rules.filter(Boolean), rule);
  card.classList.toggle("wide", match.bracket !== null);
  showBracket(card, match);
  showStandings(card, standings, { ofTonight: false });
  showScore(card, snapshot, teams);
}
