// The volumes and the mute, and where the sound plays.

import { find, setText } from "../common/dom.js";
import { rememberSound } from "./app/settings.js";
import { showValue } from "./fields.js";

const sliders = [...document.querySelectorAll("#sound input")];

let inForce;
let isInObs = false;

export function wireSound(send) {
  const set = (change) => send({ do: "set_sound", sound: { ...inForce, ...change } });
  for (const slider of sliders) {
    slider.oninput = () => set({ [slider.name]: slider.valueAsNumber });
    slider.onchange = () => rememberSound(`${slider.name}_volume`, slider.valueAsNumber);
  }
  find("#mute").onclick = () => {
    set({ muted: !inForce.muted });
    rememberSound("mute", !inForce.muted);
  };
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
  inForce = sound;
  for (const slider of sliders) showValue(slider, sound[slider.name]);
  find("#mute").setAttribute("aria-pressed", sound.muted);
  setText(find("#sound output"), describePlace(sound));
}
