// A tournament's bracket.

import { create } from "../../common/dom.js";
import { say } from "../../common/say.js";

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

export function title({ bracket, number }) {
  const toCome = bracket.length - number;
  return say(toCome === 0 ? "final" : toCome <= 2 ? "semi_final" : "quarter_final");
}

/** A column for each stage. */
export function draw({ bracket, number, first_to }) {
  const matches = bracket.map((match, index) => ({ ...match, first_to, isCurrent: index === number - 1 }));
  const columns = [];
  while (matches.length > 0) columns.push(matches.splice(0, Math.ceil(matches.length / 2)));
  return columns.map(column);
}
