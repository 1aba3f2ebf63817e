// Keeps both fighters in the picture, as large as they can be, with their feet above the overlay.

import { approach, clamp } from "../common/maths.js";
import { WIDTH } from "./paint.js";
import { FLOOR, STAGE_WIDTH } from "./rules.js";

export const FLOOR_LINE = 826;

const ZOOM = { least: 1.32, usual: 1.8, most: 2.3 };
const MARGIN = 110; // of stage shown beyond each wall
const HEADROOM = 215;

export class Camera {
  x = STAGE_WIDTH / 2;
  zoom = ZOOM.usual;
  #shake = 0;

  shake(pixels) {
    this.#shake = Math.max(this.#shake, pixels);
  }

  follow([a, b], { ticks }) {
    const across = WIDTH / (Math.abs(a.x - b.x) + 3 * MARGIN);
    const upwards = (FLOOR_LINE - 70) / (FLOOR - Math.min(a.y, b.y) + HEADROOM);
    const zoom = clamp(Math.min(across, upwards), ZOOM.least, ZOOM.most);
    // Slow to close in, so that the picture does not pump with every jump.
    this.zoom = approach(this.zoom, zoom, zoom < this.zoom ? 0.12 : 0.022, ticks);
    const play = Math.max(0, STAGE_WIDTH / 2 + MARGIN - WIDTH / 2 / this.zoom);
    const x = clamp((a.x + b.x) / 2, STAGE_WIDTH / 2 - play, STAGE_WIDTH / 2 + play);
    this.x = approach(this.x, x, 0.1, ticks);
    this.#shake = approach(this.#shake, 0, 0.18, ticks);
  }

  /** Moves the context into the stage's own coordinates. */
  enterStage(context, tick) {
    context.translate(WIDTH / 2 + this.#shake * Math.sin(tick * 2.1), FLOOR_LINE + this.#shake * Math.cos(tick * 2.9));
    context.scale(this.zoom, this.zoom);
    context.translate(-this.x, -FLOOR);
  }

  /** How far scenery has slid sideways, in whole pixels. */
  pan(nearness) {
    return Math.round((STAGE_WIDTH / 2 - this.x) * this.zoom * nearness);
  }

  /** Moves the context to scenery that follows the camera by `nearness`, from 0 for the sky to 1. */
  enterScenery(context, nearness) {
    const scale = 1 + (this.zoom / ZOOM.usual - 1) * nearness;
    context.translate(WIDTH / 2 + this.pan(nearness), FLOOR_LINE);
    context.scale(scale, scale);
    context.translate(-WIDTH / 2, -FLOOR_LINE);
  }
}
