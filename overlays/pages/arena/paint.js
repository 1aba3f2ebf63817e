// The arena's picture: its size, colours and type, and the brushes that every part shares.

import { lerp, TURN } from "../common/maths.js";

export const WIDTH = 1920;
export const HEIGHT = 1080;

export const INK = "#0d0a24";
export const WHITE = "#ffffff";
export const GOLD = "#ffe45c";
export const COLOURS = { agent: "#35dcff", opponent: "#ff9330" };

const FONT = '"Crowdfight Display", sans-serif';

const channels = (colour) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

export const fade = (colour, alpha) => `rgba(${channels(colour)},${alpha})`;

export function blend(from, to, share) {
  const target = channels(to);
  const mixed = channels(from).map((value, index) => Math.round(lerp(value, target[index], share)));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

/** A gradient down the picture, through evenly spaced colours. */
export function shading(context, top, bottom, colours) {
  const gradient = context.createLinearGradient(0, top, 0, bottom);
  for (const [index, colour] of colours.entries()) gradient.addColorStop(index / (colours.length - 1), colour);
  return gradient;
}

export function trace(context, points) {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
}

export function polygon(context, points, fill) {
  trace(context, points);
  context.fillStyle = fill;
  context.fill();
}

export function disc(context, x, y, radius, fill) {
  context.beginPath();
  context.arc(x, y, radius, 0, TURN);
  context.fillStyle = fill;
  context.fill();
}

export function outline(context, colour, width) {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke();
}

const sprites = new Map();

/** A picture that is painted once and then kept under `key`. */
export function sprite(key, width, height, paint) {
  if (!sprites.has(key)) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    paint(canvas.getContext("2d"));
    sprites.set(key, canvas);
  }
  return sprites.get(key);
}

/** A soft pool of light, `squash` times as high as it is wide. */
export function glow(context, x, y, radius, colour, alpha = 1, squash = 1) {
  const light = sprite(`glow ${colour}`, 128, 128, (brush) => {
    const gradient = brush.createRadialGradient(64, 64, 0, 64, 64, 64);
    for (const share of [0, 0.25, 0.5, 0.75, 1]) gradient.addColorStop(share, fade(colour, (1 - share) ** 2));
    disc(brush, 64, 64, 64, gradient);
  });
  context.save();
  context.globalCompositeOperation = "lighter";
  context.globalAlpha *= alpha;
  context.drawImage(light, x - radius, y - radius * squash, 2 * radius, 2 * radius * squash);
  context.restore();
}

/** Display type, centred on `y`, with an inked edge unless `edge` is 0. */
export function letter(context, text, x, y, { size, fill = WHITE, align = "center", edge = size / 7, maxWidth }) {
  context.font = `800 ${size}px ${FONT}`;
  context.textAlign = align;
  const baseline = y + size * 0.35;
  if (edge > 0) {
    context.strokeStyle = INK;
    context.lineWidth = edge;
    context.strokeText(text, x, baseline + edge / 4, maxWidth);
  }
  context.fillStyle = fill;
  context.fillText(text, x, baseline, maxWidth);
}
