// What is worn on any face. The eye and the mouth are painted over it, so the expression still shows.

import { darker, GOLD, WHITE } from "../../paint.js";
import { circle } from "./circle.js";

export const MASKS = {
  bandit: ({ trim }) => [["M-12 25L8 28L23 27L22 14L8 13L-12 18L-26 10L-22 22L-28 30Z", trim]],
  beard: ({ hair }) => [
    ["M-2 16L6 11L22 12C30-2 24-18 14-28C0-18-6 0-2 16Z", hair, ["M10-2L13-16", darker(hair), 1.4]],
  ],
  goggles: ({ trim }) => [
    ["M-13 24H6V17H-13Z", trim],
    [circle(13, 20, 10), GOLD, [circle(13, 20, 7), "#c9f3ff"]],
  ],
  moustache: ({ hair }) => [["M18 15C10 16 6 8-2 16C-2 2 12 4 18 10C24 4 38 4 37 18C30 9 25 16 18 15Z", hair]],
  nose: () => [[circle(24, 15, 6.5), "#ff3040"]],
  scarf: ({ trim }) => [["M-12 14L24 14L23 0L14-16L-2-2L-14 4Z", trim, ["M-4 8L24 2", WHITE, 2]]],
};
