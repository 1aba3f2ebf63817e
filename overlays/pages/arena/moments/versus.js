// In the lobby, the coming fighters face each other from the two edges of the picture.

import { VERSUS_WIDTH } from "../../common/picture.js";
import { paintPortrait } from "../fighter/portrait.js";
import { Layer } from "../layer.js";
import { fade, HEIGHT, INK, letter, shading } from "../paint.js";
import { columnOf, paintColumn } from "./column.js";

const COLUMNS = [0, 1].map((side) => columnOf(side, VERSUS_WIDTH));
const BREATH_TICKS = 8;
const BREATH = [0, 1, 3, 5, 6, 5, 3, 1];

function paintFighter(context, column, costume, name, sink) {
  const { look, body, colour } = costume;
  paintColumn(context, column, colour);
  const at = [column.x(150), 385 + sink];
  paintPortrait(context, costume, body.stance, { at, scale: 3.1 * body.size, facing: column.inwards });
  context.fillStyle = shading(context, 580, 670, [fade(INK, 0), INK]);
  context.fillRect(column.area[0], 580, column.width, HEIGHT);
  const [x, maxWidth] = [column.x(176), 316];
  letter(context, (name ?? look.name ?? "").toUpperCase(), x, 696, { size: 92, fill: colour, edge: 0, maxWidth });
  if (look.tagline) letter(context, look.tagline, x, 768, { size: 36, edge: 0, maxWidth });
}

export class Versus {
  #layers = COLUMNS.map(({ area }) => new Layer(area));

  draw(context, costumes, teams, tick) {
    for (const [side, layer] of this.#layers.entries()) {
      const [costume, { name }] = [costumes[side], teams[side]];
      const sink = BREATH[Math.floor(tick / BREATH_TICKS + side * 3.5) % BREATH.length];
      layer.draw(context, [costume.key, name, sink], (brush) =>
        paintFighter(brush, COLUMNS[side], costume, name, sink),
      );
    }
  }
}
