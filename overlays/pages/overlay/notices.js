// What viewers should know: that the crowd is not live, that a moderator steers, or that a part is down.

import { create, find, setList } from "../common/dom.js";
import { say } from "../common/say.js";

const SOURCES = { rehearsal: "simulated", replay: "replayed" };
const CHAT_STATES = { starting: "chat_starting", lost: "chat_lost" };

function describeHold({ side, percent }, voting) {
  return side ? say("pinned", { word: voting[`${side}_word`], percent }) : say("paused");
}

export function showNotices({ source, override, voting, health }) {
  const chat = CHAT_STATES[health.chat?.state];
  const notices = [
    SOURCES[source] && ["quiet", say(SOURCES[source])],
    override && ["loud", describeHold(override, voting)],
    chat && ["loud", say(chat)],
    health.game?.state === "lost" && ["loud", say("game_lost")],
  ];
  setList(find("#notices"), notices.filter(Boolean), ([tone, text]) => create("li", tone, text));
}
