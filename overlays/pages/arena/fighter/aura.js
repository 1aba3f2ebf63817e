// Flames that rise round a fighter. They are flat shapes in two shades, since a blur would be slow.

import { lerp, noise } from "../../common/maths.js";
import { blend, fade, WHITE } from "../paint.js";

const TONGUES = 7;

/** The context must be in the fighter's own space. A `strength` of 1 reaches a little over the head. */
export function drawAura(context, { torso, head }, colour, strength, tick) {
  for (const [size, fill] of [
    [1, fade(colour, 0.5)],
    [0.5, fade(blend(colour, WHITE, 0.5), 0.7)],
  ]) {
    context.fillStyle = fill;
    for (let tongue = 0; tongue < TONGUES; tongue++) {
      const life = (tick * (0.012 + 0.008 * noise(tongue)) + noise(tongue, 1)) % 1;
      const across = (tongue / (TONGUES - 1) - 0.5) * 190 * strength ** 0.5;
      const x = lerp(torso.at[0], head.at[0], life) + across * (1 - 0.4 * life ** 2);
      const y = life * (head.at[1] + 40) * (0.6 + 0.4 * noise(tongue, 2));
      const width = 19 * size * strength * Math.sin(Math.PI * life ** 0.6);
      const lick = width * Math.sin(tick * 0.2 + tongue);
      context.beginPath(); // small paths fill faster than one large one
      context.moveTo(x, y);
      context.bezierCurveTo(x + 2 * width, y + width, x, y + 3 * width, x + lick, y + 5.5 * width);
      context.bezierCurveTo(x - width, y + 3 * width, x - 2 * width, y + width, x, y);
      context.fill();
    }
  }
}
