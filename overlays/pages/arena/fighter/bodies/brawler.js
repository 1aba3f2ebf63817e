// A broad, bearded wrestler in baggy trousers and heavy gloves. He stands with his arms open.

import { darker, GOLD, INK, WHITE } from "../../paint.js";
import { AIRBORNE, STANCE, TRIUMPH } from "../poses.js";
import { LUNGE, STOMP, strike } from "../strikes.js";

const WRAP = "#fff0dc";
const SASH = "#33204a";

const dress = ({ cloth, trim, skin, hair, team }) => ({
  ribbon: { bone: "head", from: [-13, 27], colour: team, links: 4, width: 7 },
  torso: [
    [
      "M-19 0C-19 14-24 24-29 36C-34 50-30 62-18 66L-8 73H9L18 65C30 62 35 50 31 39C27 28 22 16 21 0Z",
      skin,
      ["M-6 42C0 35 9 35 13 42C17 36 26 36 31 41M13 42L12 56M13 34V10M4 27H22M5 18H20", darker(skin), 1.4],
      ["M-40 76H-9C-2 58-3 30-6 0H-40Z", trim],
      ["M-9 76C-2 58-3 30-6 0", team, 4],
      ["M17 68C27 56 29 34 22 0H40V68Z", trim],
      ["M17 68C27 56 29 34 22 0", team, 3],
    ],
  ],
  belt: [
    ["M-22 11C-8 8 10 8 23 11L24-3C10-7-10-7-23-3Z", SASH],
    ["M0 3a10 9.5 0 1 0 20 0a10 9.5 0 1 0-20 0", GOLD, ["M10 8L15 3L10-2L5 3Z", trim]],
  ],
  head: [
    ["M16 33L21 50L9 44L7 58L-3 46L-12 56L-14 41L-26 44L-18 30L-24 23L-10 18Z", hair],
    [
      "M-11 9C-17 20-13 37 3 38C14 38 20 32 20 25L20 21L24 15L20 13L20 5L12-1L0 1Z",
      skin,
      ["M-18 24L24 27V34L-18 31Z", team],
      ["M-4 20C-10 23-10 13-4 12", darker(skin), 1.4],
    ],
    ["M-2 20L2 19L5 12L13 13L22 12L24 2L18-9L12-6L7-9L-4 2Z", darker(hair)],
  ],
  faces: {
    calm: [
      ["M8 22.5L17 21V17.5L10 18Z", WHITE],
      ["M15 21V18.5", INK, 3],
      ["M6 25L19 21.5", INK, 2.6],
      ["M13 7H20", WRAP, 1.6],
    ],
    fierce: [
      ["M8 23L17 20V17L9 17.5Z", WHITE],
      ["M15.5 20V18", INK, 2.2],
      ["M6 26L19 20", INK, 2.8],
      ["M11 9L22 9.5L21 0L13 1Z", INK],
      ["M12 8H21", WHITE, 2.2],
    ],
    hurt: [
      ["M8 23L16 20L9 17", INK, 2.2],
      ["M12 8L21 9L20 2L12 3Z", WHITE],
    ],
  },
  arm: [
    [
      [
        "M-13 0C-13 12 0 17 11 13C20 16 31 13 38 8C45 4 45-5 38-9C30-13 20-15 11-13C0-17-13-12-13 0Z",
        skin,
        ["M11 13Q16 4 12-5", darker(skin), 1.3],
        ["M20 16V-16M25 16V-16", SASH, 2.4],
      ],
    ],
    [
      [
        "M-6 0C-6 9 4 13 13 12L34 9V-9L13-12C4-13-6-9-6 0Z",
        skin,
        ["M14 14L12-14H36V14Z", WRAP],
        ["M19 12L16-12", darker(skin), 0.8],
      ],
    ],
    [
      ["M-3 9C2 17 16 17 21 10C26 3 25-8 19-13C12-17 1-15-3-9Z", team, ["M3 6C8 3 14 6 14 14", darker(hair), 1.5]],
      ["M-9 12H-1V-12H-9Z", GOLD],
    ],
  ],
  leg: [
    [
      [
        "M-10 0C-10 14 4 19 20 19C34 19 46 17 54 12C63 6 63-6 54-13C40-19 20-20 6-17C-5-15-10-9-10 0Z",
        cloth,
        ["M14 8Q28 3 40 8M26-9Q38-6 48-9", darker(cloth), 1.5],
      ],
    ],
    [
      ["M22 10L49 8V-8L22-11Z", WRAP, ["M36 10L33-10M43 10L40-10", darker(skin), 0.8]],
      [
        "M-10 0C-9 12 4 16 16 16C26 16 31 13 30 7L28 0L31-9C29-17 16-18 6-16C-4-14-10-8-10 0Z",
        cloth,
        ["M12 6L28 4M14-8L29-5", darker(cloth), 1.5],
      ],
    ],
    [["M-11 6L9 7C14 2 25 3 29-3L30-10H-14Z", trim, ["M-16-9H32", WRAP, 5]]],
  ],
});

const BARGE = [
  "leadHand",
  { lean: -8, leadHand: [10, -40], rearHand: [-40, -30] },
  { lean: 46, nod: 10, leadHand: [40, -26], rearHand: [-50, -24] },
];

export const brawler = {
  dress,
  size: 1.08,
  stance: { ...STANCE, hip: [-6, 86], lean: 16, leadHand: [58, -2], rearHand: [30, -40], leadFoot: [40, 10] },
  triumph: { ...TRIUMPH, leadHand: [52, 34], rearHand: [-52, 34], leadFoot: [36, 10], rearFoot: [-38, 10] },
  strikes: {
    STAND_D_DB_BA: strike(STANCE, BARGE, LUNGE),
    AIR_D_DF_FA: strike(AIRBORNE, STOMP, { lean: 6, rearFoot: [-10, 30] }),
    AIR_D_DF_FB: strike(AIRBORNE, STOMP, { lean: -4, leadHand: [50, 44], rearHand: [-50, 44], rearFoot: [4, 6] }),
  },
};
