// Turns a pose into joints. A fighter's own space has its origin on the floor under its body,
// x forwards and y upwards, in the stage's units.

import { clamp, lerp, progress, radians } from "../../common/maths.js";

const ARM = { upper: 36, lower: 34, tip: 18, bend: -1 };
const LEG = { upper: 50, lower: 48, tip: 16, bend: 1 };

const GIVE = 0.12; // how much a limb may stretch
const SWAY = 26; // how far the body may draw back
const SPINE = 62;
const ANKLE = 10;

const add = ([x, y], [dx, dy]) => [x + dx, y + dy];
const turn = ([x, y], angle) => [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];

/** Where each limb joins the body, and where the neck is. `twist` brings the rear side forwards. */
export function roots({ hip, lean, twist }) {
  const onTorso = (x, y) => add(hip, turn([x, y], -radians(lean)));
  return {
    neck: onTorso(0, SPINE),
    leadHand: onTorso(lerp(15, -8, twist), 52),
    rearHand: onTorso(lerp(-15, 14, twist), 51),
    leadFoot: onTorso(lerp(7, -5, twist), -3),
    rearFoot: onTorso(lerp(-7, 6, twist), -3),
  };
}

/** Two bones from `root` towards `goal`. They stretch a little for a goal out of reach, then fall short. */
function solveLimb(root, goal, limb) {
  const [dx, dy] = [goal[0] - root[0], goal[1] - root[1]];
  const length = limb.upper + limb.lower;
  const distance = clamp(Math.hypot(dx, dy), 8, length * (1 + GIVE));
  const stretch = Math.max(1, distance / length);
  const [upper, lower] = [limb.upper * stretch, limb.lower * stretch];
  const heading = Math.atan2(dy, dx);
  const opening = Math.acos(clamp((upper ** 2 + distance ** 2 - lower ** 2) / (2 * upper * distance), -1, 1));
  const upperAngle = heading + limb.bend * opening;
  const middle = add(root, turn([upper, 0], upperAngle));
  const end = add(root, turn([distance, 0], heading));
  const lowerAngle = Math.atan2(end[1] - middle[1], end[0] - middle[0]);
  return [
    { at: root, angle: upperAngle, stretch },
    { at: middle, angle: lowerAngle, stretch },
    { at: end, angle: lowerAngle, stretch: 1 },
  ];
}

/** A foot lies flat on the floor, and points along the shin once it is lifted. */
function solveLeg(root, goal) {
  const [thigh, shin, foot] = solveLimb(root, goal, LEG);
  const pointed = shin.angle + radians(50);
  const angle = Math.atan2(Math.sin(pointed), Math.cos(pointed)) * progress(foot.at[1], ANKLE, ANKLE + 14);
  return [thigh, shin, { ...foot, angle }];
}

/** Each bone as `{at, angle, stretch}`. An arm or a leg is three of them. */
export function solve(pose) {
  const from = roots(pose);
  return {
    spin: -radians(pose.spin),
    torso: { at: pose.hip, angle: -radians(pose.lean), stretch: 1 },
    head: { at: from.neck, angle: -radians(pose.lean * 0.35 + pose.nod), stretch: 1 },
    leadHand: solveLimb(from.leadHand, add(from.neck, pose.leadHand), ARM),
    rearHand: solveLimb(from.rearHand, add(from.neck, pose.rearHand), ARM),
    leadFoot: solveLeg(from.leadFoot, pose.leadFoot),
    rearFoot: solveLeg(from.rearFoot, pose.rearFoot),
  };
}

/** The pose with the tip of `limb` on `target`. The body lunges, or draws back, to leave the limb straight. */
export function reachFor(pose, limb, target) {
  const isArm = limb.endsWith("Hand");
  const { upper, lower, tip } = isArm ? ARM : LEG;
  const from = roots(pose);
  const [dx, dy] = [target[0] - from[limb][0], target[1] - from[limb][1]];
  const distance = Math.hypot(dx, dy) || 1;
  const along = (length) => [(dx * length) / distance, (dy * length) / distance];
  const shortfall = distance - tip - (upper + lower);
  const lunge =
    shortfall > 0 ? along(Math.max(0, shortfall - (upper + lower) * GIVE)) : [Math.max(shortfall, -SWAY), 0];
  const joint = add(target, along(-tip));
  const neck = add(from.neck, lunge);
  const follow = (foot) => add(foot, [lunge[0] * 0.6, Math.max(0, lunge[1])]);
  return {
    ...pose,
    hip: add(pose.hip, lunge),
    leadFoot: add(follow(pose.leadFoot), [lunge[0] * 0.4, 0]),
    rearFoot: follow(pose.rearFoot),
    [limb]: isArm ? [joint[0] - neck[0], joint[1] - neck[1]] : [joint[0], Math.max(joint[1], ANKLE)],
  };
}

export function mixPoses(from, to, share) {
  const mix = (a, b) => (Array.isArray(a) ? [lerp(a[0], b[0], share), lerp(a[1], b[1], share)] : lerp(a, b, share));
  return Object.fromEntries(Object.keys(from).map((key) => [key, mix(from[key], to[key])]));
}
