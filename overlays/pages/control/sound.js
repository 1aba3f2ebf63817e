// The volumes and the mute, and where the sound plays.

import { find, setText } from "../common/dom.js";
import { choose } from "./api.js";
import { showValue } from "./fields.js";

const sliders = [...document.querySelectorAll("#sound input")];

let isInObs = false;

export function wireSound() {
  for (const slider of sliders) slider.onchange = () => choose({ [`${slider.name}_volume`]: slider.value });
  find("#mute").onclick = ({ target }) => choose({ mute: target.getAttribute("aria-pressed") !== "true" });
}

export function noteSpeaker({ is_obs }) {
  isInObs = is_obs;
}

function describePlace({ muted }) {
  if (muted) return "muted";
  if (isInObs) return "plays in OBS";
  return navigator.userActivation?.hasBeenActive === false ? "click the page to hear it" : "plays in the browser";
}

export function showSound({ sound }) {
  for (const slider of sliders) showValue(slider, sound[slider.name]);
  find("#mute").setAttribute("aria-pressed", sound.muted);
  setText(find("#sound output"), describePlace(sound));
}
