// The card before a match: who fights, how to take part, and when it starts.

import { find, setText } from "../common/dom.js";
import { say } from "../common/say.js";
import { hasCalls } from "../common/teams.js";
import { basicRules, showFormat, showRules, showScore, showStandings } from "./cards.js";

export function showLobby(snapshot, teams) {
  const { stage, cast, hype, match, standings } = snapshot;
  const card = find("#lobby");
  if (!card.classList.toggle("shown", stage.name === "lobby" && !hasCalls(snapshot))) return;

  setText(find("#wait"), stage.hold ? say(`hold_${stage.hold}`, { name: cast.opponent_name }) : say("fight_in"));
  setText(find("#countdown"), stage.countdown ?? "");
  setText(find("#pairing"), say("versus", { left: teams[0].name, right: teams[1].name }));
  showRules(card, [...basicRules(snapshot, teams), hype && [say("rule_hype")], [say("rule_points")]]);
  card.classList.toggle("wide", showFormat(card, match));
  showStandings(card, standings, { ofTonight: false });
  showScore(card, snapshot, teams);
}
