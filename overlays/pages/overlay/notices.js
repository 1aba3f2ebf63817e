// What viewers should know right now: an ultimate, the final push, thanks, a moderator's hold, or a part that is down.

import { create, find, setList } from "../common/dom.js";
import { facing } from "../common/rules.js";
import { grouped, say } from "../common/say.js";
import { nameOf, options } from "./options.js";
import { describeRaid, hasRaidCard } from "./raid.js";

const ULTIMATE_KEYS = "↓ ↘ → C";
const SOURCES = { rehearsal: "simulated", replay: "replayed" };
const PLATFORMS = { twitch: "Twitch", youtube: "YouTube" };
const CHAT_STATES = { starting: "chat_starting", lost: "chat_lost" };

function describeHold({ side, percent }, voting) {
  return side ? say("pinned", { word: voting[`${side}_word`], percent }) : say("paused");
}

function describeUltimate({ hype, name, role }, { keyboard }, sheet, player) {
  const isPersons = keyboard && role === "opponent" && hype.ultimate === "called";
  const blanks = {
    name,
    viewer: nameOf(hype.by),
    ultimate: sheet?.look?.ultimate ?? say("ultimate"),
    keys: facing(ULTIMATE_KEYS, player?.front ?? true),
  };
  return ["big", say(`ultimate_${isPersons ? "ready" : hype.ultimate}`, blanks), role];
}

function describeCallout({ kind, name, rank, points, look, wins, losses }) {
  const text = say(`callout_${kind}`, { viewer: name, rank: grouped(rank), points: grouped(points) });
  const fighter = look && say("callout_fighter", { fighter: look.name, title: say(look.title), wins, losses });
  return ["quiet", [text, fighter].filter(Boolean).join(" · ")];
}

function describeJoin({ name, place, is_seated }) {
  return ["loud", say(is_seated ? "joined_ring" : place ? "joined" : "joined_draw", { viewer: nameOf(name), place })];
}

function describeThanks({ kind, name, amount }) {
  const key = kind === "gift" && amount > 1 ? "gifts" : kind;
  return ["quiet", say(`thanks_${key}`, { viewer: nameOf(name, "friend"), count: grouped(amount) })];
}

/** One of two chats is down, so its viewers would vote in vain. */
function describeLostPlatform(health) {
  const lost = Object.keys(PLATFORMS).find((part) => health[part]?.state === "lost");
  return lost && ["quiet", say("platform_lost", { platform: PLATFORMS[lost] })];
}

function notice([tone, text, role]) {
  const item = create("li", `fit ${tone}`, text);
  if (role) item.dataset.role = role;
  return item;
}

export function showNotices(present, teams, { sheets, frame }) {
  const { source, override, voting, health, stage, cast, standings, raid, thanks } = present;
  const chat = CHAT_STATES[health.chat?.state];
  const ultimates = teams.flatMap((team, side) =>
    team.hype?.ultimate ? [describeUltimate(team, cast, sheets?.[side], frame?.players[side])] : [],
  );
  const notices = [
    SOURCES[source] && ["quiet", say(SOURCES[source])],
    override && ["loud", describeHold(override, voting)],
    chat ? ["loud", say(chat)] : describeLostPlatform(health),
    health.game?.state === "lost" && ["loud", say("game_lost")],
    stage.new_fighters && ["loud", say("new_fighters")],
    stage.name === "fight" && stage.hold === "order" && ["quiet", say("holding")],
    raid && !hasRaidCard(present) ? ["loud", `${say("raid")} ${describeRaid(raid)}`] : thanks && describeThanks(thanks),
    stage.final_push && ultimates.length === 0 && ["big", say("final_push")],
    ...ultimates,
  ];
  setList(find("#notices"), notices.filter(Boolean), notice);
  const callout = standings.callout && options.names && describeCallout(standings.callout);
  setList(find("#callout"), [present.joined ? describeJoin(present.joined) : callout].filter(Boolean), notice);
}
