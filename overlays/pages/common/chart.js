/** Draws `[x, y]` points as an SVG polyline whose viewBox is "0 -1 1 2": x from 0 to 1, and y from -1 up to 1. */
export function plot(polyline, points) {
  polyline.setAttribute("points", points.map(([x, y]) => `${x.toFixed(4)},${(-y).toFixed(3)}`).join(" "));
}

/** The lead at the top of a chart: a little over the largest lead or target in it. */
export const leadRange = (moments) =>
  1.1 * Math.max(40, ...moments.flatMap(({ lead, target_lead }) => [lead, target_lead].map(Math.abs)));
