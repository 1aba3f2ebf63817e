// What is put on last, over any body and gear: a print, a hat, a mask, prizes and the belt.

import { darker, GOLD, INK, WHITE } from "../../paint.js";
import { circle } from "./circle.js";
import { HATS } from "./hats.js";
import { MASKS } from "./masks.js";
import { PATTERNS } from "./patterns.js";

const AMBER = "#e59a1c";
const MEDAL = [
  ["M-4 66L8 42H14L22 64L16 65L11 50L3 67Z", "#ff3352"],
  [circle(11, 38, 8), GOLD, [circle(11, 38, 4), AMBER]],
];
const BOOT = [["M-13 14H9L11 4C22 4 32 1 33-5V-11H-15Z", GOLD, ["M-16-9H34M-14 10H11", AMBER, 4]]];
const EPAULETTE = [
  ["M-16 0C-16 18 0 20 16 16L12 0L16-16C0-20-16-18-16 0Z", GOLD, ["M4 11H18M4 4H18M4-4H18M4-11H18", AMBER, 2.4]],
];
const HALO = [[`${circle(0, 26, 42)}M-35 26a35 35 0 1 1 70 0a35 35 0 1 1-70 0Z`, GOLD]];
const BELT = [
  ["M-27 14H29V-12H-27Z", darker("#8c2238"), ["M-28 12H30M-28-10H30", GOLD, 2], [circle(-20, 1, 5), GOLD]],
  [
    "M12 24L22 18L34 16L38-1L34-18L22-20L12-26L2-20L-10-18L-14-1L-10 16L2 18Z",
    GOLD,
    [circle(12, -1, 15), AMBER],
    [circle(12, -1, 15), INK, 1.2],
    ["M12 10L22-1L12-12L2-1Z", WHITE],
  ],
];

export function withTrimmings(look, dress, palette) {
  const [path, width] = PATTERNS[look.pattern] ?? [];
  const printed = (parts) =>
    parts.map(([shape, colour, ...marks]) =>
      path && colour === palette.cloth
        ? [shape, colour, [path, palette.trim, width], ...marks]
        : [shape, colour, ...marks],
    );
  const prize = (name, parts) => (look.prizes?.includes(name) ? parts : []);
  const [upper, forearm, hand] = dress.arm;
  const [thigh, shin, foot] = dress.leg;
  return {
    ...dress,
    head: [
      ...prize("halo", HALO),
      ...printed(dress.head),
      ...(MASKS[look.mask]?.(palette) ?? []),
      ...(HATS[look.hat]?.(palette) ?? []),
    ],
    torso: [...printed(dress.torso), ...prize("medal", MEDAL)],
    belt: [...printed(dress.belt), ...(look.belt ? BELT : [])],
    arm: [[...printed(upper), ...prize("epaulettes", EPAULETTE)], printed(forearm), hand],
    leg: [printed(thigh), printed(shin), [...foot, ...prize("boots", BOOT)]],
  };
}
