// An exchange without words. The two moves clash, and then each fighter wears its own and wields it.

import { BLUFF, CLASH } from "../../common/beats.js";
import { clamp, easeInOut, easeOut, FPS, lerp, noise, progress, TURN } from "../../common/maths.js";
import { disc, fade, GOLD, HEIGHT, INK, outline, polar, polygon, WHITE, WIDTH } from "../paint.js";
import { badgeOf, colourOfMove, iconOf, stamp } from "./icons.js";

const MEET = CLASH * FPS;
const RING = [WIDTH / 2, 580]; // between the overlay's banner and its prompt
const BANNER_TICKS = 4 * FPS; // the banner would hide a badge above a head, so until then it is at the fighter's back
const SIZES = { won: 1.3, even: 1, lost: 0.68 };
const OPPOSITE = { won: "lost", even: "even", lost: "won" };

const mix = (from, to, share) => from.map((value, axis) => lerp(value, to[axis], share));

function burst(context, [x, y], radius, points, turn, fill) {
  const corner = (_, at) => polar(turn + (TURN * at) / (2 * points), radius * (at % 2 ? 0.62 : 1));
  polygon(
    context,
    Array.from({ length: 2 * points }, corner).map(([dx, dy]) => [x + dx, y + dy]),
    fill,
  );
}

/** A great eye opens behind the fighters, because chat saw through the bluff. */
function drawEye(context, age) {
  const open = easeOut(progress(age, 0, 14)) - progress(age, 90, 102);
  if (open <= 0) return;
  const [x, y] = RING;
  context.save();
  context.beginPath();
  for (let lash = -4; lash <= 4; lash++) {
    for (const [at, reach] of [1.25, 1.6].entries()) {
      const [dx, dy] = polar(lash * 0.29, reach);
      context[at ? "lineTo" : "moveTo"](x + dy * 520, y - dx * 170 * open);
    }
  }
  context.moveTo(x - 600, y);
  context.quadraticCurveTo(x, y - 350 * open, x + 600, y);
  context.quadraticCurveTo(x, y + 350 * open, x - 600, y);
  context.fillStyle = "#fff8dc";
  context.fill();
  outline(context, GOLD, 20);
  context.clip();
  for (const [radius, fill] of [
    [165, INK],
    [150, GOLD],
    [80, INK],
  ])
    disc(context, x, y, radius, fill);
  disc(context, x + 55, y - 55, 30, WHITE);
  context.restore();
}

export class Calls {
  #sides;
  #exchange;
  #camera;
  #clock;

  /** The clock's `age` is the ticks since the reveal. */
  update({ exchange, teams }, fighters, camera, clock) {
    this.#sides = teams.map(({ role }, side) => ({
      fighter: fighters[side],
      move: exchange.moves[role],
      fate: role === "agent" ? exchange.outcome : OPPOSITE[exchange.outcome],
      streak: role === "agent" && exchange.streak >= 2 ? Math.min(exchange.streak, 5) : 0,
      outwards: Math.sign(fighters[side].x - fighters[1 - side].x) || 2 * side - 1,
    }));
    this.#sides.sort((a, b) => SIZES[a.fate] - SIZES[b.fate]); // the winner's is drawn on top
    if (clock.age >= MEET && clock.age - clock.ticks < MEET) camera.shake(18);
    [this.#exchange, this.#camera, this.#clock] = [exchange, camera, clock];
  }

  drawBackdrop(context) {
    const { age } = this.#clock;
    const { read_bluff } = this.#exchange;
    const dark = progress(age, 0, 8) - progress(age - (read_bluff ? 100 : 0), 55, 75);
    context.fillStyle = fade(INK, 0.55 * dark);
    if (dark > 0) context.fillRect(0, 0, WIDTH, HEIGHT);
    if (read_bluff) drawEye(context, age - BLUFF * FPS);
  }

  /** The context must be on the stage, as for the effects. */
  drawStreak(context) {
    for (const { fighter, streak } of this.#sides) {
      if (streak) fighter.drawAura(context, "#ffc21f", 0.8 + 0.2 * streak, 1.6 * this.#clock.tick);
    }
  }

  /** A fist pumps and a hand snatches at the end of the arm, and a shield is held before the chest. */
  drawEffects(context) {
    const { tick } = this.#clock;
    for (const { fighter, move, fate } of this.#sides.filter(({ move }) => move)) {
      const { skeleton, strike, facing } = fighter;
      const hand = skeleton[strike?.limb === "rearHand" ? "rearHand" : "leadHand"][2];
      const [x, y] = move === "block" ? fighter.placeOf(skeleton.torso, [48, 30]) : fighter.placeOf(hand, [10, 0]);
      const [size, reach, angle] = {
        attack: [62, 22 * Math.max(0, Math.sin(tick * 0.22)) ** 3, TURN / 4],
        block: [84 + 3 * Math.sin(tick * 0.12), 0, 0],
        throw: [70 + 8 * Math.sin(tick * 0.14), 12, TURN / 5 + 0.35 * Math.sin(tick * 0.14)],
      }[move];
      const manner = { angle, flip: facing, alpha: fate === "lost" ? 0.55 : 0.92 };
      stamp(context, iconOf(move), [x + facing * reach, y], size * SIZES[fate], manner);
    }
  }

  drawBadges(context) {
    const { age, tick } = this.#clock;
    const [after, settled] = [easeOut(progress(age, MEET, MEET + 22)), easeInOut(progress(age, 55, 75))];
    if (age >= MEET && settled < 1) this.#drawImpact(context, after, 1 - settled);
    for (const side of this.#sides) {
      const { move, fate, streak, outwards } = side;
      const rebound = { won: 0, even: 190, lost: 400 }[fate];
      const away = age < MEET ? lerp(900, 110, (age / MEET) ** 2) : lerp(110, rebound, after);
      const size = lerp(240, 130, settled) * lerp(1, SIZES[fate], after);
      const at = mix([RING[0] + outwards * away, RING[1]], this.#homeOf(side, size), settled);
      const isBeaten = fate === "lost" && age >= MEET;
      if (fate === "won" && age >= MEET) burst(context, at, size * 0.72, 14, tick * 0.02, GOLD);
      stamp(context, badgeOf(move, isBeaten), at, size, { angle: isBeaten ? outwards * 0.35 * after : 0 });
      for (let star = 0; star < streak; star++) {
        const pop = easeOut(progress(age, 96 + 8 * star, 106 + 8 * star));
        const place = [at[0] + 60 * (star - (streak - 1) / 2), at[1] + size * 0.52];
        for (const [radius, fill] of [
          [38, INK],
          [30, WHITE],
        ])
          burst(context, place, radius * pop, 5, -TURN / 4, fill);
      }
    }
  }

  #homeOf({ fighter, outwards }, size) {
    const [x, y] = this.#camera.project([fighter.x, fighter.y - 222 * fighter.size]);
    const risen = easeInOut(progress(this.#clock.age, BANNER_TICKS, BANNER_TICKS + 20));
    const [homeX, homeY] = mix([x + outwards * 230, 520], [x + outwards * 30, y - size / 2], risen);
    return [clamp(homeX, 130, WIDTH - 130), Math.max(homeY, 175 + size / 2)];
  }

  #drawImpact(context, spread, strength) {
    const { move, fate } = this.#sides[1];
    context.beginPath();
    for (let ray = 0; ray < 22; ray++) {
      const [angle, reach] = [(TURN * ray) / 22, (350 + 550 * noise(ray)) * spread];
      context.moveTo(...RING);
      context.arc(...RING, reach, angle, angle + 0.07 * strength);
    }
    context.fillStyle = fade(fate === "won" ? colourOfMove(move) : WHITE, 0.8 * strength);
    context.fill();
  }
}
