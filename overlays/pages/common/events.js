// Reads what happened from two frames, which need not be neighbours: a slow page skips some.

import { clamp } from "./maths.js";
import { centreX, centreY, FLOOR, ULTIMATE } from "./rules.js";

function findTouch(before, now, attacker) {
  const defender = 1 - attacker;
  const target = now.players[defender];
  if (now.players[attacker].last_hit_frame <= before.frame) return null;
  const damage = before.players[defender].hp - target.hp;
  const guarded = target.action.includes("GUARD");
  if (damage <= 0 && !guarded) return null; // a failed throw, or a one-point attack

  const { attack, box } = before.players[attacker];
  const distance = (shot) => Math.abs(centreX(shot.box) - centreX(target.box));
  const shots = before.projectiles.filter(({ owner }) => owner === attacker).sort((a, b) => distance(a) - distance(b));
  const source = attack?.damage > 0 ? attack : shots[0];
  const direction = centreX(box) <= centreX(target.box) ? 1 : -1;
  const y = clamp(centreY((source ?? target).box), target.box[2] + 20, target.box[3] - 20);
  const x = centreX(target.box) - direction * 14;
  const kind = guarded ? "guard" : target.action === "THROW_SUFFER" ? "throw" : "hit";
  return { kind, player: attacker, x, y, direction, damage };
}

function findLanding(before, now, player) {
  const { box, state } = now.players[player];
  const landed = box[3] >= FLOOR && before.players[player].box[3] < FLOOR;
  return landed ? { kind: state === "DOWN" ? "fall" : "landing", player, x: centreX(box), y: FLOOR } : null;
}

function findShot(before, now, player) {
  const lastFired = ({ frame, projectiles }) =>
    Math.max(...projectiles.filter(({ owner }) => owner === player).map(({ age }) => frame - age));
  return lastFired(now) > lastFired(before) ? { kind: "shot", player } : null;
}

function findUltimate(before, now, player) {
  const began = now.players[player].action === ULTIMATE && before.players[player].action !== ULTIMATE;
  return began ? { kind: "ultimate", player } : null;
}

/** Each event has a `kind` (hit, throw, guard, landing, fall, shot or ultimate) and the `player` who caused it. */
export function eventsBetween(before, now) {
  const finders = [findTouch, findLanding, findShot, findUltimate];
  return finders.flatMap((find) => [0, 1].map((player) => find(before, now, player))).filter(Boolean);
}
