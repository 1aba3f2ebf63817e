// Prints for whatever is made of cloth. Each is a path, large enough for any part, and a width if it is stroked.

import { circle } from "./circle.js";

const stepsOf = (step) => Array.from({ length: Math.ceil(140 / step) }, (_, at) => at * step - 60);
const lines = (step, line) => stepsOf(step).map(line).join("");

/** Every other row is moved along by half a step. */
const scattered = (step, shape) => lines(step, (y, row) => lines(step, (x) => shape(x + ((row % 2) * step) / 2, y)));

export const PATTERNS = {
  checks: [lines(16, (at) => `M${at}-60V80M-60 ${at}H80`), 2.6],
  dots: [scattered(16, (x, y) => circle(x, y, 4.2))],
  hoops: [lines(15, (y) => `M-60 ${y}H80`), 5],
  slashes: [lines(24, (x) => `M${x - 70}-60l140 140`), 6],
  stars: [scattered(21, (x, y) => `M${x} ${y + 8}l2-6l6-2l-6-2l-2-6l-2 6l-6 2l6 2Z`)],
  stripes: [lines(13, (x) => `M${x}-60V80`), 4],
  zigzag: [lines(20, (y) => `M-60 ${y}${"l7 8l7-8".repeat(10)}`), 3.6],
};
