// A scarf or a headband's tail, which trails behind the head and shows how fast the fighter moves.

import { INK, outline, trace } from "../paint.js";

const LINK = 10;

export class Ribbon {
  #style;
  #points = [];

  constructor(style) {
    this.#style = style;
  }

  /** Each link drifts with the wind and its weight, and is then pulled back to the one before. */
  follow(anchor, facing, floor, { tick, ticks }) {
    const points = [anchor];
    for (let index = 1; index <= this.#style.links; index++) {
      const [leadX, leadY] = points[index - 1];
      const [x, y] = this.#points[index] ?? [leadX - facing * LINK, leadY + 3];
      const dx = x - leadX - facing * 2.6 * ticks;
      const dy = y - leadY + (1 + 2.6 * Math.sin(tick * 0.17 - index * 0.9)) * ticks;
      const scale = LINK / (Math.hypot(dx, dy) || 1);
      points.push([leadX + dx * scale, Math.min(leadY + dy * scale, floor)]);
    }
    this.#points = points;
  }

  draw(context) {
    const { colour, width, links } = this.#style;
    const edge = (side) =>
      this.#points.map(([x, y], index) => {
        const [fromX, fromY] = this.#points[Math.max(index - 1, 0)];
        const [toX, toY] = this.#points[Math.min(index + 1, links)];
        const angle = Math.atan2(toY - fromY, toX - fromX);
        const half = (side * width * Math.sin(0.6 + (2.45 * index) / links)) / 2;
        return [x - half * Math.sin(angle), y + half * Math.cos(angle)];
      });
    trace(context, [...edge(1), ...edge(-1).reverse()]);
    outline(context, INK, 3.2);
    context.fillStyle = colour;
    context.fill();
  }
}
