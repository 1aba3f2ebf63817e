// The lit boards in front of the stands, the floodlights, and the floor.

import { TURN } from "../../common/maths.js";
import { blend, COLOURS, fade, glow, INK, letter, outline, polygon, shading, trace, WIDTH } from "../paint.js";
import { FLOOR, STAGE_WIDTH } from "../rules.js";

const BOARD = { top: 676, height: 56, width: 250 };

// The floor is drawn on the stage, from BACK to FRONT, and its lines meet EYE above the fighters' feet.
const EYE = 190;
const BACK = -54;
const FRONT = 220;
const TILE_ROWS = [BACK, -44, -31, -14, 8, 37, 78];
const SEAM = "rgba(13, 10, 36, 0.35)";
const MIDDLE = STAGE_WIDTH / 2;

const onFloor = (x, depth) => [MIDDLE + (x - MIDDLE) * (1 + depth / EYE), FLOOR + depth];

export function drawBeams(context, teams, tick) {
  context.save();
  context.globalCompositeOperation = "lighter";
  for (const [half, { role, excitement }] of teams.entries()) {
    const inwards = half === 0 ? 1 : -1;
    context.fillStyle = shading(context, 0, 640, [
      fade(COLOURS[role], 0),
      fade(COLOURS[role], 0.08 + 0.3 * excitement),
    ]);
    for (let beam = 0; beam < 3; beam++) {
      const x = WIDTH / 2 - inwards * (380 + 230 * beam);
      const top = x + inwards * (60 * beam + 190 * Math.sin(tick * 0.012 + beam * 1.7 + half));
      polygon(
        context,
        [
          [x - 6, 640],
          [top - 70, 0],
          [top + 70, 0],
          [x + 6, 640],
        ],
        context.fillStyle,
      );
    }
  }
  context.restore();
}

export function drawBoards(context, teams) {
  const { top, height, width } = BOARD;
  context.fillStyle = INK;
  context.fillRect(-WIDTH / 2, top, 2 * WIDTH, height + 40);
  for (const [half, { role, word, excitement }] of teams.entries()) {
    const colour = COLOURS[role];
    for (let board = 0; board < 5; board++) {
      const x = WIDTH / 2 + (half === 0 ? -1 : 1) * (board + 0.5) * (width + 6);
      context.fillStyle = blend("#1b1548", colour, 0.06 + 0.12 * excitement);
      context.fillRect(x - width / 2, top + 7, width, height - 10);
      const fill = fade(colour, 0.3 + 0.45 * excitement);
      context.fillStyle = fill;
      context.fillRect(x - width / 2, top, width, 3);
      if (word) letter(context, word, x, top + 29, { size: 36, fill, edge: 0, maxWidth: width - 24 });
    }
  }
}

function traceCircle(context, radius, from, to) {
  const points = Array.from({ length: 33 }, (_, step) => {
    const angle = from + ((to - from) * step) / 32;
    const scale = 1 / (1 - (Math.sin(angle) * radius) / 1250);
    return onFloor(MIDDLE + Math.cos(angle) * radius, EYE * (scale - 1));
  });
  trace(context, points);
}

/** The context must be on the stage. */
export function drawFloor(context, teams) {
  for (const [row, depth] of TILE_ROWS.entries()) {
    const [top, height] = [FLOOR + depth, (TILE_ROWS[row + 1] ?? FRONT) - depth];
    context.fillStyle = blend("#583186", "#151039", row / (TILE_ROWS.length - 1));
    context.fillRect(-STAGE_WIDTH / 2, top, 2 * STAGE_WIDTH, height + 1);
    context.fillStyle = SEAM;
    context.fillRect(-STAGE_WIDTH / 2, top, 2 * STAGE_WIDTH, 0.9);
  }
  for (let x = -560; x <= STAGE_WIDTH + 560; x += 80) {
    trace(context, [onFloor(x, BACK), onFloor(x, FRONT)]);
    outline(context, SEAM, 0.9);
  }
  glow(context, MIDDLE, FLOOR - 24, 300, "#ff6f9c", 0.5, 0.1);

  for (const [half, { role, excitement }] of teams.entries()) {
    const start = half === 0 ? TURN / 4 : -TURN / 4;
    const colour = fade(COLOURS[role], 0.4 + 0.5 * excitement);
    traceCircle(context, 270, start + 0.03, start + TURN / 2 - 0.03);
    outline(context, colour, 2.4);
    trace(
      context,
      [BACK, FRONT].map((depth) => onFloor(half === 0 ? -50 : STAGE_WIDTH + 50, depth)),
    );
    outline(context, colour, 3);
  }
}
