// How long a vote lasts, and in the researcher's view the quorum and the gain. A change takes effect at once.

import { find } from "../common/dom.js";
import { numberIn, showValue } from "./fields.js";

const form = find("#tuning");
const buttons = document.querySelectorAll("#windows button");

let inForce;

export function wireTuning(send) {
  const tune = (change) => send({ do: "tune", ...inForce, ...change });
  for (const button of buttons) button.onclick = () => tune({ window: numberIn(button) });
  form.onchange = ({ target }) => {
    const isWholeRound = target.name === "window" && target.value.trim() === "";
    tune({ [target.name]: isWholeRound ? "round" : numberIn(target) });
  };
}

export function showTuning({ voting: { per_round, window, quorum, gain }, research }) {
  inForce = { window: per_round ? "round" : window, quorum, gain };
  for (const [name, value] of Object.entries(inForce)) showValue(form.elements[name], value);
  form.hidden = !research;
  for (const button of buttons) button.setAttribute("aria-pressed", numberIn(button) === inForce.window);
}
