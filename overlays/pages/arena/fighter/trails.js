// The light on a blow, drawn in the fighter's own space.

import { noise, TURN } from "../../common/maths.js";
import { disc, fade, glow, outline, trace, WHITE } from "../paint.js";

/** A crescent that sweeps along the limb and out to the far side of the attack box. */
export function drawSlash(context, [root, , end], { zone, force }, colour) {
  const [width, height] = [zone.far - zone.near, zone.high - zone.low];
  const [x, y] = [zone.near + width / 2, zone.low + height / 2];
  const angle = height > 3 * width ? 0 : Math.atan2(end.at[1] - root.at[1], Math.abs(end.at[0] - root.at[0]));
  const [cos, sin] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
  const front = Math.min(width / cos, height / sin) / 2 + 6;
  const span = (width * sin + height * cos) / 2 + 14;
  const tail = front - Math.max(95, 2 * front);

  context.save();
  context.translate(x, y);
  context.rotate(angle);
  context.globalAlpha = force;
  const light = context.createLinearGradient(tail, 0, front, 0);
  light.addColorStop(0, fade(colour, 0));
  light.addColorStop(0.7, fade(colour, 0.85));
  light.addColorStop(1, WHITE);
  context.fillStyle = light;
  context.beginPath();
  context.moveTo(tail, span);
  for (const [side, bulge] of [
    [1, front],
    [-1, front - 22 * force],
  ]) {
    const control = (4 * bulge - tail) / 3;
    context.bezierCurveTo(control, side * span, control, -side * span, tail, -side * span);
  }
  context.fill();
  context.restore();
}

/** Sparks fall into the fist or foot while a special move winds up. */
export function drawCharge(context, [x, y], charge, size, colour) {
  glow(context, x, y, size * (1 + 2 * charge), colour, 0.7);
  disc(context, x, y, size * 0.4 * charge, WHITE);
  for (let spark = 0; spark < 8; spark++) {
    const angle = TURN * noise(spark);
    const distance = size * 3 * (1 - ((charge * 2 + noise(spark, 1)) % 1));
    const point = (share) => [x + Math.cos(angle) * distance * share, y + Math.sin(angle) * distance * share];
    trace(context, [point(1), point(0.7)]);
    outline(context, WHITE, 1.6);
  }
}
