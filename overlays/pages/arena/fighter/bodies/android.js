// A slim android in armour, with a finned helmet and a long scarf. It leans into the fight.

import { INK, WHITE } from "../../paint.js";
import { AIRBORNE, STANCE, TRIUMPH } from "../poses.js";
import { CROSS, HAMMER, JAB, LUNGE, STOMP, strike } from "../strikes.js";

const dress = ({ cloth, trim, skin, hair, team }) => ({
  ribbon: { bone: "head", from: [-10, 3], colour: team, links: 9, width: 13 },
  torso: [
    ["M-15 0C-11 12-13 22-19 34L19 34C13 22 13 10 16 0Z", trim, ["M-4 11L15 12M-4 18L15 20", hair, 1.2]],
    [
      "M-15 25C-24 36-28 52-22 61C-12 68 10 68 21 61C30 54 29 40 21 31L8 22Z",
      cloth,
      ["M-30 44L-8 36L8 27L30 40V15H-30Z", skin],
      ["M11 54L20 46L11 35L1 46Z", hair],
      ["M11 51L17 46L11 39L4.5 46Z", team],
    ],
  ],
  belt: [
    ["M-17 9L17 9L20-1L9-17L-3-17L-20-2Z", cloth, ["M-22 10H22V2L6-2L-22 2Z", hair], ["M2 8H12L11 0L7-3L3 0Z", team]],
  ],
  head: [
    ["M10 35L-4 47L-36 54L-18 39L-34 35L-12 24Z", team],
    [
      "M-13 10C-20 22-14 38 2 39C14 39 22 31 22 21L21 10L14 0L3 1Z",
      cloth,
      ["M0 29L24 26V12L14 9L4 15Z", hair],
      ["M-11 19a6 6 0 1 0 12 0a6 6 0 1 0-12 0", skin],
      ["M-8 19a3 3 0 1 0 6 0a3 3 0 1 0-6 0", team],
      ["M4 14L7 2", INK, 1],
    ],
    ["M-16-3C-20 6-14 11-8 9C0 4 10 2 17 4C20-2 15-8 6-10C-4-10-11-8-16-3Z", team, ["M-13 3Q2-6 15-2", trim, 1.2]],
  ],
  faces: {
    calm: [["M6 23L22 21V17L9 17.5Z", team]],
    fierce: [["M4 26L22 20V15L9 16Z", WHITE]],
    hurt: [["M9 23L17 15M17 23L9 15", "#ff7ab8", 2.4]],
  },
  arm: [
    [
      ["M0 9C12 11 26 9 37 7C44 4 44-4 37-7C26-9 12-10 0-9Z", trim],
      ["M-13 0C-13 14 4 18 20 11L17 0L20-11C4-16-13-13-13 0Z", cloth, ["M13 16L10 0L13-16", team, 3.5]],
    ],
    [["M1 0C1 8 8 11 16 11L34 9V-9L14-11L-7-12Z", cloth, ["M12 1H27", team, 3], ["M30 12V-12H36V12Z", hair]]],
    [["M-1 8L7 11L17 10C21 6 21-6 17-10L5-11L-1-7Z", team, ["M13 4H21M13-3H21M4 4L11 5V11", hair, 1.2]]],
  ],
  leg: [
    [
      [
        "M-9 0C-9 12 4 16 18 15C32 14 44 11 52 8C58 4 58-4 52-8C38-13 20-16 6-14C-4-13-9-8-9 0Z",
        trim,
        ["M6 18L12 2L36 0L46 14Z", cloth],
        ["M6-7L42-5", team, 1.8],
      ],
    ],
    [
      ["M2 8C16 11 34 8 49 9V-9C36-8 28-15 16-14C8-13 3-10 2-6Z", cloth, ["M20 0H38", team, 3]],
      ["M-11 8L0 14L13 10L11 0L0-3L-7 0Z", skin],
    ],
    [["M-10 5L8 6C13 1 23 0 28-5L29-10H-13Z", cloth, ["M15 4L12-10H32V4Z", team], ["M-15-9H32", hair, 4]]],
  ],
});

const DASH = { hip: [14, 74], lean: 44, nod: -14, leadFoot: [52, 10], rearFoot: [-84, 22] };

export const android = {
  dress,
  size: 1,
  stance: { ...STANCE, hip: [0, 88], lean: 19, nod: -4, leadHand: [44, -8], rearHand: [16, -22] },
  triumph: TRIUMPH,
  strikes: {
    STAND_D_DF_FA: strike(STANCE, JAB, { ...LUNGE, lean: 32, rearHand: [-58, -16] }),
    STAND_D_DF_FB: strike(STANCE, CROSS, DASH),
    STAND_D_DB_BA: strike(STANCE, HAMMER, LUNGE),
    AIR_D_DF_FA: strike(AIRBORNE, STOMP, { lean: -30 }),
    STAND_D_DF_FC: strike(STANCE, CROSS, { ...DASH, lean: 62, nod: -30, leadHand: [-70, -10], leadFoot: [-20, 40] }),
  },
};
