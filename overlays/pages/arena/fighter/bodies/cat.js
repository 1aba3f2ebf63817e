// A small street fighter in a cat-eared hood, with a tail and big trainers. She waits low, with her guard down.

import { darker, INK, WHITE } from "../../paint.js";
import { CROUCH, STANCE, TRIUMPH } from "../poses.js";
import { CROSS, JAB, SNAP_KICK, strike, UPPERCUT } from "../strikes.js";
import { facesWith } from "./faces.js";

const dress = ({ cloth, trim, skin, hair, team }) => ({
  ribbon: { bone: "torso", from: [-16, -2], colour: team, links: 8, width: 9 },
  torso: [
    ["M-13 0L-13 20H14L15 0Z", skin],
    [
      "M-20 13C-26 30-27 52-17 63L13 64C25 56 28 32 22 13Z",
      cloth,
      ["M-30 10H30V20H-30Z", trim],
      ["M-28 52L-8 46L-28 41M-28 36L-11 31L-28 26", trim],
      ["M10 60L9 42M18 58L19 44", team, 2.6],
    ],
  ],
  belt: [["M-17 7L17 7L20-3L10-16L-6-16L-20-3Z", trim, ["M-22 5H22", team, 5]]],
  head: [
    ["M6 38L23 60L26 30Z", cloth, ["M13 39L21 51L23 35Z", hair]],
    ["M-20 30L-20 62L3 42Z", cloth, ["M-16 37L-16 53L-4 42Z", hair]],
    [
      "M-18 2C-30 16-24 44 2 45C18 45 28 36 27 24L20 0L4-6Z",
      cloth,
      ["M-28 30L-12 26L-28 21M-28 16L-14 13L-26 7", trim],
    ],
    [
      "M-1 10C-4 22 0 35 11 35C18 35 21 29 21 22L20.5 19L23 15L20.5 13L19 6L13 2L5 3Z",
      skin,
      ["M2 14L8 13M3 10L8 11", INK, 1],
    ],
    ["M-3 16L-2 32C6 41 22 39 29 27L20 28L18 24L12 28L7 24L4 26Z", hair],
  ],
  faces: facesWith("#1d9a55"),
  arm: [
    [
      [
        "M-11 0C-11 11 2 13 12 12L37 10C44 5 44-5 37-10L12-12C2-13-11-11-11 0Z",
        cloth,
        ["M12 13L16 0L20 13M24 12L28 1L32 12", trim],
      ],
    ],
    [["M-7 0C-7 9 2 12 12 12C22 12 28 10 34 7V-7C28-11 22-13 12-13C2-12-7-9-7 0Z", cloth, ["M28 14V-14H36V14Z", trim]]],
    [
      ["M14 9L29 7L17 3L30-1L17-3L27-9L13-9Z", WHITE],
      ["M-2 7C3 14 15 13 18 7C21 2 21-3 18-8C14-13 3-13-2-7Z", team, ["M12 3H20M12-3H20", INK, 1.1]],
    ],
  ],
  leg: [
    [
      ["M10 11L51 8C57 4 57-4 51-8L10-11Z", skin, ["M40 12V-12H60V12Z", trim]],
      ["M-9 0C-9 12 4 16 24 15L25-15C4-16-9-12-9 0Z", trim, ["M23 16L24-16", cloth, 4]],
    ],
    [["M-6 0C-6 6 2 8 8 8L49 6V-6C36-7 26-12 14-11C2-9-6-6-6 0Z", trim, ["M10 12V-12M21 12V-12M32 12V-12", hair, 4.5]]],
    [
      [
        "M-12 11L8 12L12 4C22 4 31 1 32-5V-10H-15Z",
        cloth,
        ["M-16-8H34", WHITE, 6],
        ["M-14 10H10", team, 6],
        ["M12 3L9-2M18 3L16-2", darker(cloth), 1.5],
      ],
    ],
  ],
});

const SWAY = { hip: [-16, 48], lean: 34, nod: -16 };

/** A blow that comes out of a duck, as her counters do. */
const counter = ([limb, windup, blow], changes) =>
  strike(STANCE, [limb, { ...CROUCH, ...windup, ...SWAY }, blow], changes);

export const cat = {
  dress,
  size: 0.9,
  stance: {
    ...STANCE,
    hip: [-10, 76],
    lean: 30,
    nod: -16,
    leadHand: [34, -50],
    rearHand: [6, -40],
    leadFoot: [40, 10],
    rearFoot: [-48, 10],
  },
  triumph: {
    ...TRIUMPH,
    lean: 4,
    nod: 6,
    leadHand: [44, 16],
    rearHand: [-16, -50],
    leadFoot: [4, 10],
    rearFoot: [-48, 56],
  },
  strikes: {
    STAND_FA: counter(JAB, { hip: [2, 56], lean: 40, nod: -20 }),
    STAND_D_DF_FA: counter(CROSS, { hip: [6, 54], lean: 44, nod: -20, rearFoot: [-76, 10] }),
    STAND_D_DF_FB: counter(UPPERCUT, { hip: [6, 70], lean: 16 }),
    STAND_D_DB_BA: strike(STANCE, SNAP_KICK, { hip: [6, 96], lean: -46, nod: 30, rearFoot: [-4, 10] }),
    STAND_D_DF_FC: counter(UPPERCUT, { hip: [10, 100], lean: 8, leadHand: [-64, -24], leadFoot: [36, 56] }),
  },
};
