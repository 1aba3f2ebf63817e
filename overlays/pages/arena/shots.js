// Projectiles: a comet in its owner's colour that fills its attack box.

import { noise, progress, TURN } from "../common/maths.js";
import { centreX, centreY, ULTIMATE } from "../common/rules.js";
import { fade, GOLD, glow, outline, polar, polygon, trace, WHITE } from "./paint.js";

function flame(context, radius, length, colour, tick) {
  const fire = context.createLinearGradient(-length, 0, 0, 0);
  fire.addColorStop(0, fade(colour, 0));
  fire.addColorStop(0.75, colour);
  context.beginPath();
  context.arc(0, 0, radius, -TURN / 4, TURN / 4);
  for (let tongue = 0; tongue < 7; tongue++) {
    const across = 1 - (tongue + 1) / 4;
    const flicker = 0.85 + 0.15 * Math.sin(tick * 0.7 + tongue * 2);
    context.lineTo(-length * flicker * (tongue % 2 ? 0.4 : 1 - 0.4 * Math.abs(across)), radius * across);
  }
  context.fillStyle = fire;
  context.fill();
}

/** The ultimate is wrapped in shock rings and lightning. */
function drawStorm(context, radius, colour, tick) {
  for (let ring = 0; ring < 4; ring++) {
    const behind = (tick / 24 + ring / 4) % 1;
    context.beginPath();
    context.ellipse(-behind * radius * 5, 0, radius * 0.3, radius * (1.2 + behind), 0, 0, TURN);
    outline(context, fade(WHITE, 1 - behind), 4 * (1 - behind) + 0.5);
  }
  for (let bolt = 0; bolt < 4; bolt++) {
    const seed = Math.floor(tick / 3) + bolt * 31;
    const kinks = Array.from({ length: 6 }, (_, kink) => {
      const angle = TURN * noise(seed) + (noise(seed, kink + 1) - 0.5) * 0.7;
      return polar(angle, radius * (0.6 + 0.35 * kink));
    });
    trace(context, kinks);
    outline(context, colour, 4);
    outline(context, WHITE, 1.6);
  }
}

function drawStar(context, radius, tick) {
  const corner = (_, at) => polar(tick * 0.2 + (TURN * at) / 10, radius * (at % 2 ? 0.55 : 1.25));
  polygon(context, Array.from({ length: 10 }, corner), GOLD);
  context.closePath();
  outline(context, WHITE, 2);
}

export function drawShot(context, { box, vx, vy, age, active, source }, { colour, body }, tick) {
  const ultimate = source === ULTIMATE;
  const fit = Math.max(16, (box[1] - box[0] + box[3] - box[2]) / 4);
  const radius = (ultimate ? Math.max(fit, 46) : fit) * (0.6 + 0.4 * progress(age, 0, 5));
  const length = radius * (ultimate ? 7 : 4) * (0.3 + 0.7 * progress(age, 0, 14));
  context.save();
  context.translate(centreX(box), centreY(box));
  context.rotate(Math.atan2(vy, vx));
  context.globalAlpha = 1 - 0.8 * progress(age, active - 8, active);
  glow(context, 0, 0, radius * 2.2, colour);
  flame(context, radius, length, colour, tick);
  flame(context, radius * 0.66, length * 0.6, WHITE, tick + 3);
  if (body.castsStars) drawStar(context, radius, tick);
  if (ultimate) drawStorm(context, radius, colour, tick);
  context.restore();
}
