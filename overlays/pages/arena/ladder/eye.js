// A great eye opens behind the fighters, because chat saw through a bluff.

import { easeOut, progress } from "../../common/maths.js";
import { disc, GOLD, INK, outline, polar, WHITE, WIDTH } from "../paint.js";

export const EYE_TICKS = 100;
const [X, Y] = [WIDTH / 2, 460];

export function drawEye(context, age) {
  const open = easeOut(progress(age, 0, 14)) - progress(age, EYE_TICKS - 12, EYE_TICKS);
  if (open <= 0) return;
  context.save();
  context.beginPath();
  for (let lash = -4; lash <= 4; lash++) {
    const [up, across] = polar(lash * 0.24, 1);
    context.moveTo(X + across * 520, Y - up * 195 * open);
    context.lineTo(X + across * 620, Y - up * 265 * open);
  }
  context.moveTo(X - 500, Y);
  context.quadraticCurveTo(X, Y - 320 * open, X + 500, Y);
  context.quadraticCurveTo(X, Y + 320 * open, X - 500, Y);
  context.fillStyle = "#fff8dc";
  context.fill();
  outline(context, GOLD, 20);
  context.clip();
  disc(context, X, Y, 150, INK);
  disc(context, X, Y, 136, GOLD);
  disc(context, X, Y, 72, INK);
  disc(context, X + 50, Y - 50, 28, WHITE);
  context.restore();
}
