// Greeting a raid. The rules are shown large during a fight; the other cards and a call's prompt leave room only for a notice.

import { find, setText } from "../common/dom.js";
import { grouped, say } from "../common/say.js";
import { basicRules, showRules } from "./cards.js";
import { nameOf } from "./options.js";

export const describeRaid = ({ name, amount }) => say("raid_from", { viewer: nameOf(name), count: grouped(amount) });

export const hasRaidCard = ({ raid, stage, verdict, ladder, belt }) =>
  Boolean(raid) && stage.name === "fight" && stage.votes_open && !verdict && !(ladder || belt);

export function showRaid(present, teams) {
  const card = find("#raid");
  card.classList.toggle("shown", hasRaidCard(present));
  if (!hasRaidCard(present)) return;
  setText(find("header span", card), describeRaid(present.raid));
  const withOneWord = teams.map((team) => ({ ...team, nameWord: undefined }));
  showRules(card, basicRules(present, withOneWord));
}
