// The one prompt of the ladder and the belt: the hint, what to type, and how the last exchange went.

import { create, find, setList, setText } from "../../common/dom.js";
import { MOVE_COLOURS } from "../../common/moves.js";
import { grouped, say } from "../../common/say.js";
import { teamsOf } from "../../common/teams.js";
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

const otherThan = (role) => (role === "agent" ? "opponent" : "agent");

function describeExchange({ exchange, cast, belt }) {
  const { moves, caller, is_bluff, read_bluff, ultimate, streak, callers, verdict } = exchange;
  const [ours, theirs] = [caller, otherThan(caller)].map((role) => moves[role] && say(moves[role]));
  const [own, name] = [caller, otherThan(caller)].map((role) => cast[`${role}_name`]);
  const outcome = caller === "agent" ? exchange.outcome : { won: "lost", even: "even", lost: "won" }[exchange.outcome];
  const viewers = belt ? own : (options.names && callers.slice(0, 2).join(", ")) || say("chat");
  if (ultimate) return say("exchange_ultimate", { viewers: outcome === "won" ? viewers : name });
  if (!ours) return say(belt ? "exchange_missed" : "exchange_no_call", { name, own });
  if (read_bluff) return say("exchange_read", { viewers });
  if (outcome !== "won") return say(`exchange_${is_bluff ? "bluff_" : ""}${outcome}`, { name, ours, theirs });
  return say(streak % 3 === 2 && !verdict && !belt ? "exchange_streak" : "exchange_won", { viewers, ours, theirs });
}

function describeLead(present) {
  const { ladder, belt, cast, voting, stage } = present;
  if (stage.hold === "idle" && ladder) return say("invitation");
  const { lead, left } = ladder ?? belt;
  const name = lead > 0 ? cast.agent_name : cast.opponent_name;
  const standing = lead === 0 ? say("level") : say("ahead", { name, count: Math.abs(lead) });
  const calls = left > 1 ? say("calls_left", { count: left }) : say("last_call");
  const [first, second] = teamsOf(present).map(({ word, nameWord, count }) => `${nameWord ?? word} (${count})`);
  const votes = belt ? say("tie_votes", { left: first, right: second }) : say("tie_break", { word: voting.cheer_word });
  return [standing, calls, votes].join("  ·  ");
}

export function showPrompt(present) {
  const { call, closed_call, exchange, cast, stage } = present;
  const shown = call ?? closed_call;
  const isNews = stage.name === "fight" && exchange && (exchange.verdict || exchange.age < NEWS_SECONDS);
  const news = find("#news");
  news.hidden = !(isNews || shown);
  news.dataset.outcome = isNews ? exchange.outcome : "";
  setText(news, isNews ? describeExchange(present) : describeLead(present));

  find("#asking").hidden = !shown;
  if (!shown) return;
  find("#asking").classList.toggle("closed", !call);
  find("#asking").style.setProperty("--move", MOVE_COLOURS[shown.hint]);
  setList(find("#hint-icon"), [shown.hint], moveIcon);
  setText(find("#hint"), say(`hint_${shown.hint}`, { name: cast[`${otherThan(shown.role)}_name`] }));
  find("#ask").dataset.role = shown.caller ? shown.role : "";
  setText(
    find("#ask"),
    say(!call ? "calls_closed" : call.caller ? "your_turn" : "type_a_digit", { name: shown.caller }),
  );
  setText(find("#seconds"), call?.seconds_left ?? "");
  setList(find("#choices"), choicesOf(shown), choice);
}
