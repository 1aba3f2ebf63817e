// The one prompt of the ladder: the hint, what to type, and how the last exchange went.

import { create, find, setList, setText } from "../../common/dom.js";
import { MOVE_COLOURS } from "../../common/moves.js";
import { grouped, say } from "../../common/say.js";
import { options } from "../options.js";
import { moveIcon } from "./icons.js";

const BEATS = { attack: "throw", block: "attack", throw: "block" };
const NEWS_SECONDS = 5;

function choice([move, digit, count, isLeading, names, beatsHint]) {
  const item = create("li", isLeading ? "leading" : "");
  item.style.setProperty("--move", MOVE_COLOURS[move]);
  item.append(create("b", "digit", digit), moveIcon(move), create("b", "name fit", say(move)));
  item.append(
    create("span", `beats fit ${beatsHint ? "hinted" : ""}`, say(`beats_${BEATS[move]}`)),
    create("b", "count", count ? grouped(count) : ""),
  );
  item.append(create("span", "names fit", names));
  return item;
}

function choicesOf({ digits, counts, latest, hint }) {
  const most = Math.max(1, ...Object.values(counts));
  const newest = (move) => (options.names && latest.find((each) => each.move === move)?.name) || "";
  return Object.keys(BEATS).map((move) => [
    move,
    digits[move],
    counts[move],
    counts[move] === most,
    newest(move),
    BEATS[move] === hint,
  ]);
}

function describeExchange({ moves, outcome, is_bluff, read_bluff, ultimate, streak, callers, verdict }, name) {
  const [ours, theirs] = [moves.agent, moves.opponent].map((move) => move && say(move));
  const viewers = (options.names && callers.slice(0, 2).join(", ")) || say("chat");
  if (!ours) return say("exchange_no_call", { name });
  if (ultimate) return say("exchange_ultimate", { viewers });
  if (read_bluff) return say("exchange_read", { viewers });
  if (outcome === "won") return say(streak % 3 === 2 && !verdict ? "exchange_streak" : "exchange_won", { viewers, ours, theirs });
  return say(is_bluff ? `exchange_bluff_${outcome}` : `exchange_${outcome}`, { name, ours, theirs });
}

function describeLead({ ladder: { lead, left }, cast, voting, stage }) {
  if (stage.hold === "idle") return say("invitation");
  const name = lead > 0 ? cast.agent_name : cast.opponent_name;
  const standing = lead === 0 ? say("level") : say("ahead", { name, count: Math.abs(lead) });
  const calls = left > 1 ? say("calls_left", { count: left }) : say("last_call");
  return [standing, calls, say("tie_break", { word: voting.cheer_word })].join("  ·  ");
}

export function showPrompt(present) {
  const { call, closed_call, exchange, cast, stage } = present;
  const shown = call ?? closed_call;
  const isNews = stage.name === "fight" && exchange && (exchange.verdict || exchange.age < NEWS_SECONDS);
  const news = find("#news");
  news.hidden = !(isNews || shown);
  news.dataset.outcome = isNews ? exchange.outcome : "";
  setText(news, isNews ? describeExchange(exchange, cast.opponent_name) : describeLead(present));

  find("#asking").hidden = !shown;
  if (!shown) return;
  find("#asking").classList.toggle("closed", !call);
  find("#asking").style.setProperty("--move", MOVE_COLOURS[shown.hint]);
  setList(find("#hint-icon"), [shown.hint], moveIcon);
  setText(find("#hint"), say(`hint_${shown.hint}`, { name: cast.opponent_name }));
  setText(find("#ask"), say(call ? "type_a_digit" : "calls_closed"));
  setText(find("#seconds"), call?.seconds_left ?? "");
  setList(find("#choices"), choicesOf(shown), choice);
}
