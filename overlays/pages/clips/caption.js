// A clip's line, and its channel's name under it, on the desk that the arena leaves free.

import { fade, GOLD, INK, WHITE } from "../arena/paint.js";
import { easeOut, progress } from "../common/maths.js";
import { SHAPES, SMALLEST_TEXT } from "../common/picture.js";
import { crowdNotice, say } from "../common/say.js";

const [LEAST, LARGEST] = [SMALLEST_TEXT, 104];
const LEADING = 1.04;
const PADDING = { x: 24, y: 12 };
const GAP = 8;
const POP_FRAMES = 10;
const LINE_FONT = (size) => `800 ${size}px "Crowdfight Display", sans-serif`;
const CHANNEL_FONT = `600 ${LEAST}px "Crowdfight Text", sans-serif`;
const CHANNEL_COLOUR = "#35dcff";

// A row may end after a space, or after a letter of a script that has no spaces, unless a closing mark follows.
const BREAKS = /(?<= )|(?<=[\p{sc=Han}\p{sc=Hiragana}、。！？])(?![\p{sc=Hiragana}\p{P} ])/u;

/** The words of a line. A name is one word, whatever is in it. */
function wordsOf({ key, blanks }) {
  const values = Object.values(blanks);
  const marks = Object.fromEntries(Object.keys(blanks).map((name, at) => [name, `\0${at}`]));
  return say(key, marks)
    .split(BREAKS)
    .map((word) => word.replace(/\0(\d)/g, (_, at) => values[at]));
}

const widthOf = (context, text) => context.measureText(text.trim()).width;

function rowsOf(context, words, width) {
  const rows = [];
  for (const word of words) {
    if (rows.length > 0 && widthOf(context, rows.at(-1) + word) <= width) rows[rows.length - 1] += word;
    else rows.push(word);
  }
  return rows;
}

/** A word that is wider than any row is carried on in the next. */
const inPieces = (context, word, width) =>
  widthOf(context, word) <= width ? [word] : rowsOf(context, word.match(/\P{M}\p{M}*/gu), width);

/** The largest `size` at which the words fit, and their `rows`, which are as even as they can be. */
function fit(context, words, width, height) {
  for (let size = LARGEST; ; size -= 2) {
    context.font = LINE_FONT(size);
    const pieces = size > LEAST ? words : words.flatMap((word) => inPieces(context, word, width));
    const rowsWithin = (most) => rowsOf(context, pieces, most);
    const rows = rowsWithin(width);
    const fits = rows.length * size * LEADING <= height && rows.every((row) => widthOf(context, row) <= width);
    if (!fits && size > LEAST) continue;
    let narrow = width;
    while (rows.length > 1 && narrow > 0 && rowsWithin(narrow - 20).length === rows.length) narrow -= 20;
    return { size, rows: rowsWithin(narrow).map((row) => row.trim()) };
  }
}

export class Caption {
  #context;
  #shape;
  #lines;
  #labels;

  constructor(canvas, shape, { script, channel, source }) {
    const context = canvas.getContext("2d");
    [this.#context, this.#shape] = [context, SHAPES[shape]];
    const { left, right, top, bottom } = this.#shape.desk;
    const width = right - left - 2 * PADDING.x;
    context.font = CHANNEL_FONT;
    const labels = [channel || "crowdfight", crowdNotice(source)].filter(Boolean);
    const together = labels.join(" · ");
    this.#labels = widthOf(context, together) <= width ? [together] : labels;
    const height = bottom - top - 2 * PADDING.y - GAP - this.#labels.length * LEAST * LEADING;
    this.#lines = script
      .filter(({ line }) => line)
      .map(({ at, line }) => ({ at, isPayOff: line.isPayOff, ...fit(context, wordsOf(line), width, height) }));
  }

  /** Over the arena's picture of the frame at `position`. */
  draw(position) {
    const context = this.#context;
    const { at, isPayOff, size, rows } = this.#lines.filter((line) => line.at <= position).at(-1);
    const { left, right, top, bottom } = this.#shape.desk;
    const scale = context.canvas.width / this.#shape.width;
    const middle = (left + right) / 2;
    const labelsTop = bottom - PADDING.y - this.#labels.length * LEAST * LEADING;
    context.save();
    context.setTransform(scale, 0, 0, scale, 0, 0);
    context.fillStyle = fade(INK, 0.9);
    context.fillRect(left, top, right - left, bottom - top);
    context.fillStyle = isPayOff ? GOLD : CHANNEL_COLOUR;
    context.fillRect(left, top, right - left, 6);
    Object.assign(context, { textAlign: "center", font: CHANNEL_FONT, fillStyle: CHANNEL_COLOUR });
    for (const [row, label] of this.#labels.entries()) {
      context.fillText(label, middle, labelsTop + LEAST * (row * LEADING + 0.8), right - left - 2 * PADDING.x);
    }
    // The first line is whole in the first frame, which is the clip's thumbnail.
    const pop = at > 0 ? 1.2 - 0.2 * easeOut(progress(position - at, 0, POP_FRAMES)) : 1;
    context.translate(middle, (top + PADDING.y + labelsTop - GAP) / 2);
    context.scale(pop, pop);
    Object.assign(context, { font: LINE_FONT(size), fillStyle: isPayOff ? GOLD : WHITE });
    for (const [row, text] of rows.entries()) {
      context.fillText(text, 0, size * (0.35 + LEADING * (row - (rows.length - 1) / 2)));
    }
    context.restore();
  }
}
