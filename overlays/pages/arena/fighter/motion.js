// Chooses the pose for one moment of an action. Pure: the same moment always gives the same pose.

import { clamp, easeInOut, easeOut, progress } from "../../common/maths.js";
import { centreX, FLOOR, isAttack, THROW } from "../../common/rules.js";
import { AIRBORNE, CLIPS, STANCE, standing } from "./poses.js";
import { mixPoses, reachFor, roots } from "./skeleton.js";
import { STRIKES, SUBSTITUTES } from "./strikes.js";

const SNAP_FRAMES = 3;
const SHOT_HOLD_FRAMES = 16;
const RECOVERY_FRAMES = 18;
const JUMP_SPEED = 22;
const LIFT_OFF = 50;
const LOWEST_PUNCH = 75;

export function playClip({ keys, face = "calm" }, share) {
  const position = clamp(share) * (keys.length - 1);
  const index = Math.floor(position);
  return { pose: mixPoses(keys[index], keys[index + 1] ?? keys[index], easeInOut(position - index)), face };
}

/** The move's attack box in the own space of a figure that is drawn at `size`. */
export function attackZone({ attack: [left, right, top, bottom], body }, size) {
  const [centre, feet] = [centreX(body), body[3]];
  const [near, far, low, high] = [left - centre, right - centre, feet - bottom, feet - top].map((each) => each / size);
  return { near, far, low, high };
}

function chooseStrike(action, move, zone, body) {
  const strike = body.strikes[action] ?? STRIKES[action] ?? STRIKES.STAND_A;
  const usesArm = strike.limb.endsWith("Hand");
  const place = action.startsWith("AIR") ? "air" : "ground";
  if (move.projectile) return usesArm ? strike : SUBSTITUTES.shot[place];
  if (move.type === THROW && !action.startsWith("THROW")) return SUBSTITUTES.grab[place];
  return usesArm && zone.high < LOWEST_PUNCH ? SUBSTITUTES.low[place] : strike;
}

/** The point in the box to hit: the rival if it stands there, and otherwise the far edge. */
function aim({ limb, blow }, zone, rivalDistance) {
  const preferred = blow[limb][1] + (limb.endsWith("Hand") ? roots(blow).neck[1] : 0);
  const inset = Math.min(14, (zone.high - zone.low) / 2);
  const x = clamp(rivalDistance, (zone.near + zone.far) / 2, zone.far - 2);
  return [x, clamp(preferred, zone.low + inset, zone.high - inset)];
}

/** A shot may start anywhere, even behind the fighter, so the hand only takes its height. */
function castAt({ limb, blow }, zone) {
  const height = clamp((zone.low + zone.high) / 2 - roots(blow).neck[1], -60, 20);
  return { ...blow, [limb]: [blow[limb][0], height] };
}

function playStrike(action, move, elapsed, { body, rivalDistance }) {
  const zone = attackZone(move, body.size);
  const strike = chooseStrike(action, move, zone, body);
  const { limb, windup } = strike;
  const rest = strike.rest === STANCE ? body.stance : strike.rest;
  const target = aim(strike, zone, rivalDistance / body.size);
  const blow = move.projectile ? castAt(strike, zone) : reachFor(strike.blow, limb, target);
  const snap = Math.max(move.startup - SNAP_FRAMES, move.startup / 2);
  const release = move.startup + (move.projectile ? SHOT_HOLD_FRAMES : move.active + 1);
  const recovered = Math.max(release + 1, Math.min(release + RECOVERY_FRAMES, move.length));

  const wound = mixPoses(rest, windup, easeOut(progress(elapsed, 0, snap)));
  const thrown = mixPoses(wound, blow, progress(elapsed, snap, move.startup) ** 2);
  const recovery = easeInOut(progress(elapsed, release, recovered));
  return {
    pose: mixPoses(thrown, rest, recovery),
    face: recovery < 0.5 ? "fierce" : "calm",
    strike: {
      limb,
      zone,
      charge: elapsed < move.startup ? elapsed / move.startup : 0,
      force: elapsed < move.startup ? 0 : 1 - progress(elapsed, release - 1, release + 4),
    },
  };
}

/** Some moves of the ground leave it. Then the feet hang, unless they kick. */
function dangle({ pose, ...moment }, share) {
  const idle = ["leadFoot", "rearFoot"].filter((foot) => foot !== moment.strike?.limb);
  const hanging = (foot) => [foot, AIRBORNE[foot].map((part, axis) => part + pose.hip[axis] - AIRBORNE.hip[axis])];
  const aloft = { ...pose, ...Object.fromEntries(idle.map(hanging)) };
  return { ...moment, pose: mixPoses(pose, aloft, share) };
}

function playAction(player, move, setting) {
  const elapsed = move.length - player.remaining;
  if (isAttack(move)) return playStrike(player.action, move, elapsed, setting);
  const clip = CLIPS[player.action] ?? standing(setting.body);
  if (clip.loop) return playClip(clip, (setting.tick / clip.loop) % 1);
  return playClip(clip, clip.flight ? progress(player.vy, -JUMP_SPEED, JUMP_SPEED) : elapsed / move.length);
}

/**
 * The `pose` and `face` of a frame's player, and for an attack its `strike`.
 * `setting` has the figure's `body`, the `rivalDistance`, and the `tick` that drives the loops.
 */
export function poseOf(player, move, setting) {
  const moment = playAction(player, move, setting);
  const aloft = progress(FLOOR - player.box[3], 0, LIFT_OFF);
  // A fighter who was knocked high starts to rise before it has come down.
  if (player.action === "RISE") return { ...moment, pose: mixPoses(moment.pose, AIRBORNE, aloft) };
  return player.state === "STAND" || player.state === "CROUCH" ? dangle(moment, aloft) : moment;
}
