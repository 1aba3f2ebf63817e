// A witch in a wide hat and a long coat, whose hair streams behind her. She stands upright, out of reach.

import { darker, INK, WHITE } from "../../paint.js";
import { CROUCH, STANCE, TRIUMPH } from "../poses.js";
import { FLING, PALMS, strike } from "../strikes.js";
import { facesWith } from "./faces.js";

const BODICE = "#2b1d4f";

const dress = ({ cloth, trim, skin, hair, team }) => ({
  ribbon: { bone: "head", from: [-12, 18], colour: hair, links: 7, width: 20 },
  torso: [
    [
      "M-13 0C-9 12-10 22-15 36C-19 48-19 58-13 63L11 63C18 58 23 48 19 39C13 28 10 14 14 0Z",
      cloth,
      ["M4 64L20 44L12 22L14 0H5L3 30Z", BODICE],
      ["M3 62L3 30L5 0", trim, 2],
    ],
    ["M-12 68L10 67L22 50L9 46L-2 52L-12 40L-27 46Z", team, ["M-27 46L-12 40L-2 52L9 46L22 50", WHITE, 3]],
  ],
  belt: [
    [
      "M-14 8L10 8L6-14L-8-46L-22-58L-34-46L-50-48C-34-30-22-12-14 8Z",
      cloth,
      ["M10 8L6-14L-8-46L-22-58L-34-46L-50-48", trim, 6],
      ["M-8-4L-22-42", darker(cloth), 1.5],
    ],
    ["M-14 11L14 11L16 2L-16 2Z", team, ["M5 12H12V1H5Z", trim]],
  ],
  head: [
    ["M-2 34C-22 34-24 14-20 2L-23-10L-10-5L-2 6Z", hair],
    ["M-9 12C-14 24-8 35 4 35C14 35 19 29 19 22L18.5 19L21.5 14.5L18.5 13L17 6L11 2L2 4Z", skin],
    ["M-13 31L20 33L19 26L12 28L5 25L2 6L-3-4L-8 6L-14 12Z", hair],
    [
      "M-16 33L-12 51L-20 62L-40 58L-25 73L-6 69L6 55L18 35Z",
      cloth,
      ["M-20 33L22 35L18 45L-18 44Z", team],
      ["M3 45H11V36H3Z", trim],
    ],
    ["M-40 25C-20 40 20 42 45 33C24 26-14 24-40 25Z", cloth, ["M-40 25C-14 24 24 26 45 33", trim, 2.6]],
  ],
  faces: facesWith(darker(cloth)),
  arm: [
    [["M-9 0C-9 9 2 11 10 8L37 6C42 3 42-3 37-6L10-8C2-11-9-9-9 0Z", cloth]],
    [["M-5 0C-5 5 0 7 6 7L31 12L34-22C22-16 12-9 2-7C-3-6-5-4-5 0Z", cloth, ["M31 14L34-24", trim, 7]]],
    [["M-2 4L6 6L9 11L12 10L11 5L21 3L20-3L10-6L-2-4Z", skin, ["M13 0H21", INK, 0.8]]],
  ],
  leg: [
    [["M-8 0C-8 10 4 13 16 12L51 7C57 4 57-4 51-7L16-12C4-13-8-10-8 0Z", hair]],
    [
      ["M-5 0C-5 6 2 8 8 8L49 5V-6C36-6 26-11 14-10C2-9-5-6-5 0Z", darker(cloth)],
      ["M-9 11L9 9L10-11L-2-11Z", cloth, ["M9 10L10-12", trim, 4]],
    ],
    [["M-7 5L6 5C11 0 20-3 27-2L32 3L30-7L22-10H4L-2-6L-3-10H-9Z", darker(cloth), ["M6 5L9-4", trim, 2.4]]],
  ],
});

const SUMMON = [
  "rearHand",
  { lean: -16, nod: -18, leadHand: [30, 52], rearHand: [-26, 54] },
  { lean: 20, twist: 1, leadHand: [-56, 10], rearHand: [80, -8] },
];

export const witch = {
  dress,
  size: 1,
  castsStars: true,
  stance: {
    ...STANCE,
    hip: [-6, 100],
    lean: -3,
    leadHand: [58, -18],
    rearHand: [-30, -44],
    leadFoot: [24, 10],
    rearFoot: [-30, 10],
  },
  triumph: { ...TRIUMPH, nod: 4, leadHand: [44, 22], rearHand: [-16, -50], leadFoot: [12, 10], rearFoot: [-12, 10] },
  strikes: {
    STAND_FA: strike(STANCE, FLING, { hip: [-2, 98], lean: 6, rearFoot: [-36, 10] }),
    STAND_FB: strike(STANCE, PALMS, { hip: [0, 94], lean: 10 }),
    CROUCH_FB: strike(CROUCH, PALMS),
    STAND_D_DF_FC: strike(STANCE, SUMMON, { hip: [4, 86], leadFoot: [48, 10] }),
  },
};
