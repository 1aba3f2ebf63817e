// The showpiece: the stage goes dark, and a close-up of the fighter cuts across the sky with the move's name.

import { easeOut, noise, progress } from "../../common/maths.js";
import { say } from "../../common/say.js";
import { paintPortrait } from "../fighter/portrait.js";
import { STANCE } from "../fighter/poses.js";
import { Layer } from "../layer.js";
import { blend, fade, HEIGHT, INK, letter, shading, WHITE, WIDTH } from "../paint.js";

const TICKS = 70;
const BAND = { top: 190, height: 220 };
const MIDDLE = BAND.top + BAND.height / 2;
const CLOSE_UP = { ...STANCE, lean: 14, leadHand: [52, 2], rearHand: [4, -34] };

function paintBand(context, costume, inwards) {
  const { top, height } = BAND;
  context.fillStyle = WHITE;
  context.fillRect(0, top, WIDTH, height);
  context.beginPath();
  context.rect(0, top + 6, WIDTH, height - 12);
  context.fillStyle = shading(context, top, top + height, [blend(costume.colour, "#7a1fa8", 0.7), costume.colour]);
  context.fill();
  context.clip();
  const name = costume.look.ultimate ?? say("ultimate");
  letter(context, name.toUpperCase(), WIDTH / 2 + inwards * 280, MIDDLE, { size: 170, maxWidth: 1100 });
  const at = [WIDTH / 2 - inwards * 560, MIDDLE + 84];
  paintPortrait(context, costume, CLOSE_UP, { at, scale: 3.8, facing: inwards, face: "fierce" });
}

export class CutIn {
  #layer = new Layer([0, BAND.top, WIDTH, BAND.height], { opaque: true });
  #costume;
  #inwards;
  #born;

  constructor(costume, side, tick) {
    this.#costume = costume;
    this.#inwards = side === 0 ? 1 : -1;
    this.#born = tick;
  }

  /** Drawn behind the fighters, because the fight does not stop for it. */
  draw(context, tick) {
    const [age, inwards] = [tick - this.#born, this.#inwards];
    if (age >= TICKS) return;
    const [arrival, leaving] = [easeOut(progress(age, 0, 8)), progress(age, TICKS - 8, TICKS) ** 2];
    context.fillStyle = fade(INK, 0.7 * (arrival - leaving));
    context.fillRect(0, 0, WIDTH, HEIGHT);
    const slide = inwards * WIDTH * (arrival - 1 + leaving);
    this.#layer.draw(context, null, (brush) => paintBand(brush, this.#costume, inwards), [slide, 0]);

    context.fillStyle = fade(WHITE, 0.35 * (arrival - leaving));
    for (let streak = 0; streak < 18; streak++) {
      const x = ((noise(streak) + age * 0.05) % 1) * 1.4 * WIDTH - 0.8 * WIDTH;
      const y = Math.round(BAND.top + noise(streak, 1) * (BAND.height - 4));
      context.fillRect(WIDTH / 2 + x * inwards, y, 380 * inwards, 3);
    }
  }
}
