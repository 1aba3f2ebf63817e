// Short-lived marks on the stage: hit sparks, guard flashes and dust.

import { clamp, easeOut, noise, TURN } from "../common/maths.js";
import { disc, fade, GOLD, glow, letter, outline, polar, polygon, sprite, WHITE } from "./paint.js";

const SHIELD = "#b9a6ff";

function star(context, seed, radius, waist, fill) {
  const points = Array.from({ length: 18 }, (_, corner) =>
    polar((TURN * corner) / 18 + seed, corner % 2 ? waist : radius * (0.45 + 0.55 * noise(corner, seed))),
  );
  polygon(context, points, fill);
}

const numeral = (damage) =>
  sprite(`damage ${damage}`, 144, 80, (brush) =>
    letter(brush, damage, 72, 38, { size: damage < 20 ? 52 : 76, fill: GOLD }),
  );

function drawHit(context, { damage, direction, colour, born }, life) {
  const size = 46 + 2 * clamp(damage, 0, 50);
  const burst = clamp(life * 2.6);
  if (burst < 1) {
    glow(context, 0, 0, size * 1.2, colour, 1 - burst);
    const radius = size * (0.7 + 0.6 * easeOut(burst));
    star(context, born, radius, size * 0.32 * (1 - burst), colour);
    star(context, born, radius * 0.72, size * 0.2 * (1 - burst), WHITE);
  }
  context.beginPath();
  for (let spark = 0; spark < 10; spark++) {
    const angle = (direction > 0 ? 0 : Math.PI) + (noise(spark, born) - 0.5) * 3.6;
    const [x, y] = polar(angle, size * (0.9 + 1.5 * noise(spark, born + 1)) * easeOut(life));
    context.rect(x, y, 6 * (1 - life), 6 * (1 - life));
  }
  context.fillStyle = GOLD;
  context.fill();
  context.globalAlpha = clamp(4 * (1 - life));
  context.drawImage(numeral(damage), direction * 30 - 36, -70 - 36 * easeOut(life), 72, 40);
}

function drawGuard(context, { direction }, life) {
  context.scale(-direction, 1);
  context.globalAlpha = 1 - life;
  glow(context, 14, 0, 90, SHIELD);
  for (const size of [1, 0.6]) {
    const radius = size * (50 + 22 * easeOut(life));
    const corners = Array.from({ length: 6 }, (_, corner) => polar((TURN * (corner + 0.5)) / 6, radius));
    polygon(
      context,
      corners.map(([x, y]) => [26 + x * 0.45, y]),
      fade(SHIELD, 0.4),
    );
    context.closePath();
    outline(context, WHITE, 3 * size);
  }
}

function drawDust(context, { born }, life) {
  for (let puff = 0; puff < 8; puff++) {
    const x = (puff % 2 ? 1 : -1) * (24 + 60 * noise(puff, born) * easeOut(life));
    const radius = (5 + 8 * noise(puff, born + 1)) * (1 - life);
    disc(context, x, -radius - 10 * life, radius, "rgba(214, 190, 255, 0.4)");
  }
}

const KINDS = {
  hit: { ticks: 28, draw: drawHit },
  throw: { ticks: 28, draw: drawHit },
  guard: { ticks: 16, draw: drawGuard },
  landing: { ticks: 22, draw: drawDust },
  fall: { ticks: 30, draw: drawDust },
};

export class Sparks {
  #marks = [];

  add(event, colour, tick) {
    if (event.kind in KINDS) this.#marks.push({ ...event, colour, born: tick });
  }

  draw(context, tick) {
    this.#marks = this.#marks.filter(({ kind, born }) => tick - born < KINDS[kind].ticks);
    for (const mark of this.#marks) {
      const { ticks, draw } = KINDS[mark.kind];
      context.save();
      context.translate(mark.x, mark.y);
      draw(context, mark, (tick - mark.born) / ticks);
      context.restore();
    }
  }
}
