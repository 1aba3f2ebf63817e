// What the cards share: the rules, the score of the match, the bracket and the standings.

import { create, find, setList, setText } from "../common/dom.js";
import { grouped, say } from "../common/say.js";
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

function describeFormat({ first_to, bracket, number }) {
  const length = say("first_to", { count: first_to });
  if (!bracket) return length;
  const toCome = bracket.length - number;
  return `${say(toCome === 0 ? "final" : toCome <= 2 ? "semi_final" : "quarter_final")} · ${length}`;
}

export function showScore(card, { match }, [left, right]) {
  setText(find(".format", card), describeFormat(match));
  setText(find(".wins.left", card), `${left.name} ${left.wins}`);
  setText(find(".wins.right", card), `${right.wins} ${right.name}`);
}

function matchBox({ names, wins, isCurrent, first_to }) {
  const box = create("div", isCurrent ? "match current" : "match");
  for (const [place, name] of names.entries()) {
    const line = create("p", wins?.[1 - place] === first_to ? "out" : "");
    line.append(create("span", "fit", name ?? ""), create("b", "", wins?.[place] ?? ""));
    box.append(line);
  }
  return box;
}

function column(matches) {
  const element = create("div", "");
  element.append(...matches.map(matchBox));
  return element;
}

/** A column for each stage of the tournament, or nothing without one. */
export function showBracket(card, { bracket, number, first_to }) {
  const matches = (bracket ?? []).map((match, index) => ({ ...match, first_to, isCurrent: index === number - 1 }));
  const columns = [];
  while (matches.length > 0) columns.push(matches.splice(0, Math.ceil(matches.length / 2)));
  setList(find(".bracket", card), columns, column);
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
