// What grows from the back, or is slung across it. Paths start at the hip, as the torso's do.

import { darker, INK, WHITE } from "../../paint.js";

const STEEL = "#dfe8f5";
const WING =
  "M-10 56L-44 112L-36 138L-58 120C-96 122-130 92-140 44Q-120 62-108 54Q-108 34-102 16Q-86 40-72 36Q-62 22-58 6Q-40 34-12 30Z";
const FAR_WING = "M4 56L34 112L24 134L46 120C76 118 96 96 102 60Q88 72 80 66Q78 52 72 40Q62 56 50 52Q30 44 8 30Z";

export const BACKS = {
  tail: ({ cloth, trim, skin }) => [
    [
      "M-8 12C-40 8-48-22-68-16C-90-8-66 30-84 58C-92 70-108 74-120 66C-104 66-96 58-96 44C-96 20-114-26-76-42C-46-52-30-20-6-16Z",
      cloth,
      ["M-30 6L-24-26M-50-10L-52-46M-70-14L-92-36M-74 6L-104 4M-74 30L-100 28", trim, 7],
      ["M-78 50L-100 48L-126 66L-100 80Z", skin],
    ],
  ],
  scythe: ({ hair, trim }) => [
    ["M14-50L20-48L-38 134L-45 132Z", hair],
    ["M-46 138C-4 152 50 140 78 96C44 120 0 124-38 114Z", STEEL, ["M78 96C44 120 0 124-38 114", trim, 7]],
  ],
  axe: ({ trim, skin }) => [
    ["M16-36L22-32L-52 112L-68 132L-60 108Z", trim],
    [
      "M-46 102Q-30 110-32 130C-8 122 2 98-4 76Q-18 90-36 84L-44 80Q-50 62-40 48C-66 48-86 70-86 98Q-70 88-54 98Z",
      skin,
      ["M-32 130C-8 122 2 98-4 76M-40 48C-66 48-86 70-86 98", WHITE, 7],
      ["M-52 102L-40 80", INK, 8],
    ],
  ],
  wings: ({ cloth, hair }) => [
    [FAR_WING, darker(hair), ["M4 56L38 116C76 118 96 96 102 60M38 116Q66 84 72 40", cloth, 6]],
    [WING, hair, ["M-10 56L-48 118C-96 122-130 92-140 44M-48 118Q-92 80-102 16M-48 118Q-62 60-58 6", cloth, 7]],
  ],
};
