// Window, quorum and gain. A change takes effect as soon as it is entered.

import { create, find } from "../common/dom.js";

const FIELDS = ["window", "quorum", "gain"];

// A few viewers need their votes to last. Hundreds can turn the fight sooner with a short window.
const PRESETS = {
  "Small room": { window: 60, quorum: 3, gain: 1 },
  Standard: { window: 30, quorum: 3, gain: 1 },
  "Big room": { window: 15, quorum: 3, gain: 1 },
};

const same = (a, b) => FIELDS.every((field) => a[field] === b[field]);

export class TuningForm {
  #form = find("#tuning");
  #shown = {};

  constructor(send) {
    for (const [name, preset] of Object.entries(PRESETS)) {
      const button = create("button", "", name);
      button.onclick = () => send({ do: "tune", ...preset });
      find("#presets").append(button);
    }
    this.#form.onchange = () => {
      if (!this.#form.reportValidity()) return;
      const entered = FIELDS.map((field) => [field, this.#form.elements[field].valueAsNumber]);
      send({ do: "tune", ...Object.fromEntries(entered) });
    };
  }

  /** Writes only what has changed in the show, so that it never overwrites typing. */
  show(voting) {
    for (const field of FIELDS) {
      if (voting[field] !== this.#shown[field]) this.#form.elements[field].value = voting[field];
    }
    this.#shown = voting;
    for (const button of find("#presets").children) {
      button.setAttribute("aria-pressed", same(PRESETS[button.textContent], voting));
    }
  }

  revert() {
    this.#shown = {};
  }
}
