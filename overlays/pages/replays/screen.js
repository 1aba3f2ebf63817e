// A recorded round with a play button and a slider. The survey and a study's report both use it.

import { Replay } from "../arena/replay.js";
import { FPS } from "../common/maths.js";

function element(name, properties) {
  return Object.assign(document.createElement(name), properties);
}

export class Screen {
  #canvas = element("canvas", { width: 1280, height: 720 });
  #button = element("button", { type: "button", textContent: "Play" });
  #slider = element("input", { type: "range", value: 0, ariaLabel: "Place in the round" });
  #replay;

  /** How many frames have been played. Moving the slider adds none. */
  watched = 0;

  constructor(container) {
    container.classList.add("screen");
    container.append(this.#canvas, this.#button, this.#slider);
    this.#button.onclick = this.#canvas.onclick = () => (this.#replay?.playing ? this.pause() : this.play());
    this.#slider.oninput = () => this.#replay?.seek(this.#slider.valueAsNumber);
  }

  /** `scene` is what `Replay` takes. */
  show(scene, { loop = false, watched = 0, onFrame } = {}) {
    this.pause();
    this.watched = watched;
    const replay = new Replay(this.#canvas, scene);
    this.#replay = replay;
    Object.assign(this.#slider, { max: replay.length - 1, value: 0 });
    replay.addEventListener("frame", () => {
      if (replay !== this.#replay) return;
      if (replay.playing) this.watched += Math.max(0, replay.position - this.#slider.valueAsNumber);
      this.#slider.value = replay.position;
      onFrame?.();
    });
    replay.addEventListener("ended", () => (loop ? this.play() : this.pause()));
  }

  /** How much longer it must play until this `share` of the round has been watched. */
  secondsUntil(share) {
    return Math.ceil((share * this.#slider.max - this.watched) / FPS);
  }

  play() {
    this.#replay?.play();
    this.#button.textContent = "Pause";
  }

  pause() {
    this.#replay?.pause();
    this.#button.textContent = "Play";
  }
}
