// What sits on top of any head. Each differs in outline, since that is what shows on a phone.

import { GOLD, INK, WHITE } from "../../paint.js";
import { circle } from "./circle.js";

const LEAF = "#4fd05a";
const WOOD = "#e0b070";

export const HATS = {
  antlers: () => [
    ["M8 36L12 54L4 66L9 69L16 60L22 78L28 76L23 58L38 66L41 61L19 49L15 35Z", WOOD],
    ["M-2 36L-8 52L-2 66L-7 69L-13 58L-22 78L-28 75L-20 56L-38 62L-40 56L-15 47L-9 34Z", WOOD],
  ],
  antennae: ({ trim, hair }) => [
    ["M8 36L22 64L25 62L13 35ZM-6 36L-19 63L-16 65L-1 37Z", trim],
    [circle(25, 68, 9) + circle(-19, 69, 9), hair],
  ],
  bow: ({ cloth, hair }) => [
    ["M2 48L-26 72Q-38 52-28 32ZM2 48L32 72Q42 52 32 34Z", hair, ["M-6 48L-22 54M10 48L26 54", INK, 1.5]],
    [circle(2, 48, 8), cloth],
  ],
  bunny: ({ cloth }) => [
    ["M8 36C0 58 10 82 22 82C32 74 26 52 17 35Z", WHITE, ["M14 44L20 72", cloth, 6]],
    ["M-9 35C-24 52-24 78-14 82C-2 78 3 56 0 37Z", WHITE, ["M-6 44L-13 72", cloth, 6]],
  ],
  chef: ({ cloth }) => [
    [
      "M-13 34L-15 52C-36 54-30 78-12 73C-6 85 14 85 19 73C38 77 41 54 21 52L20 35Z",
      WHITE,
      ["M-16 38H24", cloth, 8],
      ["M-5 48L-7 62M11 48L13 62", INK, 1.2],
    ],
  ],
  cone: () => [
    ["M-12 39L0 81H8L19 39Z", "#ff7a1a", ["M-14 53H22M-14 68H22", WHITE, 7]],
    ["M-22 33V41H29V33Z", "#ff7a1a"],
  ],
  duck: () => [
    ["M24 68L40 63L24 58Z", "#ff7a1a"],
    [
      "M-26 60L-10 54L4 55C-2 78 30 80 27 60L22 54C32 42 20 35 2 35C-16 35-24 44-26 60Z",
      GOLD,
      [circle(18, 66, 2.4), INK],
      ["M-10 47Q2 38 11 48", INK, 1.4],
    ],
  ],
  feathers: ({ cloth, trim, hair }) => [
    ["M0 38C-20 36-40 46-44 62C-24 66-6 56 0 38Z", trim],
    ["M4 38C24 38 40 50 42 66C22 68 8 56 4 38Z", hair],
    ["M2 38C-14 54-12 72 0 83C14 72 16 54 2 38Z", cloth, ["M2 40L0 74", WHITE, 2]],
    [circle(2, 39, 6), GOLD],
  ],
  flower: ({ hair }) => [
    ...[circle(4, 72, 10), circle(-10, 62, 10), circle(18, 62, 10), circle(-5, 46, 10), circle(13, 46, 10)].map(
      (petal) => [petal, hair],
    ),
    [circle(4, 58, 8), GOLD],
  ],
  mohawk: ({ trim, hair }) => [
    [
      "M18 33L38 56L19 50L24 76L7 57L-2 81L-9 56L-29 71L-21 48L-44 50L-26 34L-42 22L-15 24Q-4 42 18 33Z",
      hair,
      ["M-19 24Q-6 48 21 36", trim, 7],
    ],
  ],
  mushroom: ({ hair }) => [
    [
      "M-32 34C-34 80 40 80 38 36Q4 30-32 34Z",
      hair,
      [circle(-16, 47, 7) + circle(5, 60, 7) + circle(22, 45, 6), WHITE],
    ],
  ],
  pompom: ({ cloth, trim, hair }) => [
    ["M-18 32C-20 70 24 70 23 33Z", trim, ["M-20 50H26", cloth, 6], ["M-20 35H26", WHITE, 9]],
    [circle(2, 69, 11), hair],
  ],
  propeller: ({ cloth, trim, hair }) => [
    ["M0 50V68H4V50Z", WHITE],
    ["M2 68C-34 84-42 60 2 68C38 54 46 80 2 68Z", hair],
    ["M-17 33C-18 60 20 62 22 39L40 36L38 32Z", trim, ["M-5 30L0 58H6L11 30Z", cloth]],
  ],
  sprout: () => [
    ["M0 36V58H5V36Z", LEAF],
    ["M2 55C-8 76-26 76-36 68C-28 52-12 48 2 55ZM3 56C8 78 28 84 40 78C36 58 18 50 3 56Z", LEAF],
  ],
  teacup: ({ hair }) => [
    ["M-14 62C-40 70-38 40-10 44L-12 50C-28 48-28 60-14 56Z", WHITE],
    ["M-18 68H26C26 48 18 38 4 38C-10 38-18 48-18 68Z", WHITE, ["M-20 57H28", hair, 9]],
    ["M-26 42H34Q24 32 4 33Q-16 32-26 42Z", hair],
  ],
  topper: ({ hair }) => [
    ["M-12 38L-16 78H23L19 38Z", "#3d3852", ["M-16 47H24", hair, 10]],
    ["M-27 41Q3 36 34 42L32 34Q3 29-25 33Z", "#3d3852"],
  ],
  umbrella: ({ cloth, hair }) => [
    ["M1 35V83H5V35Z", WOOD],
    [
      "M-38 52C-32 86 38 86 44 52Q30 60 17 52Q3 60-11 52Q-24 60-38 52Z",
      hair,
      ["M3 80Q-12 70-11 50H17Q18 70 3 80Z", cloth],
    ],
  ],
  unicorn: ({ hair }) => [["M4 40L40 80L20 31Z", WHITE, ["M6 47L24 40M14 57L29 52M24 66L34 63", hair, 4.5]]],
};
