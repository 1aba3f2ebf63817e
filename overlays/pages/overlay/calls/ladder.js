// What the ladder says on its card, and beside a fight.

import { say } from "../../common/say.js";
import { options } from "../options.js";

const listed = (names) => (options.names ? names.join(", ") : "");
const clueOf = ({ ladder, cast }) => ladder.clue && say(`clue_${ladder.clue}`, { name: cast.opponent_name });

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
    return [
      say("floor_of", blanks),
      clue || rule,
      (clue && advice) || say(ladder.floor % 2 ? "rule_call_points" : "rule_ladder_join"),
    ];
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

export const cardOf = (present) => ({
  texts: textsOf(present),
  names: floorsOf(present.ladder),
  footer: describeRecord(present.ladder.record),
});

export const sideOf = (present) => ({ note: clueOf(present), rows: [present.cast.opponent_name, say("chat")] });
