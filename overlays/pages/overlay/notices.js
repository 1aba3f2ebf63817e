// What viewers should know right now: an ultimate, the final push, a moderator's hold, or a part that is down.

import { create, find, setList } from "../common/dom.js";
import { grouped, say } from "../common/say.js";
import { nameOf, options } from "./options.js";

const SOURCES = { rehearsal: "simulated", replay: "replayed" };
const CHAT_STATES = { starting: "chat_starting", lost: "chat_lost" };

function describeHold({ side, percent }, voting) {
  return side ? say("pinned", { word: voting[`${side}_word`], percent }) : say("paused");
}

function describeUltimate({ hype, name, role }, { keyboard }) {
  const isPersons = keyboard && role === "opponent" && hype.ultimate === "called";
  return ["big", say(`ultimate_${isPersons ? "ready" : hype.ultimate}`, { name, viewer: nameOf(hype.by) }), role];
}

function describeCallout({ kind, name, rank, points }) {
  return ["personal", say(`callout_${kind}`, { viewer: name, rank: grouped(rank), points: grouped(points) })];
}

function notice([tone, text, role]) {
  const item = create("li", tone, text);
  if (role) item.dataset.role = role;
  return item;
}

export function showNotices({ source, override, voting, health, stage, cast, standings }, teams) {
  const chat = CHAT_STATES[health.chat?.state];
  const ultimates = teams.filter(({ hype }) => hype?.ultimate).map((team) => describeUltimate(team, cast));
  const notices = [
    SOURCES[source] && ["quiet", say(SOURCES[source])],
    override && ["loud", describeHold(override, voting)],
    chat && ["loud", say(chat)],
    health.game?.state === "lost" && ["loud", say("game_lost")],
    stage.new_fighters && ["loud", say("new_fighters")],
    stage.name === "fight" && stage.hold === "order" && ["quiet", say("holding")],
    stage.final_push && ultimates.length === 0 && ["big", say("final_push")],
    ...ultimates,
  ];
  setList(find("#notices"), notices.filter(Boolean), notice);
  setList(find("#callout"), standings.callout && options.names ? [describeCallout(standings.callout)] : [], notice);
}
