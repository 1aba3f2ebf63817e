// The poses of everything but attacks. Data only.
//
// `hip` and the ankles are measured from the floor under the body, the wrists from the neck: x forwards, y up.
// `lean`, `nod` and `spin` are degrees forwards. `twist` runs from 0 to 1 as the rear shoulder comes through.

export const STANCE = {
  hip: [-4, 93],
  lean: 9,
  nod: 2,
  spin: 0,
  twist: 0,
  leadHand: [50, -12],
  rearHand: [8, -30],
  leadFoot: [34, 10],
  rearFoot: [-54, 10],
};
export const CROUCH = { ...STANCE, hip: [-14, 54], lean: 24, nod: -4, leadFoot: [28, 10], rearFoot: [-38, 10] };
export const AIRBORNE = { ...STANCE, hip: [-4, 98], leadFoot: [22, 44], rearFoot: [-28, 24] };

const BLOCK = { lean: -3, nod: 16, twist: 0.5, leadHand: [44, 8], rearHand: [36, -8] };
const BRACE = { ...BLOCK, lean: -14, nod: 24, leadHand: [40, 10], rearHand: [32, -4] };
const REEL = { lean: -28, nod: -22, leadHand: [52, -26], rearHand: [-30, -48] };

const BREATH = { ...STANCE, hip: [-3, 88], lean: 12, leadHand: [52, -16], rearHand: [11, -32] };
const STEP = { ...STANCE, hip: [0, 90], lean: 14 };
const SPRINT = { ...STANCE, hip: [4, 76], lean: 44, nod: -12, leadHand: [26, -36], rearHand: [-62, -8] };
const LEAP = { ...AIRBORNE, lean: 0, nod: -10, leadHand: [48, 10], leadFoot: [20, 40], rearFoot: [-14, 0] };
const TUCK = { ...AIRBORNE, hip: [-8, 104], lean: 28, leadFoot: [20, 70], rearFoot: [-12, 58] };
const DROP = { ...AIRBORNE, nod: 12, leadHand: [60, -4], rearHand: [-44, -14], leadFoot: [22, 16] };
const TOPPLE = { ...AIRBORNE, ...REEL, hip: [0, 78], lean: -58, leadFoot: [70, 62], rearFoot: [40, 26] };
const FLAT = {
  ...STANCE,
  hip: [10, 20],
  lean: -84,
  nod: -48,
  leadHand: [62, 12],
  rearHand: [78, -12],
  leadFoot: [78, 10],
  rearFoot: [100, 14],
};
const SIT = { ...FLAT, hip: [-4, 22], lean: -24, nod: 22, rearHand: [-26, -62], leadFoot: [44, 10] };
const KNEEL = { ...CROUCH, hip: [-12, 55], lean: 40, nod: 12, leadHand: [14, -66], rearFoot: [-64, 14] };
export const TRIUMPH = {
  ...STANCE,
  hip: [0, 101],
  lean: -5,
  nod: -12,
  leadHand: [46, 48],
  rearHand: [-8, -58],
  leadFoot: [26, 10],
  rearFoot: [-28, 10],
};

const guard = (base) => ({ keys: [{ ...base, ...BLOCK, lean: base.lean - 8 }] });
const guarded = (base) => ({ face: "fierce", keys: [{ ...base, ...BRACE }, guard(base).keys[0]] });
const hurt = (base, blow) => ({ face: "hurt", keys: [{ ...base, ...blow }, { ...base, ...blow, nod: 14 }, base] });

/**
 * Each action eases through its `keys`, evenly spaced over the action's length, or over `loop` frames
 * again and again, or with `flight` from the fastest rise to the fastest fall.
 */
export const CLIPS = {
  NEUTRAL: { keys: [STANCE] },
  FORWARD_WALK: {
    loop: 24,
    keys: [
      { ...STEP, leadFoot: [46, 10], rearFoot: [-44, 10] },
      { ...STEP, hip: [0, 96], leadFoot: [18, 10], rearFoot: [-24, 24] },
      { ...STEP, leadFoot: [-6, 10], rearFoot: [14, 10], twist: 0.3 },
      { ...STEP, hip: [0, 96], leadFoot: [20, 28], rearFoot: [-16, 10] },
      { ...STEP, leadFoot: [46, 10], rearFoot: [-44, 10] },
    ],
  },
  DASH: {
    keys: [
      { ...SPRINT, leadFoot: [38, 30], rearFoot: [-78, 14] },
      { ...SPRINT, leadFoot: [50, 10], rearFoot: [-62, 34] },
      STANCE,
    ],
  },
  BACK_STEP: {
    keys: [
      { ...STANCE, hip: [-14, 104], lean: -10, nod: 14, leadFoot: [50, 26], rearFoot: [-26, 36] },
      { ...STANCE, hip: [-14, 78], lean: 22, leadFoot: [48, 10], rearFoot: [-52, 10] },
      STANCE,
    ],
  },
  CROUCH: { loop: 52, keys: [CROUCH, { ...CROUCH, hip: [-14, 50], lean: 27 }, CROUCH] },
  JUMP: { keys: [LEAP] },
  FOR_JUMP: { keys: [{ ...LEAP, lean: 22, rearFoot: [-50, 10] }] },
  BACK_JUMP: { keys: [{ ...LEAP, lean: -18, leadFoot: [44, 34], rearFoot: [12, 2] }] },
  AIR: { flight: true, keys: [LEAP, TUCK, DROP] },
  LANDING: { keys: [{ ...CROUCH, lean: 34, leadHand: [40, -44], rearHand: [-40, -34] }, BREATH] },
  STAND_GUARD: guard(STANCE),
  CROUCH_GUARD: guard(CROUCH),
  AIR_GUARD: guard(TUCK),
  STAND_GUARD_RECOV: guarded({ ...STANCE, hip: [-14, 85] }),
  CROUCH_GUARD_RECOV: guarded(CROUCH),
  AIR_GUARD_RECOV: guarded(TUCK),
  STAND_RECOV: hurt(STANCE, { ...REEL, hip: [-8, 92], leadFoot: [36, 18] }),
  CROUCH_RECOV: hurt(CROUCH, { ...REEL, lean: -16 }),
  AIR_RECOV: hurt(AIRBORNE, { ...REEL, lean: -40, leadFoot: [50, 46], rearFoot: [10, 18] }),
  CHANGE_DOWN: { face: "hurt", keys: [{ ...AIRBORNE, ...REEL }, TOPPLE] },
  DOWN: { face: "hurt", keys: [TOPPLE, FLAT, { ...FLAT, hip: [10, 24], leadFoot: [84, 36] }, FLAT, FLAT] },
  RISE: { keys: [FLAT, SIT, KNEEL, STANCE] },
  THROW_HIT: {
    face: "fierce",
    keys: [
      { ...STANCE, lean: 20, twist: 0.6, leadHand: [56, -10], rearHand: [54, -20] },
      { ...STANCE, hip: [0, 98], lean: -22, nod: -16, leadHand: [50, 46], rearHand: [-50, 44] },
      STANCE,
    ],
  },
  THROW_SUFFER: {
    face: "hurt",
    keys: [
      { ...AIRBORNE, ...REEL },
      { ...AIRBORNE, ...REEL, spin: -150 },
      { ...TUCK, spin: -300 },
      { ...DROP, spin: -360 },
    ],
  },
};

/** After the round, which the game does not play out. */
const ENDINGS = {
  knockedOut: CLIPS.DOWN,
  lost: { face: "hurt", keys: [STANCE, KNEEL, { ...KNEEL, nod: 30 }] },
  drew: { keys: [STANCE, { ...TRIUMPH, nod: 8, leadHand: [22, -72], rearHand: [-18, -72] }] },
};

/** The same pose, a little lower, as between two breaths. */
const exhaled = (pose) => ({ ...pose, hip: [pose.hip[0] + 1, pose.hip[1] - 4], lean: pose.lean + 3 });

export const standing = ({ stance }) => ({ loop: 52, keys: [stance, exhaled(stance), stance] });

/** `ending` is won, knockedOut, lost or drew. */
export const endingClip = (ending, { stance, triumph }) =>
  ENDINGS[ending] ?? { face: "fierce", keys: [stance, CROUCH, triumph, exhaled(triumph)] };
