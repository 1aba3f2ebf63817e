// The stands. Each half backs one fighter, and as many of its seats rise as that team's rate says.

import { clamp, lerp, noise } from "../../common/maths.js";
import { blend, COLOURS, disc, glow, outline, polygon, sprite, trace, WIDTH } from "../paint.js";

const ROWS = 6;
const FRONT_ROW = 680;
const OVERHANG = 160; // beyond each edge, for when the camera pans
const NIGHT = "#150f3a";
const HAZE = "#4b2a80";
const LOOKS = 4;
const CELL = { width: 84, height: 124, seated: 80 };

const rowScale = (row) => 0.92 - row * 0.075;
const rowColour = (row) => blend(NIGHT, HAZE, row / ROWS);

/** The rows rise towards the edges of the picture like a bowl, the back ones most. */
const rowLine = (row, x) => FRONT_ROW - row * (15 + 34 * ((x - WIDTH / 2) / (WIDTH / 2)) ** 2);

const SEATS = Array.from({ length: ROWS }, (_, row) => {
  const spacing = 56 * rowScale(row);
  return Array.from({ length: Math.ceil((WIDTH + 2 * OVERHANG) / spacing) }, (_, place) => {
    const seed = place + 100 * row;
    const x = -OVERHANG + spacing * (place + 0.5 * noise(seed));
    return {
      x,
      y: rowLine(row, x) + 8 * noise(seed, 1),
      team: x < WIDTH / 2 ? 0 : 1,
      look: Math.floor(LOOKS * noise(seed, 2)),
      reserve: noise(seed, 3),
      phase: 7 * noise(seed, 4),
    };
  });
});

// Elbow, hand and the tip of a glow stick, from the middle of the seat's floor, for each half of the beat.
const GESTURES = {
  cheer: [
    [
      [22, -62],
      [26, -84],
      [33, -106],
    ],
    [
      [21, -64],
      [17, -87],
      [13, -110],
    ],
  ],
  jeer: [
    [
      [27, -52],
      [25, -76],
      [5, -88],
    ],
    [
      [23, -62],
      [24, -88],
      [4, -102],
    ],
  ],
};

function paintArms(context, side, beat, body, colour) {
  for (const hand of side === "cheer" ? [-1, 1] : [1]) {
    const [elbow, fist, tip] = GESTURES[side][beat].map(([x, y]) => [x * hand, y]);
    trace(context, [[13 * hand, -40], elbow, fist]);
    outline(context, body, 9);
    if (hand < 0) continue;
    glow(context, (fist[0] + tip[0]) / 2, (fist[1] + tip[1]) / 2, 18, colour, 0.5);
    trace(context, [fist, tip]);
    outline(context, colour, 5);
  }
}

function paintBody(context, look, colour, lift) {
  const width = 17 + 1.5 * look;
  context.beginPath();
  context.roundRect(-width, -46 - lift, 2 * width, 60, 14);
  context.fillStyle = colour;
  context.fill();
  disc(context, 0, -57 - lift, 12, colour);
  if (look === 1) disc(context, 3, -71 - lift, 6, colour);
  if (look === 2) disc(context, 0, -60 - lift, 15, colour);
  if (look === 3) context.fillRect(-2, -64 - lift, 21, 4);
}

/** `team` is null for someone who is only watching. */
function spectator(row, look, team, beat) {
  const key = team ? `fan ${row} ${look} ${team.role} ${team.side} ${beat}` : `fan ${row} ${look}`;
  const scale = rowScale(row);
  const [width, height] = [CELL.width, team ? CELL.height : CELL.seated].map((size) => Math.round(size * scale));
  return sprite(key, width, height, (context) => {
    const colour = team ? COLOURS[team.role] : "#c95aa8";
    const body = blend(rowColour(row), colour, team ? 0.16 : 0.02 * look);
    context.translate(width / 2, height);
    context.scale(scale, scale);
    context.lineCap = context.lineJoin = "round";
    paintBody(context, look, blend(body, colour, 0.5), 2);
    if (team) paintArms(context, team.side, beat, body, blend(colour, HAZE, 0.15 + 0.07 * row));
    paintBody(context, look, body, 0);
  });
}

/** The wall in front of a row, down to the next. */
function drawTier(context, row) {
  const places = Array.from({ length: 17 }, (_, step) => lerp(-OVERHANG, WIDTH + OVERHANG, step / 16));
  const top = places.map((x) => [x, rowLine(row, x) - 12]);
  const foot = places.map((x) => [x, row === 0 ? FRONT_ROW + 40 : rowLine(row - 1, x)]);
  polygon(context, [...top, ...foot.reverse()], rowColour(row));
}

/** Each of the two `teams` has a `role`, the `side` that it votes and an `excitement` from 0 to 1. */
export function drawCrowd(context, teams, tick) {
  for (let row = ROWS - 1; row >= 0; row--) {
    for (const { x, y, team: half, look, reserve, phase } of SEATS[row]) {
      const team = teams[half];
      const standing = clamp((team.excitement * 1.1 - reserve) * 10);
      const swing = Math.sin(tick * 0.2 + phase);
      const rise = standing * (6 + 4 * swing) + Math.sin(tick * 0.04 + phase);
      const picture = spectator(row, look, standing > 0.5 ? team : null, swing > 0 ? 1 : 0);
      // Whole pixels and no scaling make this a plain copy, which matters without a graphics card.
      context.drawImage(picture, Math.round(x - picture.width / 2), Math.round(y - picture.height - rise + 4));
    }
    drawTier(context, row);
  }
}
