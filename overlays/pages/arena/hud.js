// Health, energy, names, the timer, the score and combos, all in the top fifth of the picture.

import { approach, clamp, easeOut, progress } from "../common/maths.js";
import { HUD_HEIGHT } from "../common/picture.js";
import { MAX_ENERGY, secondsLeft, ULTIMATE } from "../common/rules.js";
import { say, signed } from "../common/say.js";
import { paintBelt } from "./belt/belt.js";
import { paintPortrait } from "./fighter/portrait.js";
import { STANCE } from "./fighter/poses.js";
import { Layer } from "./layer.js";
import { blend, GOLD, INK, letter, outline, polygon, shading, trace, WHITE, WIDTH } from "./paint.js";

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

/** A layer of one player's half, from `from` to `to` outwards. It is painted with x = 0 in the middle of the picture. */
function halfLayer(outwards, from, to, [top, bottom] = [0, HUD_HEIGHT]) {
  const layer = new Layer([WIDTH / 2 + Math.min(outwards * from, outwards * to), top, to - from, bottom - top]);
  return (context, key, paint) =>
    layer.draw(context, key, (brush) => {
      brush.translate(WIDTH / 2, 0);
      paint(brush);
    });
}

function paintFace(context, costume, face) {
  polygon(context, corners(PORTRAIT, 1, 5), INK);
  polygon(
    context,
    corners(PORTRAIT),
    shading(context, PORTRAIT.y, PORTRAIT.y + PORTRAIT.height, [TRACK, costume.colour]),
  );
  context.clip();
  const view = { at: [PORTRAIT.x + 80, PORTRAIT.y + 104], scale: 1.8, facing: -1, face };
  paintPortrait(context, costume, { ...STANCE, rearHand: [0, -60] }, view);
}

function paintHealth(context, colour, { length, health, drain, blinks }) {
  const shades = [blend(colour, WHITE, 0.55), blend(colour, WHITE, blinks ? 0.6 : 0), blend(colour, INK, 0.25)];
  drawBar(context, { ...HEALTH, width: HEALTH.width * length }, [
    [drain, WHITE],
    [health, shading(context, HEALTH.y, HEALTH.y + HEALTH.height, shades)],
  ]);
}

/** The bar turns gold once it can pay for the ultimate, whose price is the notch. */
function paintEnergy(context, { energy, price }) {
  drawBar(context, ENERGY, [[energy / MAX_ENERGY, energy >= price ? GOLD : "#b48cff"]]);
  trace(context, corners(ENERGY, clamp(price / MAX_ENERGY)).slice(1, 3));
  outline(context, INK, 4);
}

function paintLabels(context, outwards, colour, { hp, name, wins }) {
  const [inner, outer] = outwards < 0 ? ["right", "left"] : ["left", "right"];
  letter(context, hp, outwards * (HEALTH.x + 26), 67, { size: 34, align: inner, edge: 7 });
  if (name) letter(context, name.toUpperCase(), outwards * 790, 130, { size: 52, align: outer, maxWidth: 350 });
  if (wins === undefined) return;
  const score = say("won", { count: wins }).toUpperCase();
  letter(context, score, outwards * 130, 147, { size: 32, align: inner, fill: colour, maxWidth: 280 });
}

/** One player's half. It remembers recent damage and combos, so that they linger long enough to be read. */
class Gauges {
  #outwards;
  #drawBars;
  #drawLabels;
  #drawFace;
  #drain;
  #health;
  #hurtAt = 0;
  #combo = { hits: 0, at: 0 };

  constructor(outwards) {
    this.#outwards = outwards;
    this.#drawBars = halfLayer(outwards, 90, 810, [36, 128]);
    this.#drawLabels = halfLayer(outwards, 110, 810, [44, HUD_HEIGHT]);
    this.#drawFace = Object.fromEntries(
      ["calm", "fierce", "hurt"].map((face) => [face, halfLayer(outwards, 780, 950)]),
    );
  }

  draw(context, { player, players, team, sheet, startHp, mostHp, fighter: { costume, face } }, clock) {
    const worst = -Math.min(...players.map(({ hp }) => hp));
    const span = TIME_MODE_SPAN * Math.max(1, Math.ceil(worst / TIME_MODE_SPAN));
    this.#follow(clamp(startHp > 0 ? player.hp / startHp : 1 + player.hp / span), player.hit_count, clock);

    const bars = {
      length: startHp > 0 ? startHp / mostHp : 1, // so that one HP is as long in both bars
      health: this.#health,
      drain: Math.round(this.#drain * HEALTH.width) / HEALTH.width,
      blinks: this.#health < 0.2 && clock.tick % 30 < 15,
      energy: player.energy,
      price: Math.abs(sheet.moves[ULTIMATE]?.cost ?? MAX_ENERGY),
    };
    const labels = { hp: startHp > 0 ? Math.max(player.hp, 0) : signed(player.hp), name: team.name, wins: team.wins };
    this.#drawBars(context, bars, (brush) => {
      brush.scale(this.#outwards, 1);
      paintHealth(brush, costume.colour, bars);
      paintEnergy(brush, bars);
    });
    this.#drawFace[face](context, null, (brush) => {
      brush.scale(this.#outwards, 1);
      paintFace(brush, costume, face);
    });
    this.#drawLabels(context, labels, (brush) => paintLabels(brush, this.#outwards, costume.colour, labels));
  }

  #follow(health, hits, { tick, ticks }) {
    if (health < this.#health) this.#hurtAt = tick;
    this.#health = health;
    this.#drain = Math.max(this.#drain ?? health, health);
    if (tick - this.#hurtAt > DRAIN_DELAY) this.#drain = approach(this.#drain, health, 0.1, ticks);
    if (hits >= 2 && (hits !== this.#combo.hits || this.#combo.over)) this.#combo = { hits, at: tick };
    this.#combo.over = hits < 2;
  }

  drawCombo(context, colour, tick) {
    const { hits, at } = this.#combo;
    if (hits < 2 || tick - at > COMBO_TICKS) return;
    context.save();
    context.translate(WIDTH / 2 + this.#outwards * 800, 270);
    context.globalAlpha = 1 - progress(tick - at, COMBO_TICKS - 10, COMBO_TICKS);
    const pop = 1.5 - 0.5 * easeOut(progress(tick - at, 0, 8));
    context.scale(pop, pop);
    letter(context, hits, -8, 0, { size: 130, fill: colour, align: "right" });
    letter(context, say("hits").toUpperCase(), 4, 26, { size: 54, align: "left", maxWidth: 140 });
    context.restore();
  }
}

const floorPlate = ({ floor }) => ({ figure: floor, fill: WHITE, heading: say("floor_heading") });

const beltPlate = ({ holder, defences }) => (holder === null ? { isHeld: false } : { isHeld: true, figure: defences });

function timerPlate({ frames, number }, { frame }) {
  const figure = secondsLeft(frames, frame);
  return { figure, fill: figure <= 10 ? GOLD : WHITE, footing: number && say("round", { number }) };
}

function paintBeltPlate(context, isHeld, defences) {
  const style = isHeld ? { size: 72 } : { size: 40, fill: "#b7b1e6" };
  letter(context, isHeld ? defences : say("belt_vacant").toUpperCase(), -2, 126, { ...style, edge: 0, maxWidth: 124 });
  context.translate(0, 58);
  context.scale(0.32, 0.32);
  paintBelt(context, isHeld);
}

function paintPlate(context, { figure, fill, heading, footing, isHeld }) {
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
  const small = { fill: "#b7b1e6", edge: 0, maxWidth: 124 };
  if (isHeld !== undefined) return paintBeltPlate(context, isHeld, figure);
  if (heading) letter(context, heading.toUpperCase(), 0, 50, { ...small, size: 38 });
  letter(context, figure, -3, heading ? 112 : 76, { size: 96, fill, edge: 0, maxWidth: 150 });
  if (footing) letter(context, footing.toUpperCase(), 0, 136, { ...small, size: 27 });
}

export class Hud {
  #gauges = [new Gauges(-1), new Gauges(1)];
  #plate = new Layer([WIDTH / 2 - 102, 0, 204, HUD_HEIGHT]);

  draw(context, { sheets, frame, teams, round, ladder, belt }, fighters, clock) {
    const [{ players }, mostHp] = [frame, Math.max(...round.start_hps)];
    const hasCalls = ladder || belt;
    for (const [side, gauges] of this.#gauges.entries()) {
      const team = hasCalls ? { name: teams[side].name } : teams[side];
      const half = { player: players[side], team, sheet: sheets[side], fighter: fighters[side] };
      gauges.draw(context, { ...half, players, startHp: round.start_hps[side], mostHp }, clock);
      // In a fight of calls, the overlay has its panels in the combos' place.
      if (!hasCalls) gauges.drawCombo(context, fighters[side].colour, clock.tick);
    }
    // Such a fight ends by its calls, so the clock would mislead.
    const plate = belt ? beltPlate(belt) : ladder ? floorPlate(ladder) : timerPlate(round, frame);
    this.#plate.draw(context, plate, (brush) => paintPlate(brush, plate));
  }
}
