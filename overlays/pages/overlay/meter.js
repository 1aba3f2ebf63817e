// What to type, whom it helps, and the tug of war.

import { find, fitText, setText } from "../common/dom.js";
import { say } from "../common/say.js";

function showTeam(half, { word, name, rate, count }, { rate: measure, window }) {
  const call = find(`.call.${half}`);
  fitText(find(".word", call), word, 0.2);
  fitText(find(".helps", call), say("helps", { name }));

  setText(find(`.share.${half} b`), `${Math.round(100 * rate)}%`);
  fitText(find(`.share.${half} span`), say(measure === "time" ? "seconds" : "voters", { count, window }));
  find(`.pull.${half}`).style.setProperty("--rate", rate);
}

export function showMeter({ f, voting, override }, [left, right]) {
  showTeam("left", left, voting);
  showTeam("right", right, voting);
  // The knot is F, so it also shows the gain and a moderator's hold. A negative F favours the agent.
  const rightwards = left.role === "agent" ? f : -f;
  find("#knot").style.setProperty("--pull", rightwards);
  find("#meter").classList.toggle("held", override !== null);
}
