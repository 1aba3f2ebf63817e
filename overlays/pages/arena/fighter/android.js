// The agent's costume: a slim android in white armour, with a finned helmet and a long scarf. Data only.
//
// A bone wears a list of parts. A part is [outline, colour, ...marks], and a mark is [path, colour] to fill or
// [path, colour, width] to stroke, clipped to the part. Paths have y up. The torso starts at the hip, the head at
// the neck, a foot at the ankle; other bones run along x from their joint.

import { COLOURS, INK, WHITE } from "../paint.js";

const ARMOUR = "#eef5ff";
const STEEL = "#8fa6dc";
const SUIT = "#2f55c4";
const VISOR = "#101a4a";
const LIGHT = COLOURS.agent;

export const ANDROID = {
  ribbon: { from: [-10, 3], colour: LIGHT, links: 9, width: 13 },
  torso: [
    ["M-15 0C-11 12-13 22-19 34L19 34C13 22 13 10 16 0Z", SUIT, ["M-4 11L15 12M-4 18L15 20", VISOR, 1.2]],
    [
      "M-15 25C-24 36-28 52-22 61C-12 68 10 68 21 61C30 54 29 40 21 31L8 22Z",
      ARMOUR,
      ["M-30 44L-8 36L8 27L30 40V15H-30Z", STEEL],
      ["M11 54L20 46L11 35L1 46Z", VISOR],
      ["M11 51L17 46L11 39L4.5 46Z", LIGHT],
    ],
  ],
  belt: [
    [
      "M-17 9L17 9L20-1L9-17L-3-17L-20-2Z",
      ARMOUR,
      ["M-22 10H22V2L6-2L-22 2Z", VISOR],
      ["M2 8H12L11 0L7-3L3 0Z", LIGHT],
    ],
  ],
  head: [
    ["M10 35L-4 47L-36 54L-18 39L-34 35L-12 24Z", LIGHT],
    [
      "M-13 10C-20 22-14 38 2 39C14 39 22 31 22 21L21 10L14 0L3 1Z",
      ARMOUR,
      ["M0 29L24 26V12L14 9L4 15Z", VISOR],
      ["M-11 19a6 6 0 1 0 12 0a6 6 0 1 0-12 0", STEEL],
      ["M-8 19a3 3 0 1 0 6 0a3 3 0 1 0-6 0", LIGHT],
      ["M4 14L7 2", INK, 1],
    ],
    ["M-16-3C-20 6-14 11-8 9C0 4 10 2 17 4C20-2 15-8 6-10C-4-10-11-8-16-3Z", LIGHT, ["M-13 3Q2-6 15-2", SUIT, 1.2]],
  ],
  faces: {
    calm: [["M6 23L22 21V17L9 17.5Z", LIGHT]],
    fierce: [["M4 26L22 20V15L9 16Z", WHITE]],
    hurt: [["M9 23L17 15M17 23L9 15", "#ff7ab8", 2.4]],
  },
  arm: [
    [
      ["M0 9C12 11 26 9 37 7C44 4 44-4 37-7C26-9 12-10 0-9Z", SUIT],
      ["M-13 0C-13 14 4 18 20 11L17 0L20-11C4-16-13-13-13 0Z", ARMOUR, ["M13 16L10 0L13-16", LIGHT, 3.5]],
    ],
    [["M1 0C1 8 8 11 16 11L34 9V-9L14-11L-7-12Z", ARMOUR, ["M12 1H27", LIGHT, 3], ["M30 12V-12H36V12Z", VISOR]]],
    [["M-1 8L7 11L17 10C21 6 21-6 17-10L5-11L-1-7Z", LIGHT, ["M13 4H21M13-3H21M4 4L11 5V11", VISOR, 1.2]]],
  ],
  leg: [
    [
      [
        "M-9 0C-9 12 4 16 18 15C32 14 44 11 52 8C58 4 58-4 52-8C38-13 20-16 6-14C-4-13-9-8-9 0Z",
        SUIT,
        ["M6 18L12 2L36 0L46 14Z", ARMOUR],
        ["M6-7L42-5", LIGHT, 1.8],
      ],
    ],
    [
      ["M2 8C16 11 34 8 49 9V-9C36-8 28-15 16-14C8-13 3-10 2-6Z", ARMOUR, ["M20 0H38", LIGHT, 3]],
      ["M-11 8L0 14L13 10L11 0L0-3L-7 0Z", STEEL],
    ],
    [["M-10 5L8 6C13 1 23 0 28-5L29-10H-13Z", ARMOUR, ["M15 4L12-10H32V4Z", LIGHT], ["M-15-9H32", VISOR, 4]]],
  ],
};
