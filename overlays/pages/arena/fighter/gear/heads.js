// Heads that replace a body's own. Each has its `parts`, and the outline of its `eye`.

import { blend, darker, GOLD, INK, WHITE } from "../../paint.js";

const BONE = "#fff3d6";

export const HEADS = {
  bull: ({ skin, hair, trim }) => ({
    eye: "M6 27L20 22L17 18L9 19Z",
    parts: [
      ["M14 40C34 36 48 44 44 72C62 52 52 24 18 26Z", BONE, ["M36 58H64V76H36Z", trim]],
      [
        "M-16 2C-26 20-18 44 2 45C15 45 23 37 26 26L39 17C44 8 41-3 32-6L8-8Z",
        skin,
        ["M26 26C16 14 16 2 21-10H48V26Z", hair],
        ["M31 14L35 11M22 1L30-1M4 30L22 23", INK, 3],
      ],
      ["M-14 40L-6 53L0 47L8 54L11 46L21 44L14 35L8 38L2 33Z", trim],
      ["M-4 40C-24 36-40 46-32 76C-58 56-46 22-6 26Q0 33-4 40Z", BONE, ["M-56 60H-26V80H-56Z", trim]],
      ["M29-3a9 9 0 1 0 18 0a9 9 0 1 0-18 0ZM33-3a5 5 0 1 1 10 0a5 5 0 1 1-10 0Z", GOLD],
    ],
  }),
  cobra: ({ cloth, trim, skin, hair }) => ({
    eye: "M6 29L22 24L18 19L10 21Z",
    parts: [
      [
        "M-10-12C-50 2-54 46-22 60C0 68 28 60 38 40C44 18 30-2 12-12Z",
        trim,
        ["M-6-8C-40 6-42 42-18 52C0 58 24 52 31 37C35 18 24 0 10-8Z", hair],
        ["M-38 34H0M-36 20H0M-28 7H0M-28 47L0 40", skin, 2.4],
      ],
      ["M20 12L46 8L56 14L51 7L58 1L46 4L20 6Z", "#ff3d5a"],
      ["M30 20L33 4L38 21ZM39 22L43 10L45 24Z", WHITE],
      [
        "M-8-8C-14 10-14 32 0 39C14 45 34 38 47 28L46 21L16 13L38 0L34-5L14-2L12-10Z",
        cloth,
        ["M2-12L6 10L16 13L42 0V-12Z", skin],
        ["M3 32L24 25M39 28L41 27", INK, 2.6],
      ],
    ],
  }),
  hood: ({ cloth, trim, skin }) => ({
    eye: "M6 25L13 22L11 19L7 20ZM18 22L23 25L22 20L19 19Z",
    parts: [
      [
        "M-22-6C-30 12-26 32-20 44L-42 60C-14 66 20 58 37 30L29 22L30-2L8-14Z",
        cloth,
        ["M-4 4C-8 24 0 42 14 43L34 29L32-2L10-10Z", INK],
        ["M10-10L-4 4C-8 24 0 42 14 43L34 29", trim, 2],
      ],
      [
        "M1 18C0 30 8 36 16 35C24 34 28 26 26 15L22 11L22 0L9-1L8 10Z",
        skin,
        ["M3 29L15 23L12 16L5 17ZM17 23L26 29L24 16L18 16ZM16 16L13 11H18Z", INK],
        ["M12 7V-1M15.5 7V-1M19 7V-1", INK, 1.3],
      ],
    ],
  }),
  helm: ({ cloth, skin, hair }) => ({
    eye: "M2 24L27 22V19.5L4 20Z",
    parts: [
      [
        "M10 42C12 68-18 76-40 58L-32 56L-50 38L-38 40L-46 18C-30 26-20 40-6 42Z",
        hair,
        ["M0 50Q-18 64-36 42", darker(hair), 2],
      ],
      [
        "M-18-4L-17 34L5 48L27 36L30-2L14-10Z",
        cloth,
        ["M-18 33L14 30L30 33M15 44V30", skin, 4],
        ["M-3 28L30 26V16H20V-2H13V16L0 17Z", INK],
        ["M2 10V1M7 10V-1M25 10V1", INK, 1.8],
      ],
    ],
  }),
  crown: ({ cloth, trim, skin, hair }) => ({
    eye: "M3 27L13 21L10 17L5 20ZM18 21L26 27L24 19L20 17Z",
    parts: [
      ["M0 40L-34 42L-24 30L-44 22L-26 14L-40-2L-20 0L-22-12L4 0Z", hair],
      [
        "M-14 4L-15 36H26L28 14L23-2L14-11L2-4Z",
        cloth,
        ["M-2 36L-3 14L5 10L6-6L14-14L26-4L30 36Z", skin],
        ["M0 32L15 22L30 32L26 15H4ZM5 11L15 8L27 11L22-2L14-5L8-1Z", INK],
        ["M8 10L10 2L13 9ZM18 9L21 2L24 10ZM13-4L15 3L18-3Z", WHITE],
      ],
      [
        "M-17 31L-28 64L-12 48L-9 72L0 49L7 80L13 49L23 72L25 48L39 62L28 31L12 28Z",
        trim,
        ["M9 46L14 38L10 31L4 38Z", hair],
        ["M-20 36L2 34M17 34L32 36", blend(trim, INK, 0.5), 1.6],
      ],
    ],
  }),
};
