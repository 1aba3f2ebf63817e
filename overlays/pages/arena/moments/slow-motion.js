// Keeps a round's last moments, and plays them again slowly.

import { approach, clamp, lerp, progress } from "../../common/maths.js";
import { FLOOR } from "../../common/rules.js";
import { Fight } from "../fight.js";

const FRAMES_BEFORE = 34;
const FRAMES_AFTER = 28;
const SPEED = 0.35;
const LEAN = 75; // how far the view moves from the loser towards the winner
const HIGHEST = 70; // fighters who are higher than this draw the view up

const mixBoxes = (from, to, share) => from.map((edge, at) => lerp(edge, to[at], share));

/** The earlier frame, with its movement carried `share` of the way to the later. */
function between(earlier, later, share) {
  const players = earlier.players.map((player, side) => {
    const { box, action, remaining } = later.players[side];
    const goesOn = action === player.action && remaining < player.remaining;
    const left = goesOn ? lerp(player.remaining, remaining, share) : player.remaining;
    return { ...player, box: mixBoxes(player.box, box, share), remaining: left };
  });
  const frames = share * (later.frame - earlier.frame);
  const projectiles = earlier.projectiles.map((shot) => ({
    ...shot,
    box: shot.box.map((edge, at) => edge + frames * (at < 2 ? shot.vx : shot.vy)),
  }));
  return { ...earlier, players, projectiles };
}

export class SlowMotion {
  #frames = [];
  #fight;
  #tick;
  #focus;

  constructor(costumes) {
    this.#fight = new Fight(costumes);
  }

  record(frame) {
    if (frame.frame === this.#frames.at(-1)?.frame) return;
    this.#frames.push(frame);
    while (this.#frames[1]?.frame <= frame.frame - FRAMES_BEFORE) this.#frames.shift();
  }

  /** How long it plays. A page that was opened after the blow has nothing to show. */
  get ticks() {
    const frames = this.#frames.at(-1).frame - this.#frames[0].frame;
    return frames > 0 ? (frames + FRAMES_AFTER) / SPEED : 0;
  }

  /** The `fight` after `age` ticks of playing, its own `tick`, and the `focus` to look at: `{x, height}`. */
  play(sheets, winner, age) {
    const tick = this.#frames[0].frame + age * SPEED;
    const ticks = tick - (this.#tick ?? tick);
    this.#tick = tick;
    const next = this.#frames.findIndex(({ frame }) => frame > tick);
    const [earlier, later] = [this.#frames[next - 1], this.#frames[next]];
    const frame = later ? between(earlier, later, progress(tick, earlier.frame, later.frame)) : this.#frames.at(-1);
    // The winner holds the blow, and the loser flies.
    const endings = later ? undefined : [0, 1].map((side) => (side === winner ? undefined : "knockedOut"));
    this.#fight.update({ sheets, frame, endings }, { tick, ticks });

    const [ours, theirs] = [winner, 1 - winner].map((side) => this.#fight.fighters[side]);
    const x = theirs.x + clamp((ours.x - theirs.x) / 2, -LEAN, LEAN);
    const height = Math.max(0, FLOOR - theirs.y - HIGHEST);
    this.#focus = { x: approach(this.#focus?.x ?? x, x, 0.25, ticks), height };
    return { fight: this.#fight, tick, focus: this.#focus };
  }
}
