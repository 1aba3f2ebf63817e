// Starting, holding and skipping, and what kind of match is played.

import { find, setList, setText } from "../common/dom.js";
import { choose, chooseWhatIsTyped, send } from "./api.js";
import { onChoice, showValue } from "./fields.js";

const STAGES = { lobby: "counting down", fight: "fighting", result: "result", champion: "champion", over: "over" };
const HOLDS = {
  order: "on hold",
  away: "waiting for you to press a game key",
  idle: "waiting for a viewer",
  paused: "paused",
  off_air: "waiting to be on air",
  loading: "getting ready",
};

const { first_to, show } = find("#format").elements;

export function wireRunning() {
  for (const command of ["start", "hold", "skip", "new_score"]) find(`#${command}`).onclick = () => send(command);
  find("#format").onsubmit = (event) => event.preventDefault();
  chooseWhatIsTyped(first_to);
  onChoice(show, () => choose({ show: show.value }));
}

export function showRunning({ stage, chosen }) {
  const coming = stage.hold === "order" ? ", then on hold" : "";
  setText(find("#stage"), stage.name === "lobby" && stage.hold ? HOLDS[stage.hold] : STAGES[stage.name] + coming);
  find("#start").disabled = !["order", "away", "idle"].includes(stage.hold);
  find("#hold").setAttribute("aria-pressed", stage.hold === "order");
  setList(show, Object.entries(chosen.shows), ([name, label]) => new Option(label, name));
  showValue(show, chosen.show);
  showValue(first_to, chosen.first_to);
  for (const each of document.querySelectorAll(".unless-called")) each.hidden = chosen.is_called;
}
