// One fighter on the stage: it follows a frame's player, eases between actions, and plays out the round's end.

import { approach, clamp, easeOut, progress } from "../../common/maths.js";
import { centreX, FLOOR, STAGE_WIDTH, ULTIMATE } from "../../common/rules.js";
import { fade, glow, INK, outline, sprite } from "../paint.js";
import { drawAura } from "./aura.js";
import { paintBlur, paintFigure, paintFlash } from "./figure.js";
import { playClip, poseOf } from "./motion.js";
import { endingClip } from "./poses.js";
import { Ribbon } from "./ribbon.js";
import { mixPoses, solve } from "./skeleton.js";
import { drawCharge, drawSlash } from "./trails.js";

const EASE_TICKS = 5;
const ENDING_TICKS = 60;
const FLASH_TICKS = 5;
const BLUR_TICKS = 10;
const BLUR_SPEED = 8;
const CLINCH = 100; // bodies are slimmer than figures, so closer than this the figures give way

const shadowOf = (colour) =>
  sprite(`shadow ${colour}`, 264, 44, (brush) => {
    brush.ellipse(132, 22, 128, 18, 0, 0, 2 * Math.PI);
    brush.fillStyle = fade(INK, 0.6);
    brush.fill();
    outline(brush, colour, 6);
  });

export class Fighter {
  #ribbon;
  #action;
  #from;
  #changedAt = 0;
  #struckAt = Number.NEGATIVE_INFINITY;
  #giveWay = 0;
  #blurs = [];

  constructor(costume) {
    this.costume = costume;
    this.colour = costume.colour;
    this.size = costume.body.size;
    this.#ribbon = costume.ribbon && new Ribbon(costume.ribbon);
  }

  flash(tick) {
    this.#struckAt = tick;
  }

  /** `ending` is won, knockedOut, lost or drew once the round is over. */
  update({ player, rival, sheet, ending }, clock) {
    const action = ending ?? player.action;
    if (action !== this.#action) this.#begin(action, clock.tick);
    const age = clock.tick - this.#changedAt;
    this.move = sheet.moves[player.action];
    this.facing = player.front ? 1 : -1;
    this.#place(player, rival, ending ? age : 0, ending === "knockedOut", clock);

    const ahead = (centreX(rival.box) - this.x) * this.facing;
    const { body, ribbon } = this.costume;
    const moment = ending
      ? playClip(endingClip(ending, body), age / ENDING_TICKS)
      : poseOf(player, this.move, { body, tick: clock.tick, rivalDistance: ahead > 0 ? ahead : STAGE_WIDTH });
    const eased = moment.strike?.force ? 1 : easeOut(progress(age + 1, 0, EASE_TICKS));
    this.pose = mixPoses(this.#from ?? moment.pose, moment.pose, eased);
    this.face = moment.face;
    this.strike = moment.strike;
    this.skeleton = { ...solve(this.pose), sway: 0.06 * Math.sin(clock.tick * 0.08) };

    this.#ribbon?.follow(this.placeOf(this.skeleton[ribbon.bone], ribbon.from), this.facing, FLOOR, clock);
    this.rising = ending ? 0 : Math.max(0, -player.vy);
    this.#leaveBlurs(!ending && player.state !== "DOWN" && Math.abs(player.vx) >= BLUR_SPEED, clock.tick);
  }

  drawShadow(context) {
    const x = this.x + this.facing * this.pose.hip[0];
    const size = 1 - 0.5 * progress(FLOOR - this.y, 0, 300);
    context.globalAlpha = size;
    context.drawImage(shadowOf(this.colour), x - 66 * size, FLOOR - 11 * size, 132 * size, 22 * size);
    context.globalAlpha = 1;
  }

  draw(context, tick) {
    for (const blur of this.#blurs) {
      const colour = fade(this.colour, 0.3 * (1 - progress(tick - blur.tick, 0, BLUR_TICKS)));
      inSpaceOf(context, blur, () => paintBlur(context, blur.skeleton, colour));
    }
    if (this.#action === ULTIMATE) glow(context, this.x, this.y - 100, 130, this.colour);
    const { aura } = this.costume.look;
    if (aura && this.#action !== "knockedOut") this.drawAura(context, aura, 1, tick);
    this.#ribbon?.draw(context);
    inSpaceOf(context, this, () => {
      const flash = 1 - progress(tick - this.#struckAt, 0, FLASH_TICKS);
      context.translate(flash * 4 * Math.cos(tick * 2.5), 0);
      paintFigure(context, this.costume, this.skeleton, { face: this.face });
      if (flash > 0) {
        context.globalAlpha = 0.45 * flash;
        paintFlash(context, this.costume, this.skeleton);
      }
    });
    if (this.strike) inSpaceOf(context, this, () => this.#drawStrike(context));
  }

  drawAura(context, colour, strength, tick) {
    inSpaceOf(context, this, () => drawAura(context, this.skeleton, colour, strength, tick));
  }

  #drawStrike(context) {
    const { limb, charge, force } = this.strike;
    const bones = this.skeleton[limb];
    if (force > 0 && !this.move.projectile) drawSlash(context, bones, this.strike, this.colour);
    if (charge > 0 && (this.move.projectile || this.move.cost)) {
      drawCharge(context, bones[2].at, charge, this.#action === ULTIMATE ? 46 : 20, this.colour);
    }
  }

  #begin(action, tick) {
    // A finished somersault must not unwind.
    this.#from = this.pose && { ...this.pose, spin: this.pose.spin - 360 * Math.round(this.pose.spin / 360) };
    this.#action = action;
    this.#changedAt = tick;
  }

  /** The frames stop with the round, so from then on the fighter falls, or flies back, by itself. */
  #place({ box }, rival, ticksOver, knockedOut, { ticks }) {
    const gap = centreX(rival.box) - centreX(box);
    const level = Math.abs(rival.box[3] - box[3]) < CLINCH;
    const giveWay = level ? Math.sign(gap) * clamp((CLINCH - Math.abs(gap)) / 3, 0, 18) : 0;
    this.#giveWay = approach(this.#giveWay, giveWay, 0.25, ticks);
    const flight = knockedOut ? easeOut(progress(ticksOver, 0, 40)) : 0;
    const landing = clamp(centreX(box) - this.facing * 120, 70, STAGE_WIDTH - 70);
    this.x = centreX(box) - this.#giveWay + (landing - centreX(box)) * flight;
    this.y = Math.min(FLOOR, box[3] + ticksOver * (0.25 * ticksOver - (knockedOut ? 7 : 0)));
  }

  /** Where a point of a bone is on the stage. */
  placeOf({ at, angle }, point) {
    const { torso, spin } = this.skeleton;
    const { x, y } = new DOMMatrix()
      .scale(this.size)
      .translate(...torso.at)
      .rotate((spin * 180) / Math.PI)
      .translate(at[0] - torso.at[0], at[1] - torso.at[1])
      .rotate((angle * 180) / Math.PI)
      .transformPoint(new DOMPoint(...point));
    return [this.x + this.facing * x, this.y - y];
  }

  #leaveBlurs(rushing, tick) {
    this.#blurs = this.#blurs.filter((blur) => tick - blur.tick < BLUR_TICKS);
    if (rushing && !this.#blurs.some((blur) => tick - blur.tick < BLUR_TICKS / 2)) {
      this.#blurs.push({ x: this.x, y: this.y, facing: this.facing, size: this.size, skeleton: this.skeleton, tick });
    }
  }
}

function inSpaceOf(context, { x, y, facing, size }, draw) {
  context.save();
  context.translate(x, y);
  context.scale(facing * size, -size);
  draw();
  context.restore();
}
