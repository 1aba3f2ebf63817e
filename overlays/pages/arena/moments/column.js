// The slanted column at one edge of the picture, in which a fighter is shown large.

import { colourOf } from "../fighter/gear/gear.js";
import { blend, fade, HEIGHT, INK, outline, shading, trace, WHITE, WIDTH } from "../paint.js";

const NIGHT = "#251563";

/** The column's `area`, the way `inwards`, and `x(distance)`, the place that far from the edge. */
export function columnOf(side, width) {
  const inwards = side === 0 ? 1 : -1;
  return {
    width,
    inwards,
    area: [side * (WIDTH - width), 0, width, HEIGHT],
    x: (inset) => side * WIDTH + inwards * inset,
  };
}

export function traceColumn(context, { width, x }) {
  trace(context, [
    [x(-20), -20],
    [x(width - 6), -20],
    [x(width * 0.84), HEIGHT + 20],
    [x(-20), HEIGHT + 20],
  ]);
}

/** Paints the backdrop, and leaves the context clipped to it. */
export function paintColumn(context, column, costume, { isBoss = false } = {}) {
  const colour = isBoss ? colourOf(costume.look) : costume.colour;
  const night = isBoss ? blend(colour, INK, 0.85) : NIGHT;
  traceColumn(context, column);
  context.fillStyle = shading(context, 0, HEIGHT, [night, blend(colour, "#5c2384", 0.35), night]);
  context.fill();
  outline(context, colour, 12);
  context.clip();
  const [x, y] = [column.x(column.width * 0.45), 460];
  context.beginPath();
  for (let ray = 0; ray < 12; ray++) {
    context.moveTo(x, y);
    context.arc(x, y, 900, (ray * Math.PI) / 6, ((ray + 0.43) * Math.PI) / 6);
  }
  context.fillStyle = fade(WHITE, 0.1);
  context.fill();
}
