// Plays a recorded round on a canvas.

import { clamp, FPS } from "../common/maths.js";
import { Arena } from "./arena.js";

const ENDING_FRAMES = 150;

/** Fires `frame` after each drawing, and `ended` when playing reaches the end. */
export class Replay extends EventTarget {
  #arena;
  #frames;
  #scene;
  #position = 0;
  #request;

  /** `frames` are a trace's, with events. The rest is a scene for `Arena.draw`, whose `verdict` waits for the last. */
  constructor(canvas, { frames, ...scene }) {
    super();
    this.#arena = new Arena(canvas);
    this.#frames = frames;
    this.#scene = scene;
    this.seek(0);
    document.fonts.load('1em "Crowdfight Display"').then(() => {
      this.#arena = new Arena(canvas); // the first one has kept its lettering in another font
      this.seek(this.#position);
    });
  }

  /** In frames, with the time that the ending takes. */
  get length() {
    return this.#frames.length + (this.#scene.verdict ? ENDING_FRAMES : 0);
  }

  get position() {
    return Math.floor(this.#position);
  }

  get playing() {
    return this.#request !== undefined;
  }

  seek(position) {
    this.#position = clamp(position, 0, this.length - 1);
    const frame = this.#frames[this.position];
    const scene = frame ? { frame, verdict: undefined } : { frame: this.#frames.at(-1) };
    this.#arena.draw({ ...this.#scene, ...scene }, (this.#position * 1000) / FPS);
    this.dispatchEvent(new Event("frame"));
  }

  /** Plays on, or from the start if it had ended. A hidden tab waits, so that nothing is missed. */
  play() {
    if (this.playing) return;
    if (this.#position === this.length - 1) this.seek(0);
    let before;
    const step = (now) => {
      this.#request = requestAnimationFrame(step);
      this.seek(this.#position + (Math.min(now - (before ?? now), 250) * FPS) / 1000);
      before = now;
      if (this.#position < this.length - 1) return;
      this.pause();
      this.dispatchEvent(new Event("ended"));
    };
    this.#request = requestAnimationFrame(step);
  }

  pause() {
    cancelAnimationFrame(this.#request);
    this.#request = undefined;
  }
}
