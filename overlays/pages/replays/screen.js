// A recorded round with a play button and a slider. The survey and a study's report both use it.

import { Replay } from "../arena/replay.js";

function element(name, properties) {
  return Object.assign(document.createElement(name), properties);
}

export class Screen {
  #canvas = element("canvas", { width: 1280, height: 720 });
  #button = element("button", { type: "button", textContent: "Play" });
  #slider = element("input", { type: "range", value: 0, ariaLabel: "Place in the round" });
  #replay;

  /** Whether the round has been played or moved through at all. */
  seen = false;

  constructor(container) {
    container.classList.add("screen");
    container.append(this.#canvas, this.#button, this.#slider);
    this.#button.onclick = this.#canvas.onclick = () => (this.#replay?.playing ? this.pause() : this.play());
    this.#slider.oninput = () => this.#replay?.seek(this.#slider.valueAsNumber);
  }

  /** `scene` is what `Replay` takes. */
  show(scene, { loop = false, onSeen } = {}) {
    this.pause();
    this.seen = false;
    const replay = new Replay(this.#canvas, scene);
    this.#replay = replay;
    Object.assign(this.#slider, { max: replay.length - 1, value: 0 });
    replay.addEventListener("frame", () => {
      if (replay !== this.#replay) return;
      this.#slider.value = replay.position;
      if (this.seen || replay.position === 0) return;
      this.seen = true;
      onSeen?.();
    });
    replay.addEventListener("ended", () => (loop ? this.play() : this.pause()));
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
