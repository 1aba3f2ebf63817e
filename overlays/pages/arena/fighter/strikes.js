// The poses of attacks. Data only, in the measures of poses.js.
//
// A strike gathers into `windup`, snaps to `blow`, holds it while the attack lasts, and returns to `rest`.
// The place of its `limb` in the blow is only a preference: the character's attack box has the last word.

import { AIRBORNE, CROUCH, STANCE } from "./poses.js";

export const LUNGE = { hip: [10, 82], leadFoot: [48, 10], rearFoot: [-68, 10] };
const COIL = { lean: -6, twist: 0, leadHand: [44, -4], rearHand: [-46, -30] };
const CHAMBER = { lean: -4, leadFoot: [20, 62] };
const BALANCE = { nod: 14, leadHand: [40, -14], rearHand: [-40, -34] };
const GATHER = { lean: -10, nod: 10, leadHand: [-16, -44], rearHand: [-42, -40] };
const DIP = { lean: 34, leadHand: [30, -10], rearHand: [-16, -58] };

export const JAB = [
  "leadHand",
  { lean: 4, leadHand: [30, -14] },
  { lean: 17, leadHand: [84, -8], rearHand: [10, -18] },
];
export const CROSS = ["rearHand", COIL, { lean: 26, twist: 1, leadHand: [6, -30], rearHand: [84, -8] }];
export const HAMMER = [
  "rearHand",
  { lean: -20, leadHand: [20, 44], rearHand: [-22, 50] },
  { lean: 42, twist: 1, leadHand: [-40, -10], rearHand: [56, -52] },
];
export const UPPERCUT = ["rearHand", DIP, { lean: -4, nod: -18, twist: 1, leadHand: [-12, -48], rearHand: [40, 56] }];
const BACKFIST = [
  "leadHand",
  { lean: 22, twist: 1, leadHand: [-14, -16] },
  { lean: 6, leadHand: [80, 6], rearHand: [-74, -20] },
];
const GRAB = [
  "leadHand",
  { lean: 2, leadHand: [48, 22], rearHand: [-10, 18] },
  { lean: 28, twist: 0.5, leadHand: [70, -2], rearHand: [62, -26] },
];
export const PALMS = ["rearHand", GATHER, { lean: 22, twist: 0.8, leadHand: [62, 2], rearHand: [76, -20] }];
export const FLING = [
  "leadHand",
  { lean: -8, twist: 0.8, leadHand: [-14, 14] },
  { lean: 20, leadHand: [80, -22], rearHand: [-58, 8] },
];
export const SNAP_KICK = ["leadFoot", CHAMBER, { ...BALANCE, lean: -16, leadFoot: [96, 84] }];
const ROUNDHOUSE = [
  "rearFoot",
  { lean: 14, twist: 0.4, rearFoot: [-34, 56] },
  { ...BALANCE, lean: -44, nod: 22, twist: 1, rearHand: [-10, -56], rearFoot: [90, 160] },
];
const LOW_KICK = ["leadFoot", { leadFoot: [8, 24] }, { lean: -2, rearHand: [-24, -40], leadFoot: [96, 24] }];
const SWEEP = [
  "rearFoot",
  { lean: 40, rearFoot: [-78, 12], leadHand: [20, -60] },
  { hip: [6, 38], lean: -34, nod: 24, twist: 1, leadHand: [-30, -70], rearHand: [24, -22], rearFoot: [110, 24] },
];
export const STOMP = [
  "leadFoot",
  { lean: 24, leadFoot: [24, 78], rearFoot: [-14, 60] },
  { lean: -18, nod: 26, leadHand: [44, 20], rearHand: [-50, 14], leadFoot: [70, 20], rearFoot: [-6, 66] },
];
const FLYING_KICK = [
  "leadFoot",
  { lean: 18, leadFoot: [14, 72], rearFoot: [-20, 56] },
  { ...BALANCE, lean: -38, nod: 22, leadFoot: [104, 104], rearFoot: [4, 70] },
];

export function strike(rest, [limb, windup, blow], blowChanges = {}) {
  return { limb, rest, windup: { ...rest, ...windup }, blow: { ...rest, ...blow, ...blowChanges } };
}

export const STRIKES = {
  THROW_A: strike(STANCE, GRAB),
  THROW_B: strike(STANCE, GRAB, { ...LUNGE, hip: [6, 70], lean: 40 }),
  STAND_A: strike(STANCE, JAB, { hip: [2, 90] }),
  STAND_B: strike(STANCE, SNAP_KICK, { hip: [2, 98], rearFoot: [-18, 10] }),
  STAND_FA: strike(STANCE, CROSS, LUNGE),
  STAND_FB: strike(STANCE, ROUNDHOUSE, { hip: [12, 104], leadFoot: [4, 10] }),
  CROUCH_A: strike(CROUCH, JAB, { lean: 30 }),
  CROUCH_B: strike(CROUCH, LOW_KICK, { hip: [-2, 46], rearFoot: [-20, 10] }),
  CROUCH_FA: strike(CROUCH, UPPERCUT, { hip: [4, 84] }),
  CROUCH_FB: strike(CROUCH, SWEEP, { leadFoot: [4, 10] }),
  AIR_A: strike(AIRBORNE, JAB),
  AIR_B: strike(AIRBORNE, SNAP_KICK, { rearFoot: [-30, 44] }),
  AIR_DA: strike(AIRBORNE, HAMMER, { rearFoot: [-66, 66] }),
  AIR_DB: strike(AIRBORNE, STOMP),
  AIR_FA: strike(AIRBORNE, CROSS, { lean: 38, rearFoot: [-76, 46] }),
  AIR_FB: strike(AIRBORNE, FLYING_KICK),
  AIR_UA: strike(AIRBORNE, UPPERCUT, { rearFoot: [-16, 2] }),
  AIR_UB: strike(AIRBORNE, ROUNDHOUSE, { leadFoot: [-14, 34] }),
  STAND_D_DF_FA: strike(STANCE, FLING, { leadFoot: [40, 10] }),
  STAND_D_DF_FB: strike(STANCE, PALMS, LUNGE),
  STAND_F_D_DFA: strike(STANCE, UPPERCUT, { hip: [8, 104], leadFoot: [34, 58], rearFoot: [-10, 10] }),
  STAND_F_D_DFB: strike(STANCE, UPPERCUT, { ...LUNGE, lean: 12, leadHand: [-66, -20] }),
  STAND_D_DB_BA: strike(STANCE, BACKFIST, LUNGE),
  STAND_D_DB_BB: strike(CROUCH, LOW_KICK, { hip: [16, 30], lean: -52, nod: 34, rearFoot: [22, 10] }),
  AIR_D_DF_FA: strike(AIRBORNE, FLING),
  AIR_D_DF_FB: strike(AIRBORNE, PALMS, { leadFoot: [0, 52], rearFoot: [-62, 44] }),
  AIR_F_D_DFA: strike(AIRBORNE, UPPERCUT, { lean: 16, leadFoot: [30, 74], rearFoot: [-56, 14] }),
  AIR_F_D_DFB: strike(AIRBORNE, STOMP, { lean: -46, rearFoot: [52, 34], rearHand: [-66, -14] }),
  AIR_D_DB_BA: strike(AIRBORNE, BACKFIST, { rearFoot: [-58, 52] }),
  AIR_D_DB_BB: strike(AIRBORNE, FLYING_KICK, { lean: -68, nod: 40, rearFoot: [70, 78], leadHand: [30, 34] }),
  STAND_D_DF_FC: strike(STANCE, PALMS, { hip: [4, 68], lean: 30, leadFoot: [58, 10], rearFoot: [-76, 10] }),
};

/** For a character whose move does not suit the pose above: a shot on a kick, a throw, or a punch at the ankles. */
export const SUBSTITUTES = {
  shot: { ground: strike(STANCE, PALMS), air: strike(AIRBORNE, PALMS) },
  grab: { ground: strike(STANCE, GRAB, { ...LUNGE, lean: 34, rearHand: [70, -30] }), air: strike(AIRBORNE, GRAB) },
  low: {
    ground: strike(STANCE, LOW_KICK, { hip: [0, 74] }),
    air: strike(AIRBORNE, LOW_KICK, { lean: 20, rearFoot: [-64, 70] }),
  },
};
