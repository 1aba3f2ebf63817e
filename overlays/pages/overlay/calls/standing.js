// How the ladder or the belt stands: at both sides of a fight, and on a card before and after it.

import { create, find, setList, setText } from "../../common/dom.js";
import { say } from "../../common/say.js";
import { showStandings } from "../cards.js";
import * as belt from "./belt.js";
import { heart, hearts, moveIcon } from "./icons.js";
import * as ladder from "./ladder.js";

const SHOWN_EXCHANGES = 6;

const kindOf = (present) => (present.ladder ? ladder : present.belt && belt);
const showLives = (element, present) => setList(element, present.ladder ? hearts(present.ladder.lives) : [], heart);

function exchangeColumn({ hint, move, call, outcome }) {
  const column = create("li", outcome);
  column.append(...[hint, move, call].map(moveIcon));
  return column;
}

export function showSides(present) {
  const exchanges = present.stage.name === "fight" && (present.ladder ?? present.belt)?.exchanges;
  find("#lives").hidden = !exchanges;
  find("#so-far").hidden = !exchanges?.length;
  if (!exchanges) return;
  const { note, rows } = kindOf(present).sideOf(present);
  showLives(find("#lives p"), present);
  setText(find("#lives span"), note);
  setList(find("#so-far p"), [say("hint"), ...rows], (text) => create("span", "fit", text));
  setList(find("#so-far ol"), exchanges.slice(-SHOWN_EXCHANGES), exchangeColumn);
}

export function showCard(present) {
  const { stage, verdict, standings } = present;
  const [card, kind] = [find("#run"), kindOf(present)];
  if (!card.classList.toggle("shown", Boolean(kind) && (stage.name === "lobby" || verdict !== null))) return;
  const { texts, names, footer } = kind.cardOf(present);
  card.dataset.role = ((present.ladder ?? present.belt).news && verdict?.winner) || "";
  for (const [at, part] of ["header b", ".loud", ".quiet"].entries()) setText(find(part, card), texts[at]);
  setText(find("header span", card), stage.name === "lobby" && stage.hold ? say(`hold_${stage.hold}`) : "");
  showLives(find("header p", card), present);
  setList(find("#names"), names, ([name, state]) => create("li", `fit ${state}`, name));
  showStandings(card, verdict ? standings : { tonight: [] }, { ofTonight: true });
  setText(find("footer b", card), footer === texts[0] ? "" : footer);
}
