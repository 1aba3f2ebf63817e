// What is worn over a body, or instead of its clothes. The corner's colour stays on the hands.

import { darker, INK } from "../../paint.js";

const CHEST = "M-17 0L-19 22C-30 36-31 56-20 66H16C32 58 33 38 20 22L18 0Z";
const UPPER = "M-10 0C-10 12 4 13 16 12L38 9C45 4 45-4 38-9L16-12C4-13-10-12-10 0Z";
const FOREARM = "M-6 0C-6 9 4 12 14 11L35 8V-8L14-11C4-12-6-9-6 0Z";
const THIGH = "M-9 0C-9 13 4 17 20 16L52 10C59 5 59-5 52-10L20-16C4-17-9-13-9 0Z";
const SHIN = "M-7 0C-7 9 4 11 14 11L49 8V-8L16-13C4-13-7-9-7 0Z";
const CLAWS = "M12 10L32 8L17 3L34-1L17-3L29-10L12-9Z";
const FIST = "M-3 8L6 12L18 11C23 6 23-6 18-11L5-12L-3-8Z";
const BANDS = "M6 14L12 0L6-14M18 14L24 0L18-14M30 14L36 0L30-14";

const handOf = (team) => [FIST, team, ["M13 4H23M13-3H23", INK, 1.2]];

function armour({ cloth, trim, hair, team }, edge, spikes = {}) {
  const spiked = (part) => (spikes[part] ? [[spikes[part], edge]] : []);
  const pauldron = "M-17 0C-17 20 4 25 22 17L17 0L22-17C4-25-17-20-17 0Z";
  return {
    torso: [
      [
        CHEST,
        cloth,
        ["M-22 22L6 16L22 22M-20 12L6 7L20 12", INK, 1.6],
        ["M-24 62L8 52L26 62M-26 32L8 23L28 32", edge, 3],
        ["M9 50L18 40L9 28L0 40Z", hair],
      ],
    ],
    belt: [
      ["M-19 4H20L28-24L12-20L-8-20L-28-24Z", cloth, ["M-28-23L-8-19H12L28-23", edge, 4]],
      ["M-2 4H16L17-40L8-50L-2-40Z", hair],
      ["M-20 9H21V-1H-20Z", trim, ["M2 10H14V-2H2Z", team]],
    ],
    arm: [
      [
        [UPPER, darker(cloth)],
        ...spiked("shoulder"),
        [pauldron, cloth, ["M22 19L16 0L22-19", edge, 6], ["M6 22L2 0L6-22", INK, 1.4]],
      ],
      [...spiked("forearm"), [FOREARM, cloth, ["M32 12V-12", edge, 5]]],
      [handOf(team)],
    ],
    leg: [
      [[THIGH, cloth, [BANDS, INK, 1.4]]],
      [[SHIN, cloth, ["M14 2H46", edge, 2]], ...spiked("knee"), ["M-11 4L-2 15L12 10L11-3L-4-6Z", edge]],
      [["M-11 7L9 7L16 1L33-8V-10H-13Z", cloth, ["M15 4L12-10", edge, 3]]],
    ],
  };
}

export const OUTFITS = {
  fur: ({ trim, hair }, { torso, belt, leg }) => ({
    torso: [
      ...torso,
      [
        "M22 68L4 80L-14 82L-34 76L-30 70L-46 62L-36 56L-44 42L-30 44L-26 30L-16 44L-6 38L0 50L12 44L16 54L30 52Z",
        trim,
      ],
    ],
    belt: [["M-22 4H23L29-24L18-18L12-32L2-20L-8-32L-14-18L-29-26Z", hair], ...belt],
    leg: [leg[0], leg[1], [["M-11 8H11L20-10H-13Z", "#3b3040", ["M9 0L11-10", INK, 2]]]],
  }),
  scales: ({ cloth, trim, skin, team }) => ({
    torso: [
      [
        CHEST,
        cloth,
        ["M2 68C-4 44 6 22 2 0H34V68Z", skin],
        ["M0 56H34M0 46H34M2 36H34M3 26H34M3 16H34M2 7H34", trim, 1.4],
      ],
    ],
    belt: [["M-19 7H20L21-4L6-20L-20-6Z", trim, ["M-22 4H22", team, 5]]],
    arm: [
      [[UPPER, cloth, [BANDS, trim, 3]]],
      [
        ["M2-8L-12-24L14-14L12-24L28-8Z", skin],
        [FOREARM, cloth, [BANDS, trim, 3]],
      ],
      [[CLAWS, skin], handOf(team)],
    ],
    leg: [
      [[THIGH, cloth, [BANDS, trim, 4]]],
      [[SHIN, cloth, [BANDS, trim, 4]]],
      [["M-9 6H8L16-1L34-10H-16Z", cloth, ["M18 2L15-10H36Z", skin]]],
    ],
  }),
  robe: ({ cloth, trim, skin, hair, team }) => ({
    torso: [
      [
        CHEST,
        cloth,
        ["M-2 66L8 14L24 66Z", INK],
        ["M12 60V26M3 52Q12 46 21 52M5 43Q12 38 19 43M7 34Q12 31 17 34", skin, 2.4],
      ],
    ],
    belt: [
      [
        "M-18 8H19C28-20 36-44 34-76L22-58L14-84L2-60L-12-86L-20-58L-42-78L-38-52L-58-58C-36-36-26-16-18 8Z",
        cloth,
        ["M-6-4L-18-52M8-4L4-54", hair, 2.4],
        ["M-20 5H22", team, 5],
      ],
    ],
    arm: [
      [[UPPER, cloth]],
      [
        ["M10 3H36V-3H10Z", skin],
        ["M-7 0C-7 9 4 11 24 12L20 0L28-12L18-14L22-34L10-20L4-30L-2-10Z", cloth],
      ],
      [
        [CLAWS, skin],
        ["M-2 6L14 9V-9L-2-6Z", skin, ["M0 9V-9", team, 6]],
      ],
    ],
    leg: [
      [[THIGH, hair]],
      [["M-7 0C-7 10 10 12 30 8L52 2L32-3L44-12L16-12C4-13-7-9-7 0Z", hair]],
      [["M-4 6Q8 4 20-6Q4-2-14-8Q-2-2-4 6Z", trim]],
    ],
  }),
  plate: (palette) => armour(palette, palette.skin),
  spikes: (palette) =>
    armour(palette, palette.trim, {
      shoulder: "M-12 10L-38 6L-14-2L-34-24L-8-14L-10-40L6-19L16-36L18-14Z",
      forearm: "M0-6L-14-24L12-10L10-24L26-8Z",
      knee: "M-8 6L-12 30L8 10Z",
    }),
};
