// Health, energy, names, the timer, the score and combos, all in the top fifth of the picture.

import { approach, clamp, easeOut, FPS, progress } from "../common/maths.js";
import { say, signed } from "../common/say.js";
import { COSTUMES, paintFigure } from "./fighter/figure.js";
import { STANCE } from "./fighter/poses.js";
import { solve } from "./fighter/skeleton.js";
import { blend, COLOURS, GOLD, INK, letter, outline, polygon, shading, sprite, trace, WHITE, WIDTH } from "./paint.js";
import { MAX_ENERGY, ULTIMATE } from "./rules.js";

// Measured outwards from the middle of the picture. P1's half is P2's in a mirror.
const HEALTH = { x: 104, y: 44, width: 680, height: 46 };
const ENERGY = { x: 120, y: 104, width: 300, height: 16 };
const PORTRAIT = { x: 790, y: 30, width: 116, height: 116 };
const SLANT = 0.25;
const TRACK = "#2c2760";

const TIME_MODE_SPAN = 400; // with no HP to start from, bars show damage, and rescale each time it passes this
const DRAIN_DELAY = 35;
const COMBO_TICKS = 55;

function corners({ x, y, width, height }, share = 1, border = 0) {
  const [left, right, lean] = [x - border, x + width * share + border, (height + 2 * border) * SLANT];
  const shift = border * SLANT;
  return [
    [left - shift, y - border],
    [right - shift, y - border],
    [right - shift + lean, y + height + border],
    [left - shift + lean, y + height + border],
  ];
}

function drawBar(context, bar, fills) {
  polygon(context, corners(bar, 1, 5), INK);
  polygon(context, corners(bar), TRACK);
  for (const [share, fill] of fills) if (share > 0) polygon(context, corners(bar, clamp(share)), fill);
}

function portrait(role, face) {
  return sprite(`portrait ${role} ${face}`, 320, 232, (context) => {
    context.scale(2, 2);
    const frame = corners({ ...PORTRAIT, x: 0, y: 0 });
    polygon(context, frame, shading(context, 0, PORTRAIT.height, [TRACK, COLOURS[role]]));
    context.clip();
    context.translate(86, 378);
    context.scale(-1.85, -1.85);
    context.lineCap = context.lineJoin = "round";
    paintFigure(context, COSTUMES[role], solve({ ...STANCE, rearHand: [0, -60] }), { face, closeUp: true });
  });
}

/** One player's half. It remembers recent damage and combos, so that they linger long enough to be read. */
export class Gauges {
  #outwards;
  #drain;
  #health;
  #hurtAt = 0;
  #combo = { hits: 0, at: 0 };

  constructor(player) {
    this.#outwards = player === 0 ? -1 : 1;
  }

  draw(context, { player, players, team, sheet, startHp, face }, clock) {
    const worst = -Math.min(...players.map(({ hp }) => hp));
    const span = TIME_MODE_SPAN * Math.max(1, Math.ceil(worst / TIME_MODE_SPAN));
    this.#follow(clamp(startHp > 0 ? player.hp / startHp : 1 + player.hp / span), player.hit_count, clock);

    context.save();
    context.translate(WIDTH / 2, 0);
    context.save();
    context.scale(this.#outwards, 1);
    this.#drawHealth(context, COLOURS[team.role], clock.tick);
    drawEnergy(context, player.energy, Math.abs(sheet.moves[ULTIMATE]?.cost ?? MAX_ENERGY), clock.tick);
    polygon(context, corners(PORTRAIT, 1, 5), INK);
    context.drawImage(portrait(team.role, face), PORTRAIT.x, PORTRAIT.y, 160, 116);
    context.restore();
    this.#drawLabels(context, team, startHp > 0 ? Math.max(player.hp, 0) : signed(player.hp));
    this.#drawCombo(context, COLOURS[team.role], clock.tick);
    context.restore();
  }

  #follow(health, hits, { tick, ticks }) {
    if (health < this.#health) this.#hurtAt = tick;
    this.#health = health;
    this.#drain = Math.max(this.#drain ?? health, health);
    if (tick - this.#hurtAt > DRAIN_DELAY) this.#drain = approach(this.#drain, health, 0.1, ticks);
    if (hits >= 2 && (hits !== this.#combo.hits || this.#combo.over)) this.#combo = { hits, at: tick };
    this.#combo.over = hits < 2;
  }

  #drawHealth(context, colour, tick) {
    const alarm = this.#health < 0.2 ? 0.3 + 0.3 * Math.sin(tick * 0.2) : 0;
    const shades = [blend(colour, WHITE, 0.55), blend(colour, WHITE, alarm), blend(colour, INK, 0.25)];
    drawBar(context, HEALTH, [
      [this.#drain, WHITE],
      [this.#health, shading(context, HEALTH.y, HEALTH.y + HEALTH.height, shades)],
    ]);
  }

  #drawLabels(context, { name, wins, role }, hp) {
    const side = this.#outwards;
    const [inner, outer] = side < 0 ? ["right", "left"] : ["left", "right"];
    letter(context, hp, side * (HEALTH.x + 26), 67, { size: 34, align: inner, edge: 7 });
    if (name) letter(context, name.toUpperCase(), side * 790, 126, { size: 48, align: outer, maxWidth: 330 });
    if (wins === undefined) return;
    const score = say("won", { count: wins }).toUpperCase();
    letter(context, score, side * 130, 150, { size: 32, align: inner, fill: COLOURS[role], maxWidth: 280 });
  }

  #drawCombo(context, colour, tick) {
    const { hits, at } = this.#combo;
    if (hits < 2 || tick - at > COMBO_TICKS) return;
    context.translate(this.#outwards * 800, 270);
    context.globalAlpha = 1 - progress(tick - at, COMBO_TICKS - 10, COMBO_TICKS);
    const pop = 1.5 - 0.5 * easeOut(progress(tick - at, 0, 8));
    context.scale(pop, pop);
    letter(context, hits, -8, 0, { size: 130, fill: colour, align: "right" });
    letter(context, say("hits").toUpperCase(), 4, 26, { size: 54, align: "left", maxWidth: 140 });
  }
}

/** The bar turns gold once it can pay for the ultimate, whose price is the notch. */
function drawEnergy(context, energy, price, tick) {
  const fill = energy >= price ? blend(GOLD, WHITE, 0.3 + 0.3 * Math.sin(tick * 0.25)) : "#b48cff";
  drawBar(context, ENERGY, [[energy / MAX_ENERGY, fill]]);
  trace(context, corners(ENERGY, clamp(price / MAX_ENERGY)).slice(1, 3));
  outline(context, INK, 4);
}

export function drawTimer(context, framesLeft, roundNumber) {
  const seconds = Math.ceil(Math.max(framesLeft, 0) / FPS);
  context.save();
  context.translate(WIDTH / 2, 0);
  polygon(
    context,
    [
      [-84, 24],
      [84, 24],
      [98, 84],
      [66, 160],
      [-66, 160],
      [-98, 84],
    ],
    INK,
  );
  context.closePath();
  outline(context, "#5b4fb0", 3);
  letter(context, seconds, -3, 76, { size: 96, fill: seconds <= 10 ? GOLD : WHITE, edge: 0, maxWidth: 150 });
  if (roundNumber) {
    const label = say("round", { number: roundNumber }).toUpperCase();
    letter(context, label, 0, 136, { size: 27, fill: "#b7b1e6", edge: 0, maxWidth: 124 });
  }
  context.restore();
}
