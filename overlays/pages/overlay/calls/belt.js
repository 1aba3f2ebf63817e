// What the belt says on its card, and beside a fight.

import { say } from "../../common/say.js";
import { invitedOf, teamsOf } from "../../common/teams.js";

const LISTED = 5;

const pairing = ([left, right]) => ({ left: left.name, right: right.name });

function describeBelt({ holder, defences }) {
  return holder === null
    ? say("no_holder")
    : say(defences ? "belt_defences" : "belt_held", { name: holder, count: defences });
}

function textsOf(present) {
  const { belt, cast, verdict, stage } = present;
  const isWaiting = belt.is_deserted;
  if (!verdict && isWaiting) return [describeBelt({ ...belt, defences: 0 }), say("rule_belt"), say("rule_look")];
  if (!verdict)
    return [
      say("versus", pairing(teamsOf(present))),
      say("rule_belt"),
      say(belt.is_boss ? "rule_belt_boss" : "rule_look"),
    ];
  const title = belt.news ? say(belt.news, { name: cast[`${verdict.winner}_name`] }) : say("nobody_called");
  return [title, isWaiting || stage.is_ending ? "" : say("next_pair", pairing(invitedOf(present))), say("rule_belt")];
}

/** The arena draws the queue, and FightingICE does not. */
const namesOf = ({ belt, real_game }) => (belt.by_lot ? [say("by_lot")] : real_game ? belt.queue.slice(0, LISTED) : []);

export const cardOf = (present) => ({
  texts: textsOf(present),
  names: namesOf(present).map((name) => [name, ""]),
  footer: describeBelt(present.belt),
});

export function sideOf({ belt, ringside }) {
  const next = ringside.find(({ is_next }) => is_next);
  const lines = [say("join_to_fight"), next && say(belt.by_lot ? "next_by_lot" : "next_up", next)];
  return { note: lines.filter(Boolean).join("\n"), rows: [say("move"), say("call")] };
}
