// The moves' icons as pictures, since a copy costs less than a path.

import { MOVE_COLOURS, MOVE_ICONS } from "../../common/moves.js";
import { disc, INK, outline, sprite, WHITE } from "../paint.js";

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

/** A beaten move's badge is dark, and any other is bright. */
export const badgeOf = (move, isBeaten) =>
  sprite(`badge ${move} ${isBeaten}`, 256, 256, (brush) => {
    disc(brush, 128, 128, 127, INK);
    disc(brush, 128, 128, 114, isBeaten ? INK : colourOfMove(move));
    outline(brush, isBeaten ? "#5d5880" : WHITE, 10);
    paintIcon(brush, move, 1.65, isBeaten ? colourOfMove(move) : INK);
  });

export function stamp(context, picture, [x, y], size, { angle = 0, flip = 1, alpha = 1 } = {}) {
  context.save();
  context.translate(x, y);
  context.scale(flip, 1);
  context.rotate(angle);
  Object.assign(context, { globalAlpha: alpha, imageSmoothingEnabled: true });
  context.drawImage(picture, -size / 2, -size / 2, size, size);
  context.restore();
}
