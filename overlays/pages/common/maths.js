export const TURN = 2 * Math.PI;
export const FPS = 60;

export const radians = (degrees) => (degrees * Math.PI) / 180;
export const clamp = (value, low = 0, high = 1) => Math.min(Math.max(value, low), high);
export const lerp = (from, to, share) => from + (to - from) * share;

/** How far `value` has come from `start` to `end`, from 0 to 1. */
export const progress = (value, start, end) => (end > start ? clamp((value - start) / (end - start)) : 1);

export const easeOut = (share) => 1 - (1 - share) ** 3;
export const easeInOut = (share) => share * share * (3 - 2 * share);

/** Closes `rate` of the gap with each tick, at any frame rate. */
export const approach = (value, target, rate, ticks) => lerp(target, value, (1 - rate) ** ticks);

/** A number in [0, 1) that looks random but is always the same for the same seeds. */
export function noise(seed, salt = 0) {
  const wave = Math.sin(seed * 127.1 + salt * 311.7 + 1) * 43758.5453;
  return wave - Math.floor(wave);
}
