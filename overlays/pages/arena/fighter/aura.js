// Flames that rise round a fighter. They are flat shapes in two shades, since a blur would be slow.

import { lerp, noise } from "../../common/maths.js";
import { blend, fade, sprite, WHITE } from "../paint.js";

const TONGUES = 10;
const LICKS = 3; // pictures of a tongue that leans to each side
const TONGUE = { left: -1.1, width: 2.2, height: 5.5, sharpness: 40 }; // in its own half-widths

/** Kept as a picture, since a copy costs less than a path. It leans by `lick`, from -1 to 1. */
function tongueOf(colour, lick) {
  const { left, width, height, sharpness } = TONGUE;
  return sprite(`tongue ${colour} ${lick}`, Math.round(width * sharpness), height * sharpness, (brush) => {
    for (const [size, fill] of [
      [sharpness, fade(colour, 0.5)],
      [sharpness / 2, fade(blend(colour, WHITE, 0.5), 0.7)],
    ]) {
      brush.setTransform(size, 0, 0, size, -left * sharpness, 0);
      brush.fillStyle = fill;
      brush.fill(new Path2D(`M0 0C2 1 0 3 ${lick} ${height}C-1 3-2 1 0 0Z`));
    }
  });
}

/** The context must be in the fighter's own space. A `strength` of 1 reaches a little over the head. */
export function drawAura(context, { torso, head }, colour, strength, tick) {
  context.imageSmoothingEnabled = false; // it is slow, and is not missed on what flickers
  for (let tongue = 0; tongue < TONGUES; tongue++) {
    const life = (tick * (0.012 + 0.008 * noise(tongue)) + noise(tongue, 1)) % 1;
    const across = (tongue / (TONGUES - 1) - 0.5) * 190 * strength ** 0.5;
    const x = lerp(torso.at[0], head.at[0], life) + across * (1 - 0.4 * life ** 2);
    const y = life * (head.at[1] + 40) * (0.6 + 0.4 * noise(tongue, 2));
    const size = 19 * strength * Math.sin(Math.PI * life ** 0.6);
    const picture = tongueOf(colour, Math.round(LICKS * Math.sin(tick * 0.2 + tongue)) / LICKS);
    context.drawImage(picture, x + TONGUE.left * size, y, TONGUE.width * size, TONGUE.height * size);
  }
}
