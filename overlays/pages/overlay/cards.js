// What the cards share: the rules, the score of the match, the format's card and the standings.

import { create, find, setList, setText } from "../common/dom.js";
import { grouped, say } from "../common/say.js";
import FORMATS from "./formats.js";
import { options } from "./options.js";

function howToBack({ word, nameWord, name, role }) {
  return [say("rule_type", { words: nameWord ? say("either", { word, other: nameWord }) : word, name }), role];
}

/** Each rule is its text, and the role whose colour it has. */
export function basicRules({ cast, skill, voting }, teams) {
  const effect = skill === null ? "count" : "skill";
  return [...teams.map(howToBack), [say(`rule_${voting.is_followed ? effect : "guess"}`, { name: cast.agent_name })]];
}

function rule([text, role]) {
  const item = create("li", role ? "fit" : "", text);
  if (role) item.dataset.role = role;
  return item;
}

export const showRules = (card, rules) => setList(find(".rules", card), rules.filter(Boolean), rule);

const describeFormat = (match) =>
  [FORMATS[match.format]?.title(match), say("first_to", { count: match.first_to })].filter(Boolean).join(" · ");

/** A person is always the opponent, and plays against those who back the agent. */
function describeLasting({ lasting_score, cast }, teams) {
  if (!lasting_score) return "";
  const { word } = teams.find(({ role }) => role === "agent");
  return say("lasting_score", { ...lasting_score, name: cast.opponent_name, word });
}

export function showScore(card, snapshot, [left, right]) {
  const { match } = snapshot;
  setText(find(".lasting", card), describeLasting(snapshot, [left, right]));
  setText(find(".format", card), describeFormat(match));
  setText(find(".wins.left", card), `${left.name} ${left.wins}`);
  setText(find(".wins.right", card), `${right.wins} ${right.name}`);
}

/** The format's own card, if it has one. Returns whether it has. */
export function showFormat(card, match) {
  const draw = FORMATS[match?.format]?.draw;
  setList(find(".bracket", card), draw ? [match] : [], () => {
    const parts = new DocumentFragment();
    parts.append(...draw(match));
    return parts;
  });
  return Boolean(draw);
}

function standing({ name, points }) {
  const item = create("li", "");
  item.append(create("span", "fit", name), create("b", "", grouped(points)));
  return item;
}

export function showStandings(card, { season, tonight, all_time }, { ofTonight }) {
  const rows = options.names ? (ofTonight ? tonight : all_time) : [];
  const title = ofTonight ? "top_tonight" : season > 1 ? "top_season" : "top_ever";
  find(".standings", card).hidden = rows.length === 0;
  setText(find(".standings > span", card), say(title, { number: season }));
  setList(find(".standings ol", card), rows, standing);
}
