// The showpiece: the stage goes dark, and a close-up of the fighter cuts across the sky.

import { easeOut, noise, progress } from "../common/maths.js";
import { say } from "../common/say.js";
import { COSTUMES, paintFigure } from "./fighter/figure.js";
import { STANCE } from "./fighter/poses.js";
import { solve } from "./fighter/skeleton.js";
import { blend, fade, HEIGHT, INK, letter, shading, WHITE, WIDTH } from "./paint.js";

const TICKS = 64;
const BAND = { y: 290, height: 220, tilt: -0.035 };
const CLOSE_UP = solve({ ...STANCE, lean: 14, leadHand: [52, 2], rearHand: [4, -34] });

function drawBand(context, { role, colour }, inwards, age) {
  const half = BAND.height / 2;
  context.beginPath();
  context.rect(-WIDTH, -half, 2 * WIDTH, BAND.height);
  context.fillStyle = shading(context, -half, half, [blend(colour, "#7a1fa8", 0.7), colour]);
  context.fill();
  context.strokeStyle = WHITE;
  context.lineWidth = 8;
  context.stroke();
  context.clip();

  context.fillStyle = fade(WHITE, 0.35);
  for (let streak = 0; streak < 26; streak++) {
    const x = ((noise(streak) + age * 0.05) % 1) * 1.4 * WIDTH - 0.8 * WIDTH;
    context.fillRect(x * inwards, (noise(streak, 1) - 0.5) * BAND.height, 380 * inwards, 2 + 4 * noise(streak, 2));
  }
  const slide = 500 * (1 - easeOut(progress(age, 0, 10))) - age;
  letter(context, say("ultimate").toUpperCase(), inwards * (300 + slide), 0, { size: 190, maxWidth: 1000 });
  context.translate(-inwards * (520 + slide), 715);
  context.scale(4.2 * inwards, -4.2);
  paintFigure(context, COSTUMES[role], CLOSE_UP, { face: "fierce", closeUp: true });
}

/** Drawn behind the fighters, because the fight does not stop for it. */
export function drawUltimate(context, { fighter, player, born }, tick) {
  const age = tick - born;
  if (age >= TICKS) return;
  const open = easeOut(progress(age, 0, 6)) * (1 - progress(age, TICKS - 8, TICKS));
  context.fillStyle = fade(INK, 0.72 * open);
  context.fillRect(0, 0, WIDTH, HEIGHT);

  const inwards = player === 0 ? 1 : -1;
  context.save();
  context.translate(WIDTH / 2, BAND.y);
  context.rotate(BAND.tilt * inwards);
  context.scale(1, open);
  drawBand(context, fighter, inwards, age);
  context.restore();
}
