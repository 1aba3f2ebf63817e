// How long a vote lasts, and in the researcher's view the quorum and the gain. A change takes effect at once.

import { find } from "../common/dom.js";

const FIELDS = ["window", "quorum", "gain"];

export class TuningForm {
  #form = find("#tuning");
  #buttons = [...document.querySelectorAll("#windows button")];
  #shown = {};

  constructor(send) {
    const tune = (window) => {
      const { quorum, gain } = this.#form.elements;
      const seconds = ["", "round"].includes(window) ? "round" : Number(window);
      send({ do: "tune", window: seconds, quorum: quorum.valueAsNumber, gain: gain.valueAsNumber });
    };
    for (const button of this.#buttons) button.onclick = () => tune(button.value);
    this.#form.onchange = () => this.#form.reportValidity() && tune(this.#form.elements.window.value);
  }

  /** Writes only what has changed in the show, so that it never overwrites typing. */
  show({ voting, research }) {
    const now = { ...voting, window: voting.per_round ? "" : String(voting.window) };
    for (const field of FIELDS) {
      if (now[field] !== this.#shown[field]) this.#form.elements[field].value = now[field];
    }
    this.#shown = now;
    this.#form.hidden = !research;
    for (const button of this.#buttons) button.setAttribute("aria-pressed", button.value === (now.window || "round"));
  }

  revert() {
    this.#shown = {};
  }
}
