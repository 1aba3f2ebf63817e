// The moves' icons and their trimmings. An icon is kept as a picture, since a copy costs less than a path.

import { TURN } from "../../common/maths.js";
import { MOVE_COLOURS, MOVE_ICONS } from "../../common/moves.js";
import { disc, INK, outline, polar, polygon, sprite } from "../paint.js";

const NO_CALL = "M8 42h18v18H8ZM41 42h18v18H41ZM74 42h18v18H74Z";

export const colourOfMove = (move) => MOVE_COLOURS[move] ?? "#8d88a8";

function paintIcon(brush, move, scale, fill) {
  const path = new Path2D(MOVE_ICONS[move] ?? NO_CALL);
  brush.setTransform(scale, 0, 0, scale, 128 - 50 * scale, 128 - 50 * scale);
  Object.assign(brush, { strokeStyle: INK, lineWidth: 8, fillStyle: fill });
  if (fill !== INK) brush.stroke(path);
  brush.fill(path);
}

export const iconOf = (move) =>
  sprite(`icon ${move}`, 256, 256, (brush) => paintIcon(brush, move, 2.3, colourOfMove(move)));

/** A beaten move's badge is dark, and any other is bright. Its `rim` is the colour of its fighter. */
export const badgeOf = (move, rim, isBeaten) =>
  sprite(`badge ${move} ${rim} ${isBeaten}`, 256, 256, (brush) => {
    disc(brush, 128, 128, 127, INK);
    disc(brush, 128, 128, 120, rim);
    disc(brush, 128, 128, 100, isBeaten ? INK : colourOfMove(move));
    outline(brush, INK, 8);
    paintIcon(brush, move, 1.5, isBeaten ? colourOfMove(move) : INK);
  });

/** Makes a badge of this `size` a speech bubble, so that it is plain whose it is. */
export function drawTail(context, [x, y], [headX, headY], size, colour) {
  const angle = Math.atan2(headY - y, headX - x);
  const corners = [polar(angle - 0.5, 0.42 * size), polar(angle, 0.82 * size), polar(angle + 0.5, 0.42 * size)];
  polygon(
    context,
    corners.map(([dx, dy]) => [x + dx, y + dy]),
    colour,
  );
  outline(context, INK, 5);
}

export function drawStar(context, [x, y], radius, fill, { points = 5, turn = -TURN / 4 } = {}) {
  const corner = (_, at) => polar(turn + (TURN * at) / (2 * points), radius * (at % 2 ? 0.58 : 1));
  polygon(
    context,
    Array.from({ length: 2 * points }, corner).map(([dx, dy]) => [x + dx, y + dy]),
    fill,
  );
}

export function stamp(context, picture, [x, y], size, { angle = 0, flip = 1 } = {}) {
  context.save();
  context.translate(x, y);
  context.scale(flip, 1);
  context.rotate(angle);
  context.imageSmoothingEnabled = false; // it is slow, and is not missed on shapes so bold
  context.drawImage(picture, -size / 2, -size / 2, size, size);
  context.restore();
}
