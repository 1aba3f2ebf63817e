// After the round, on the winner's side of the picture: any knock-out again, and then the winner.

import { easeOut, noise, progress } from "../../common/maths.js";
import { PODIUM_WIDTH } from "../../common/picture.js";
import { FLOOR } from "../../common/rules.js";
import { say } from "../../common/say.js";
import { paintPortrait } from "../fighter/portrait.js";
import { drawOutcome } from "../ladder/outcome.js";
import { Layer } from "../layer.js";
import { fade, GOLD, HEIGHT, INK, letter, shading, WHITE, WIDTH } from "../paint.js";
import { columnOf, paintColumn, traceColumn } from "./column.js";

const COLUMNS = [0, 1].map((side) => columnOf(side, PODIUM_WIDTH));
const CONFETTI = 70;
const MIDDLE = 320; // of the column, from the edge
const REPLAY = { floor: 800, zoom: 1.7 };

function drawConfetti(context, colour, age) {
  for (let piece = 0; piece < CONFETTI; piece++) {
    const x = noise(piece) * WIDTH + 30 * Math.sin(age * 0.04 + piece);
    const y = (age * (3 + 3 * noise(piece, 1)) - noise(piece, 2) * 500) % HEIGHT;
    context.fillStyle = [colour, GOLD, WHITE][piece % 3];
    context.fillRect(x, y, 12, 14 * Math.sin(age * 0.15 + piece));
  }
}

function drainColour(context, share) {
  Object.assign(context, { globalCompositeOperation: "saturation", fillStyle: fade(WHITE, share) });
  context.fillRect(0, 0, WIDTH, HEIGHT);
}

function paintWinner(context, column, costume, { isBoss, hasEmblem }) {
  paintColumn(context, column, costume, { isBoss });
  const view = { at: [column.x(MIDDLE - 30), 500], scale: 3.7, facing: column.inwards, face: "fierce" };
  paintPortrait(context, costume, costume.body.triumph, view);
  if (hasEmblem) {
    context.fillStyle = shading(context, 520, 720, [fade(INK, 0), fade(INK, 0.85)]);
    return context.fillRect(...column.area);
  }
  letter(context, say("winner").toUpperCase(), column.x(MIDDLE), 740, { size: 130, fill: GOLD, maxWidth: 520 });
}

function paintReplayStage(context, column, costume) {
  paintColumn(context, column, costume);
  context.fillStyle = fade(INK, 0.45);
  context.fillRect(...column.area);
  context.fillRect(column.area[0], REPLAY.floor - 30, column.width, HEIGHT);
  letter(context, say("slow_motion").toUpperCase(), column.x(MIDDLE + 20), 250, {
    size: 76,
    fill: GOLD,
    maxWidth: 560,
  });
}

export class Podium {
  #layers = COLUMNS.map(({ area }) => new Layer(area));
  #backdrop = new Layer([0, 0, WIDTH, HEIGHT], { opaque: true });

  /** Draws the whole picture. What `paintStage` paints stands still behind it. `slowMotion` and `outcome` are optional. */
  draw(context, scene, { paintStage, slowMotion, outcome, age }) {
    const { sheets, frame, teams, costumes, boss, verdict } = scene;
    const side = teams.findIndex(({ role }) => role === verdict.winner);
    const [column, costume] = [COLUMNS[side], costumes[side]];
    const arrival = easeOut(progress(age, 0, 18));
    const slide = -column.inwards * column.width * (1 - arrival);
    const replayTicks = slowMotion?.ticks ?? 0;
    const isReplay = age < replayTicks;
    const isRunOver = outcome?.kind === "run_over";
    const words = teams.map(({ word }) => word);
    this.#backdrop.draw(context, [costume.key, frame.frame, Math.round(6 * arrival), isRunOver, words], (brush) => {
      paintStage(brush);
      brush.fillStyle = fade(INK, 0.5 * arrival);
      brush.fillRect(0, 0, WIDTH, HEIGHT);
      if (isRunOver) drainColour(brush, arrival);
    });
    const manner = { isBoss: costume === boss, hasEmblem: Boolean(outcome) };
    const paint = (brush) => (isReplay ? paintReplayStage : paintWinner)(brush, column, costume, manner);
    this.#layers[side].draw(context, [costume.key, isReplay, manner], paint, [slide, 0]);
    if (outcome) drawOutcome(context, outcome, [column.x(MIDDLE) + slide, 710], scene);
    if (!isReplay && !manner.isBoss) drawConfetti(context, costume.colour, age - replayTicks);
    if (!isReplay) return;

    const { fight, tick, focus } = slowMotion.play(sheets, side, age);
    context.save();
    context.translate(slide, 0);
    traceColumn(context, column);
    context.clip();
    context.translate(column.x(MIDDLE), REPLAY.floor);
    context.scale(REPLAY.zoom, REPLAY.zoom);
    context.translate(-focus.x, focus.height - FLOOR);
    fight.draw(context, tick);
    context.restore();
  }
}
