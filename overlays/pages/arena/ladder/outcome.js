// What a fight meant for the run or the belt, told without words in the winner's column.

import { STAMP } from "../../common/beats.js";
import { easeOut, FPS, progress } from "../../common/maths.js";
import { drawDefendedBelt, drawLostBelt, drawTakenBelt } from "../belt/belt.js";
import { paintPortrait } from "../fighter/portrait.js";
import { STANCE } from "../fighter/poses.js";
import { disc, GOLD, INK, outline, sprite, WHITE } from "../paint.js";
import { drawStar, stamp } from "./icons.js";

const RED = "#ff3352";
const HEART = "M0-45C-25-105-100-85-100-28C-100 25-35 60 0 95C35 60 100 25 100-28C100-85 25-105 0-45Z";
const HALVES = [
  "M0-45C-25-105-100-85-100-28C-100 25-35 60 0 95L-10 55L14 22L-16-8Z",
  "M0-45C25-105 100-85 100-28C100 25 35 60 0 95L-10 55L14 22L-16-8Z",
];
const CROSS = "M-100-78L-78-100L0-22L78-100L100-78L22 0L100 78L78 100L0 22L-78 100L-100 78L-22 0Z";
const CUP =
  "M-60-100H60V-82H104C104-30 80-8 46-2Q34 18 14 24V56L50 70V100H-50V70L-14 56V24Q-34 18-46-2C-80-8-104-30-104-82H-60ZM-60-62H-82Q-78-34-55-26ZM60-62L55-26Q78-34 82-62Z";

const shapeOf = (path, fill) =>
  sprite(`outcome ${path} ${fill}`, 480, 480, (brush) => {
    brush.setTransform(2, 0, 0, 2, 240, 240);
    Object.assign(brush, { strokeStyle: INK, lineWidth: 14, fillStyle: fill });
    brush.stroke(new Path2D(path));
    brush.fill(new Path2D(path), "evenodd");
  });

const faceOf = (boss) =>
  sprite(`beaten ${boss.key}`, 320, 320, (brush) => {
    disc(brush, 160, 160, 159, INK);
    disc(brush, 160, 160, 144, WHITE);
    outline(brush, GOLD, 14);
    brush.clip();
    const view = { at: [172, 236], scale: 3, facing: -1, face: "hurt" };
    paintPortrait(brush, boss, { ...STANCE, rearHand: [0, -60] }, view);
  });

/** The lives that chat had before the fight, of which the last breaks. */
function drawHearts(context, [x, y], since, lives) {
  const size = lives > 1 ? 200 : 340;
  const placeOf = (life) => x + 180 * (life - (lives - 1) / 2);
  const whole = since < 0 ? lives : lives - 1;
  for (let life = 0; life < whole; life++) stamp(context, shapeOf(HEART, RED), [placeOf(life), y], size);
  if (since < 0) return;
  const fallen = easeOut(progress(since, 0, 40));
  for (const [half, path] of HALVES.entries()) {
    const drift = (2 * half - 1) * fallen;
    const at = [placeOf(whole) + 0.08 * size * drift, y + 0.2 * size * fallen];
    stamp(context, shapeOf(path, since < 8 ? WHITE : "#8d88a8"), at, size, { angle: 0.3 * drift });
  }
}

function drawBeatenBoss(context, at, since, { boss }) {
  stamp(context, faceOf(boss), at, 320);
  if (since > -8) stamp(context, shapeOf(CROSS, RED), at, 300 + 500 * (1 - progress(since, -8, 0)), { angle: -0.1 });
}

function drawCup(context, at, since) {
  const size = easeOut(progress(since, -10, 0));
  drawStar(context, at, 230 * size, WHITE, { points: 14, turn: since * 0.01 });
  stamp(context, shapeOf(CUP, GOLD), at, 310 * size, { angle: 0.08 * Math.sin(since * 0.08) });
}

// The greater comes first, since a lap is won with a floor and a run ends with a life.
const LADDER_EMBLEMS = {
  lap_won: drawCup,
  floor_won: drawBeatenBoss,
  run_over: (context, at, since) => drawHearts(context, at, since, 1),
  life_lost: (context, at, since, { ladder }) => drawHearts(context, at, since, ladder.lives),
};
const BELT_EMBLEMS = { belt_lost: drawLostBelt, belt_taken: drawTakenBelt, belt_defended: drawDefendedBelt };

const emblemsOf = ({ ladder, belt }) => (belt ? BELT_EMBLEMS : ladder ? LADDER_EMBLEMS : {});

/** The `kind` and the `age` of what has happened in the last `ticks`, if anything has. */
export const outcomeOf = (scene, cues, ticks) =>
  Object.keys(emblemsOf(scene))
    .map((kind) => ({ kind, age: cues.age(kind) }))
    .find(({ age }) => age <= ticks);

export function drawOutcome(context, { kind, age }, at, scene) {
  emblemsOf(scene)[kind](context, at, age - STAMP * FPS, scene);
}
