// In the lobby, the coming fighters face each other from the two edges of the picture.

import { VERSUS_WIDTH } from "../../common/picture.js";
import { say } from "../../common/say.js";
import { colourOf } from "../fighter/gear/gear.js";
import { paintPortrait } from "../fighter/portrait.js";
import { TRIUMPH } from "../fighter/poses.js";
import { drawEntrance, entranceAt } from "../ladder/entrance.js";
import { Layer } from "../layer.js";
import { fade, GOLD, HEIGHT, INK, letter, shading } from "../paint.js";
import { columnOf, paintColumn } from "./column.js";

const COLUMNS = [0, 1].map((side) => columnOf(side, VERSUS_WIDTH));
const LARGEST = 1.1; // of a body, so that its head stays in the column
const ROAR = { ...TRIUMPH, nod: -10, leadHand: [50, 24], rearHand: [8, -54] };
const BREATH_TICKS = 8;
const BREATH = [0, 1, 3, 5, 6, 5, 3, 1];

function paintFighter(context, column, costume, { name, sink, isBoss, roars }) {
  const { look, body, colour } = costume;
  paintColumn(context, column, costume, { isBoss });
  const view = { at: [column.x(150), 385 + sink], scale: 3.1 * Math.min(body.size, LARGEST), facing: column.inwards };
  paintPortrait(context, costume, roars ? ROAR : body.stance, { ...view, face: roars ? "fierce" : "calm" });
  context.fillStyle = shading(context, 580, 670, [fade(INK, 0), INK]);
  context.fillRect(column.area[0], 580, column.width, HEIGHT);
  const [x, maxWidth] = [column.x(176), 316];
  letter(context, (name ?? look.name ?? "").toUpperCase(), x, 696, { size: 92, fill: colour, edge: 0, maxWidth });
  if (look.title) letter(context, say(look.title).toUpperCase(), x, 764, { size: 44, fill: GOLD, edge: 0, maxWidth });
  else if (look.tagline) letter(context, look.tagline, x, 768, { size: 36, edge: 0, maxWidth });
}

export class Versus {
  #layers = COLUMNS.map(({ area }) => new Layer(area));

  /** `entering` is the ticks since a boss began its entrance. */
  draw(context, { costumes, teams, boss }, tick, entering) {
    for (const [side, layer] of this.#layers.entries()) {
      const [costume, { name }] = [costumes[side], teams[side]];
      const sink = BREATH[Math.floor(tick / BREATH_TICKS + side * 3.5) % BREATH.length];
      const [column, isBoss] = [COLUMNS[side], costume === boss];
      const { roars, shift } = isBoss ? entranceAt(entering) : {};
      const state = { name, sink, isBoss, roars };
      layer.draw(context, [costume.key, state], (brush) => paintFighter(brush, column, costume, state), shift);
    }
    if (boss) drawEntrance(context, COLUMNS[costumes.indexOf(boss)], colourOf(boss.look), entering);
  }
}
