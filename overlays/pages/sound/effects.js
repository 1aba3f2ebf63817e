// The sound of each thing that happens. Each is `(output, time, event)`.

import { clamp, lerp } from "../common/maths.js";
import { hiss, tone } from "./voices.js";

const HEAVIEST_DAMAGE = 40;
const BELL = [
  // each partial's ratio to the lowest, and its share of the loudness
  [1, 1],
  [2.02, 0.6],
  [2.76, 0.45],
  [4.1, 0.25],
  [5.43, 0.15],
];

export function thud(output, time, weight) {
  const [seconds, level] = [lerp(0.12, 0.45, weight), lerp(0.3, 0.6, weight)];
  // A triangle has overtones, which is all that a phone's speaker can play of it.
  tone(output, time, { wave: "triangle", hz: lerp(260, 150, weight), to: lerp(90, 38, weight), seconds, level });
  hiss(output, time, { hz: lerp(2600, 1300, weight), to: lerp(1100, 220, weight), seconds, level: 1.8 * level });
}

function ring(output, time) {
  for (const [ratio, share] of BELL)
    tone(output, time, { hz: 880 * ratio, seconds: 1.8 / ratio ** 0.5, level: 0.13 * share });
}

function ringThrice(output, time) {
  for (const delay of [0, 0.22, 0.44]) ring(output, time + delay);
}

export const EFFECTS = {
  hit: (output, time, { damage }) => thud(output, time, clamp(damage / HEAVIEST_DAMAGE) ** 0.6),
  guard(output, time) {
    for (const hz of [1250, 1870])
      tone(output, time, { wave: "triangle", hz, to: 0.9 * hz, seconds: 0.11, level: 0.14 });
    hiss(output, time, { filter: "highpass", hz: 3800, seconds: 0.05, level: 0.2 });
  },
  throw(output, time) {
    thud(output, time, 0.2);
    hiss(output, time, { hz: 300, to: 2400, sharpness: 2, attack: 0.14, seconds: 0.4, level: 0.9 });
    thud(output, time + 0.24, 0.8);
  },
  shot(output, time) {
    tone(output, time, { wave: "sawtooth", hz: 1100, to: 170, brightness: 2600, seconds: 0.35, level: 0.2 });
    hiss(output, time, { hz: 3200, to: 600, sharpness: 2, seconds: 0.4, level: 0.4 });
  },
  landing: (output, time) => hiss(output, time, { hz: 420, to: 160, seconds: 0.09, level: 0.45 }),
  fall(output, time) {
    tone(output, time, { wave: "triangle", hz: 110, to: 40, seconds: 0.3, level: 0.35 });
    hiss(output, time, { hz: 500, to: 120, seconds: 0.28, level: 0.9 });
  },
  ultimate(output, time) {
    thud(output, time, 1);
    for (const hz of [110, 165, 221]) {
      tone(output, time, {
        wave: "sawtooth",
        hz,
        to: 6 * hz,
        brightness: 3000,
        attack: 0.5,
        seconds: 1.3,
        level: 0.12,
      });
    }
    hiss(output, time, { hz: 500, to: 7000, attack: 0.55, seconds: 1.2, level: 0.35 });
  },
  count: (output, time) =>
    tone(output, time, { wave: "square", hz: 660, brightness: 2000, seconds: 0.25, level: 0.14 }),
  bell: ring,
  timeUp: ringThrice,
  knockout(output, time) {
    tone(output, time, { wave: "triangle", hz: 140, to: 28, seconds: 1.6, level: 0.6 });
    hiss(output, time, { filter: "lowpass", hz: 5000, to: 90, seconds: 1.7, level: 0.6 });
    ringThrice(output, time + 0.5);
  },
};
