// A martial artist in a plain suit, for every character that brings no look of its own.

import { darker, WHITE } from "../../paint.js";
import { STANCE, TRIUMPH } from "../poses.js";
import { facesWith } from "./faces.js";

const dress = ({ cloth, trim, skin, hair, team }) => ({
  ribbon: { bone: "head", from: [-12, 28], colour: team, links: 5, width: 7 },
  torso: [
    [
      "M-17 0C-17 14-20 24-23 36C-27 50-24 61-14 65L-6 69H8L15 64C25 60 28 49 25 38C22 27 18 16 19 0Z",
      cloth,
      ["M-4 72L12 34L18 72Z", skin],
      ["M-6 70L16 20M18 66L12 36", WHITE, 4.5],
      ["M-14 26L-2 16", darker(cloth), 1.4],
    ],
  ],
  belt: [
    ["M-18 6H20L24-17L8-14L2-18L-23-16Z", cloth],
    ["M-19 11H20L21 2L17 2L25-20L19-21L13-1L9-22L3-21L8 2H-20Z", trim],
  ],
  head: [
    [
      "M-10 10C-15 22-10 36 3 36C14 36 19 30 19 23L19 20L22 15L19 13L18 5L11 0L0 2Z",
      skin,
      ["M-2 20C-8 22-8 13-2 12", darker(skin), 1.3],
    ],
    ["M20 31L25 40L14 40L13 48L3 43L-5 49L-9 41L-19 41L-16 31L-19 20L-11 9L-7 21L1 22L3 30Z", hair],
    ["M-16 25L20 26.5V32L-16 31Z", team],
  ],
  faces: facesWith(hair),
  arm: [
    [
      [
        "M-11 0C-11 11 2 14 12 13L38 11C44 5 44-5 38-11L12-13C2-14-11-11-11 0Z",
        cloth,
        ["M18 5L32 2", darker(cloth), 1.3],
      ],
    ],
    [
      ["M6 8L34 6V-6L6-9Z", skin],
      ["M-7 0C-7 9 0 12 15 12L17-14C0-13-7-9-7 0Z", cloth],
    ],
    [
      [
        "M-3 7L6 10L16 9C20 5 20-5 16-9L5-10L-3-7Z",
        skin,
        ["M-4 12H11V-12H-4Z", trim],
        ["M13 3H20M13-3H20", darker(skin), 1],
      ],
    ],
  ],
  leg: [
    [
      [
        "M-9 0C-9 13 4 16 20 16L53 12C61 6 61-6 53-12L20-17C4-17-9-12-9 0Z",
        cloth,
        ["M18 6Q30 2 42 6", darker(cloth), 1.4],
      ],
    ],
    [
      ["M26 8L49 6V-6L26-8Z", skin],
      ["M-9 0C-9 10 2 13 12 13L36 13L38-15L12-14C2-14-9-10-9 0Z", cloth, ["M10-5L30-7", darker(cloth), 1.4]],
    ],
    [["M-7 5L6 5C12-1 21-2 26-6L26-10H-10Z", skin, ["M3 7L9-11", trim, 6]]],
  ],
});

export const karateka = { dress, size: 1, stance: STANCE, triumph: TRIUMPH, strikes: {} };
