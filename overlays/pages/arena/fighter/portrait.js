// A fighter drawn large and still, for the cards and the health bars.

import { paintFigure } from "./figure.js";
import { solve } from "./skeleton.js";

/** Puts the neck at `[x, y]`, so that every body's face is in the same place. `facing` is 1 for right, -1 for left. */
export function paintPortrait(context, costume, pose, { at: [x, y], scale, facing, face = "calm" }) {
  const skeleton = solve(pose);
  context.save();
  context.translate(x, y);
  context.scale(scale * facing, -scale);
  context.translate(-skeleton.head.at[0], -skeleton.head.at[1]);
  paintFigure(context, costume, skeleton, { face, closeUp: true });
  context.restore();
}
