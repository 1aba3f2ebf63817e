// The viewers' fighters who wait their turn, each from the chest up behind a plate with its owner's name.

import { PODIUM_WIDTH, VERSUS_WIDTH } from "../../common/picture.js";
import { say } from "../../common/say.js";
import { bystanderOf } from "../fighter/costumes.js";
import { paintPortrait } from "../fighter/portrait.js";
import { STANCE } from "../fighter/poses.js";
import { drawStar } from "../ladder/icons.js";
import { Layer } from "../layer.js";
import { COLOURS, GOLD, INK, letter, outline, WHITE, WIDTH } from "../paint.js";

const BUST = { width: 124, height: 122, neck: 38 }; // in a body's own units
const AT_EASE = { ...STANCE, lean: 2, nod: -2, leadHand: [40, -40], rearHand: [-24, -66] };
const WIDEST_SEAT = 340;
const MORE_WIDTH = 110;
const MOST_KEPT = 24;
const TICKS_A_BUST = 6; // painting one is slow, and in a rush the list changes faster than that
const MOST_AT_ONCE = 6;

// A row gives the `seatsFor` so many, the `line` on which they stand, the `plate`'s height, and two `scales`: of one
// who waits, and of one who is new.

/** The front row of the stands, at both ends, since the fighters keep to the middle. */
export const IN_THE_STANDS = {
  line: 606,
  plate: 56,
  scales: [1.15, 1.65],
  seatsFor: () => ({ width: 200, xs: [104, 304, 504, 1416, 1616, 1816], more: [1860, 690] }),
};

function rowBetween(left, right, { line, plate, scales }) {
  function seatsFor(count, hasMore) {
    const room = right - left - (hasMore ? MORE_WIDTH : 0);
    const width = Math.floor(Math.min(WIDEST_SEAT, room / count));
    const xs = Array.from({ length: count }, (_, seat) => left + room / 2 + width * (seat - (count - 1) / 2));
    return { width, xs, more: [xs.at(-1) + (width + MORE_WIDTH) / 2, line + plate / 2] };
  }
  return { line, plate, scales, seatsFor };
}

const BELOW = { line: 1000, plate: 64, scales: [1.4, 2.1] };
const LOBBY = [VERSUS_WIDTH, WIDTH - VERSUS_WIDTH];
export const ABOVE_THE_CARD = rowBetween(...LOBBY, { line: 122, plate: 42, scales: [0.8, 1] });
export const BELOW_THE_CARD = rowBetween(...LOBBY, BELOW);
export const BESIDE_THE_WINNER = [
  rowBetween(PODIUM_WIDTH - 60, WIDTH - 20, BELOW),
  rowBetween(20, WIDTH - PODIUM_WIDTH + 60, BELOW),
];

function tagOf({ place, is_next, is_new }) {
  if (is_next) return say("ringside_next");
  if (place) return say("ringside_place", { number: place });
  return is_new ? say("ringside_joined") : "";
}

/** The plate hangs below the origin, and the tag stands on its left corner. */
function paintPlate(context, { name, tag, isNew, isNext, width, height }) {
  const colour = isNew ? GOLD : isNext ? COLOURS.agent : WHITE;
  context.beginPath();
  context.roundRect(4 - width / 2, 2, width - 8, height - 4, 8);
  context.fillStyle = isNew ? GOLD : INK;
  context.fill();
  outline(context, isNew ? INK : colour, 3);
  const size = 0.75 * height;
  letter(context, name ?? "", 0, height / 2, { size, fill: isNew ? INK : WHITE, edge: 0, maxWidth: width - 22 });
  const tagSize = isNew ? height : 0.65 * height;
  const style = { size: tagSize, fill: colour, align: "left", edge: tagSize / 4, maxWidth: 0.6 * width };
  letter(context, tag.toUpperCase(), 10 - width / 2, -0.45 * tagSize, style);
}

export class Ringside {
  #busts = new Map();
  #plates = [];
  #more = new Layer([-MORE_WIDTH / 2, -30, MORE_WIDTH, 60]);
  #allowance = MOST_AT_ONCE;

  draw(context, { ringside, ringsideMore }, row, { tick, ticks }) {
    if (!ringside?.length) return;
    this.#allowance = Math.min(MOST_AT_ONCE, this.#allowance + ticks / TICKS_A_BUST);
    const { width, xs, more } = row.seatsFor(ringside.length, ringsideMore > 0);
    const seats = ringside.slice(0, xs.length).map((guest, seat) => ({ guest, seat, x: xs[seat] }));
    // Newcomers are drawn last, so that nobody stands in front of them.
    for (const { guest, seat, x } of seats.sort((a, b) => a.guest.is_new - b.guest.is_new)) {
      const scale = row.scales[Number(guest.is_new)];
      const sink = guest.is_new ? 6 + 6 * Math.sin(tick * 0.25) : 2 + 2 * Math.sin(tick * 0.06 + 2 * seat);
      this.#drawBust(context, { look: guest.look, scale, shines: guest.is_new, facing: x > WIDTH / 2 ? -1 : 1 }, [
        x,
        row.line + sink,
      ]);
    }
    for (const { guest, seat, x } of seats) {
      const plate = { name: guest.name, tag: tagOf(guest), isNew: guest.is_new, isNext: guest.is_next };
      this.#drawPlate(context, seat, { ...plate, width, height: row.plate }, [x, row.line]);
    }
    if (!ringsideMore) return;
    const count = say("ringside_more", { count: ringsideMore });
    this.#more.draw(context, count, (brush) => letter(brush, count, 0, 0, { size: 46, maxWidth: 96 }), more);
  }

  /** A bust has no name in it, so it may be kept after its owner has gone. */
  #drawBust(context, bust, at) {
    const { look, scale, shines, facing } = bust;
    const key = JSON.stringify(bust);
    if (!this.#busts.has(key)) {
      if (this.#allowance < 1) return;
      this.#allowance--;
    }
    const [width, height] = [BUST.width * scale, BUST.height * scale];
    const layer = this.#busts.get(key) ?? new Layer([-width / 2, -height, width, height]);
    this.#busts.delete(key);
    this.#busts.set(key, layer);
    if (this.#busts.size > MOST_KEPT) this.#busts.delete(this.#busts.keys().next().value);
    const paint = (brush) => {
      if (shines) drawStar(brush, [0, -0.46 * height], width / 2, WHITE, { points: 14 });
      paintPortrait(brush, bystanderOf(look), AT_EASE, { at: [0, -BUST.neck * scale], scale, facing });
    };
    layer.draw(context, null, paint, at);
  }

  #drawPlate(context, seat, plate, at) {
    const { width, height } = plate;
    const size = `${width} ${height}`;
    if (this.#plates[seat]?.size !== size) {
      this.#plates[seat] = { size, layer: new Layer([-width / 2, -height, width, 2 * height]) };
    }
    this.#plates[seat].layer.draw(context, plate, (brush) => paintPlate(brush, plate), at);
  }
}
