// Keeps both fighters in the picture, as large as they can be, between the health bars and the overlay.

import { approach, clamp } from "../common/maths.js";
import { FLOOR, STAGE_WIDTH } from "../common/rules.js";
import { WIDTH } from "./paint.js";

const FLOOR_LINE = 826;
const CEILING = 180;
const ZOOM = { least: 0.9, usual: 1.8, most: 2 };
const MARGIN = 110; // of stage shown beyond each wall
const TALLEST = 240; // a figure with its hat, or with a raised fist
// In a fight of calls the overlay fills the bottom and both sides, and a move's badge needs room above.
const CALLS = { lift: 70, headroom: 64, margin: 250 };

/** The largest zoom that keeps the fighter under the health bars, once it has risen by `rise` more. */
const zoomToFit = ({ y, size }, rise, taken) => (FLOOR_LINE - CEILING - taken) / (FLOOR - y + rise + TALLEST * size);

export class Camera {
  x = STAGE_WIDTH / 2;
  zoom = ZOOM.usual;
  lift = 0;
  #margin = MARGIN;
  #shake = 0;

  shake(pixels) {
    this.#shake = Math.max(this.#shake, pixels);
  }

  frameFor(hasCalls) {
    this.lift = hasCalls ? CALLS.lift : 0;
    this.#margin = hasCalls ? CALLS.margin : MARGIN;
  }

  follow([a, b], { ticks }) {
    const taken = this.lift && this.lift + CALLS.headroom;
    const across = WIDTH / (Math.abs(a.x - b.x) + MARGIN + 2 * this.#margin);
    // Gravity takes 1 from the speed each frame, so the top of a jump is known as it starts.
    const upwards = [a, b].map((fighter) => zoomToFit(fighter, fighter.rising ** 2 / 2, taken));
    const zoom = Math.min(across, ...upwards, ZOOM.most);
    // Slow to close in, so that the picture does not pump with every jump.
    const eased = approach(this.zoom, zoom, zoom < this.zoom ? 0.12 : 0.022, ticks);
    this.zoom = Math.max(ZOOM.least, Math.min(eased, zoomToFit(a, 0, this.lift), zoomToFit(b, 0, this.lift)));
    const play = Math.max(0, STAGE_WIDTH / 2 + this.#margin - WIDTH / 2 / this.zoom);
    const x = clamp((a.x + b.x) / 2, STAGE_WIDTH / 2 - play, STAGE_WIDTH / 2 + play);
    this.x = approach(this.x, x, 0.1, ticks);
    this.#shake = approach(this.#shake, 0, 0.18, ticks);
  }

  /** Moves the context into the stage's own coordinates. */
  enterStage(context, tick) {
    context.translate(WIDTH / 2 + this.#shake * Math.sin(tick * 2.1), FLOOR_LINE + this.#shake * Math.cos(tick * 2.9));
    context.translate(0, -this.lift);
    context.scale(this.zoom, this.zoom);
    context.translate(-this.x, -FLOOR);
  }

  /** Where a point of the stage is in the picture. */
  project([x, y]) {
    return [WIDTH / 2 + (x - this.x) * this.zoom, FLOOR_LINE - this.lift + (y - FLOOR) * this.zoom];
  }

  /** How far scenery has slid sideways, in whole pixels. A wider margin slides it no further, or its ends would show. */
  pan(nearness) {
    return Math.round((STAGE_WIDTH / 2 - this.x) * this.zoom * nearness * (MARGIN / this.#margin));
  }
}
