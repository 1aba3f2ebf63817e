// What to type, whom it helps, the tug of war, and the hype.

import { find, setText } from "../common/dom.js";
import { secondsLeft } from "../common/rules.js";
import { say } from "../common/say.js";
import { strengthAt } from "./agent.js";

function showTeam(half, { word, name, rate, count, percent, hype }, { rate: measure, window }, hasVotes) {
  const call = find(`.call.${half}`);
  setText(find(".word", call), word);
  setText(find(".helps", call), say("helps", { name }));

  setText(find(`.share.${half} b`), hasVotes ? `${percent}%` : "");
  setText(find(`.share.${half} span`), say(measure === "time" ? "seconds" : "voters", { count, window }));
  find(`.pull.${half}`).style.setProperty("--rate", rate);

  const meter = find(`.hype.${half}`);
  meter.hidden = !hype;
  meter.style.setProperty("--level", hype?.level ?? 0);
  meter.classList.toggle("full", hype?.level === 1);
}

function describeVotes({ f, skill, target_lead, override, cast, cheers, jeers }, teams) {
  if (override) return say(override.side ? "held" : "on_hold");
  if (skill !== null) return say(`skill_${strengthAt(f)}`, { name: cast.agent_name });
  const favoured = teams.find(({ role }) => role === (target_lead > 0 ? "agent" : "opponent"));
  const backed = teams.find(({ count }) => 2 * count > cheers + jeers);
  if (f * target_lead >= 0 && target_lead !== 0) return say("turned", favoured);
  return backed ? say("chat_backs", backed) : say(cheers ? "chat_split" : "chat_silent");
}

/** Beside the card of the last round, the meter already counts for the next. */
function headline(snapshot, teams) {
  const { verdict, match, stage, override } = snapshot;
  if (stage.is_ending) return say("goodbye");
  if (!(stage.votes_open || override)) return say("votes_closed");
  if (verdict && match.is_over) return say("next_pair", { left: teams[0].name, right: teams[1].name });
  const state = describeVotes(snapshot, teams);
  return verdict ? say("next_votes", { state }) : state;
}

export function showMeter(snapshot, [left, right]) {
  const { f, voting, override, cheers, jeers, stage, round } = snapshot;
  showTeam("left", left, voting, cheers + jeers > 0);
  showTeam("right", right, voting, cheers + jeers > 0);
  // The knot is F, so it also shows the gain and a moderator's hold. A negative F favours the agent.
  const rightwards = left.role === "agent" ? f : -f;
  find("#knot").style.setProperty("--pull", rightwards);
  find("#panel").classList.toggle("closed", !stage.votes_open);
  find("#meter").classList.toggle("held", override !== null);
  find("#story").classList.toggle("resting", stage.name !== "fight" || override !== null);
  setText(find("#clock"), stage.name === "fight" ? secondsLeft(round.frames, round.frame) : "");
  setText(find("#headline"), headline(snapshot, [left, right]));
}
