// The belt as an emblem: on the plate between the health bars, and in the winner's column after a fight.

import { easeOut, progress } from "../../common/maths.js";
import { drawStar, stamp } from "../ladder/icons.js";
import { disc, GOLD, INK, letter, outline, sprite, WHITE } from "../paint.js";

const SIZE = 560;
const STRAP = "M-270-34Q0-70 270-34V34Q0 70-270 34Z";
const PLATES =
  "M0-112L42-88L96-78L116 0L96 78L42 88L0 112L-42 88L-96 78L-116 0L-96-78L-42-88ZM140-36H204V36H140ZM-204-36H-140V36H-204Z";
const TEAR = [
  [10, -140],
  [-18, -40],
  [20, 10],
  [-14, 60],
  [6, 140],
];

/** Round the context's origin, 540 wide. One that nobody holds is grey. */
export function paintBelt(context, isHeld) {
  const [strap, metal, boss] = isHeld ? ["#8c2238", GOLD, "#e59a1c"] : ["#4a4666", "#b4b0cc", "#77729a"];
  for (const [path, fillStyle] of [
    [new Path2D(STRAP), strap],
    [new Path2D(PLATES), metal],
  ]) {
    Object.assign(context, { strokeStyle: INK, lineWidth: 16, fillStyle });
    context.stroke(path);
    context.fill(path);
  }
  disc(context, 0, 0, 68, boss);
  outline(context, INK, 6);
  drawStar(context, [0, 0], 54, WHITE);
}

/** A `half` of -1 or 1 is what lies on that side of the tear. */
const beltOf = (isHeld, half = 0) =>
  sprite(`belt ${isHeld} ${half}`, SIZE, SIZE, (brush) => {
    brush.translate(SIZE / 2, SIZE / 2);
    if (half) brush.clip(new Path2D(`M${TEAR.join("L")}H${half * SIZE}V-140Z`));
    paintBelt(brush, isHeld);
  });

// In each of these, `since` is the ticks since the moment that the sound marks.

export function drawTakenBelt(context, [x, y], since) {
  drawStar(context, [x, y], 230 * easeOut(progress(since, 0, 10)), WHITE, { points: 14, turn: since * 0.01 });
  const height = 900 * (1 - progress(since, -20, 0) ** 2);
  stamp(context, beltOf(true), [x, y - height], SIZE, { angle: 0.06 * Math.sin(since * 0.08) });
}

export function drawDefendedBelt(context, [x, y], since, { belt }) {
  stamp(context, beltOf(true), [x, y], SIZE);
  if (since < -8) return;
  const size = 1 + 1.5 * (1 - progress(since, -8, 0));
  disc(context, x, y, 88 * size, INK);
  outline(context, WHITE, 10);
  letter(context, belt.defences, x - 4, y, { size: 150 * size, fill: GOLD, edge: 0, maxWidth: 140 * size });
}

export function drawLostBelt(context, [x, y], since) {
  if (since < 0) return stamp(context, beltOf(true), [x, y], SIZE);
  const fallen = easeOut(progress(since, 0, 40));
  for (const half of [-1, 1]) {
    stamp(context, beltOf(false, half), [x + 28 * half * fallen, y + 10 * fallen], SIZE, {
      angle: 0.25 * half * fallen,
    });
  }
}
