// Starting, holding and skipping, and what kind of match is played.

import { find, setText } from "../common/dom.js";
import { numberIn, showValue } from "./fields.js";

const STAGES = { lobby: "counting down", fight: "fighting", result: "result", champion: "champion", over: "over" };
const HOLDS = {
  order: "on hold",
  away: "waiting for you to press a game key",
  off_air: "waiting to be on air",
  loading: "getting ready",
};

export function wireRunning(send) {
  for (const command of ["start_fight", "hold_fight", "skip", "new_score"]) {
    find(`#${command}`).onclick = () => send({ do: command });
  }
  const form = find("#format");
  form.onsubmit = (event) => event.preventDefault();
  form.onchange = () => {
    const { first_to, tournament } = form.elements;
    send({ do: "choose_format", first_to: numberIn(first_to), tournament: tournament.value === "true" });
  };
}

export function showRunning({ stage, match }) {
  const coming = stage.hold === "order" ? ", then on hold" : "";
  setText(find("#stage"), stage.name === "lobby" && stage.hold ? HOLDS[stage.hold] : STAGES[stage.name] + coming);
  find("#start_fight").disabled = !["order", "away"].includes(stage.hold);
  find("#hold_fight").setAttribute("aria-pressed", stage.hold === "order");
  const { first_to, tournament } = find("#format").elements;
  showValue(first_to, match.first_to);
  showValue(tournament, match.bracket !== null);
}
