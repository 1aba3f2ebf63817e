// After the round, the winner steps up on its own side of the picture, beside the overlay's card.

import { easeOut, noise, progress } from "../common/maths.js";
import { say } from "../common/say.js";
import { COSTUMES, paintFigure } from "./fighter/figure.js";
import { playClip } from "./fighter/motion.js";
import { PODIUM } from "./fighter/poses.js";
import { solve } from "./fighter/skeleton.js";
import { blend, COLOURS, fade, GOLD, HEIGHT, INK, letter, outline, shading, trace, WHITE, WIDTH } from "./paint.js";

const CONFETTI = 70;

function drawRays(context, tick) {
  context.beginPath();
  for (let ray = 0; ray < 12; ray++) {
    const angle = (ray * Math.PI) / 6 + tick * 0.004;
    context.moveTo(320, 460);
    context.arc(320, 460, 900, angle, angle + Math.PI / 14);
  }
  context.fillStyle = fade(WHITE, 0.1);
  context.fill();
}

function drawConfetti(context, colour, age) {
  for (let piece = 0; piece < CONFETTI; piece++) {
    const x = noise(piece) * WIDTH + 30 * Math.sin(age * 0.04 + piece);
    const y = (age * (3 + 3 * noise(piece, 1)) - noise(piece, 2) * 500) % HEIGHT;
    context.fillStyle = [colour, GOLD, WHITE][piece % 3];
    context.fillRect(x, y, 12, 14 * Math.sin(age * 0.15 + piece));
  }
}

export function drawPodium(context, role, player, age) {
  if (age <= 0) return;
  const colour = COLOURS[role];
  const arrival = easeOut(progress(age, 0, 18));
  context.fillStyle = fade(INK, 0.5 * arrival);
  context.fillRect(0, 0, WIDTH, HEIGHT);
  drawConfetti(context, colour, age);

  context.save();
  const inwards = player === 0 ? 1 : -1;
  context.translate(player * WIDTH, 0);
  context.scale(inwards, 1);
  context.translate(-820 * (1 - arrival), 0);
  trace(context, [
    [-20, -20],
    [760, -20],
    [560, HEIGHT + 20],
    [-20, HEIGHT + 20],
  ]);
  context.fillStyle = shading(context, 0, HEIGHT, ["#251563", blend(colour, "#5c2384", 0.2), "#251563"]);
  context.fill();
  outline(context, colour, 12);
  context.clip();
  drawRays(context, age);
  context.save();
  context.translate(290, 1130);
  context.scale(3.8, -3.8);
  const { pose, face } = playClip(PODIUM, (age / PODIUM.loop) % 1);
  paintFigure(context, COSTUMES[role], solve(pose), { face, closeUp: true });
  context.restore();
  context.scale(inwards, 1);
  letter(context, say("winner").toUpperCase(), 310 * inwards, 790, { size: 130, fill: GOLD, maxWidth: 520 });
  context.restore();
}
