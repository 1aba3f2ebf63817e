// How the run stands: the lives and the exchanges beside a fight, and the card before and after it.

import { create, find, setList, setText } from "../../common/dom.js";
import { say } from "../../common/say.js";
import { showStandings } from "../cards.js";
import { options } from "../options.js";
import { heart, hearts, moveIcon } from "./icons.js";

const SHOWN_EXCHANGES = 6;

const listed = (names) => (options.names ? names.join(", ") : "");
const clueOf = ({ ladder, cast }) => ladder.clue && say(`clue_${ladder.clue}`, { name: cast.opponent_name });

function exchangeColumn({ hint, move, call, outcome }) {
  const column = create("li", outcome);
  column.append(...[hint, move, call].map(moveIcon));
  return column;
}

export function showSides(present) {
  const { ladder, stage, cast } = present;
  const isFight = Boolean(ladder) && stage.name === "fight";
  find("#lives").hidden = !isFight;
  find("#so-far").hidden = !isFight || ladder.exchanges.length === 0;
  if (!isFight) return;
  setList(find("#lives p"), hearts(ladder.lives), heart);
  setText(find("#lives span"), clueOf(present));
  setText(find("#so-far .rival"), cast.opponent_name);
  setList(find("#so-far ol"), ladder.exchanges.slice(-SHOWN_EXCHANGES), exchangeColumn);
}

function describeRecord({ floor, date, callers }) {
  const day = new Date(`${date}T12:00`).toLocaleDateString(undefined, { dateStyle: "medium" });
  return (
    date && [say("best_floor", { number: floor, date: day }), listed(callers.slice(0, 3))].filter(Boolean).join("  ·  ")
  );
}

/** The card's title, its loudest line, and a quieter one. */
function textsOf(present) {
  const { ladder, cast, verdict } = present;
  const blanks = { number: ladder.floor, name: cast.opponent_name, count: ladder.bosses.length };
  const clue = clueOf(present);
  const advice = ladder.clue === "never" ? "" : say("rule_bluff");
  if (!verdict) {
    const rule = say(ladder.floor === 1 ? "rule_ladder" : ladder.lap > 1 ? "rule_new_habits" : "rule_habit", blanks);
    return [say("floor_of", blanks), clue || rule, (clue && advice) || say("rule_call_points")];
  }
  if (!ladder.news) return [say("nobody_called"), say("nothing_lost"), ""];
  if (verdict.winner !== "agent") return [say(ladder.news, blanks), say("clue", { clue }), advice];
  const viewers = listed(ladder.callers);
  const record = ladder.record.is_new && ladder.record.floor > ladder.floor ? say("new_record") : "";
  const praise = viewers && say("called_by", { viewers });
  return [say(ladder.news, blanks), praise, ladder.news === "lap_won" ? say("rule_new_habits") : record];
}

function floorsOf({ bosses, floor, news }) {
  const place = (floor - 1) % bosses.length;
  const beaten = place + news.endsWith("_won");
  return bosses.map((name, at) => [name, at < beaten ? "beaten" : at === place ? "current" : ""]);
}

export function showFloor(present) {
  const { ladder, stage, verdict, standings, cast } = present;
  const card = find("#floor");
  const isShown = Boolean(ladder) && (stage.name === "lobby" || verdict !== null);
  card.classList.toggle("shown", isShown);
  if (!isShown) return;
  card.dataset.role = (ladder.news && verdict.winner) || "";
  const [title, loud, quiet] = textsOf(present);
  const hold = stage.name === "lobby" && stage.hold && say(`hold_${stage.hold}`, { name: cast.opponent_name });
  setText(find("header b", card), title);
  setText(find("header span", card), hold || "");
  setList(find("header p", card), hearts(ladder.lives), heart);
  setText(find(".loud", card), loud);
  setText(find(".quiet", card), quiet);
  setList(find("#floors"), floorsOf(ladder), ([name, state]) => create("li", `fit ${state}`, name));
  showStandings(card, verdict ? standings : { tonight: [] }, { ofTonight: true });
  setText(find("footer b", card), describeRecord(ladder.record));
}
