// Everything behind the fighters, from the sky to the floor.

import { approach } from "../../common/maths.js";
import { Layer } from "../layer.js";
import { WIDTH } from "../paint.js";
import { city } from "./city.js";
import { Confetti } from "./confetti.js";
import { Floor } from "./floor.js";
import { harbour } from "./harbour.js";
import { lairOf } from "./lair.js";
import { DEPTH } from "./scenery.js";
import { Stand } from "./stands.js";
import { temple } from "./temple.js";

const PLACES = [city, temple, harbour];
const BELT_LAIR = { floor: 4 }; // the belt has no floors, and this one is dark enough to take any boss's colour
const STANDS_NEARNESS = 0.25;

export class Stage {
  #backdrop = new Layer([0, 0, WIDTH, DEPTH], { opaque: true });
  #stands = [new Stand(-1), new Stand(1)];
  #floor = new Floor();
  #confetti = new Confetti();
  #excitement = [0, 0];

  /** The places take turns, by the number of the `match`, or on the ladder by its floor. */
  draw(context, { match, teams, flourish, ladder, boss }, camera, { tick, ticks }) {
    const isCelebrating = this.#confetti.update(flourish, tick);
    const place = ladder || boss ? lairOf(ladder ?? BELT_LAIR, boss) : PLACES[match % PLACES.length];
    this.#backdrop.draw(context, place.name, place.paintBackdrop, [0, -camera.lift]);
    for (const [half, { role, word, side = "cheer", rate = 0 }] of teams.entries()) {
      this.#excitement[half] = approach(this.#excitement[half], isCelebrating ? 1 : rate, 0.06, ticks);
      const team = { role, word, side, excitement: this.#excitement[half] };
      this.#stands[half].draw(context, place.stands, team, [camera.pan(STANDS_NEARNESS), -camera.lift], tick);
    }
    if (isCelebrating) this.#confetti.draw(context, tick);
    context.save();
    camera.enterStage(context, tick);
    this.#floor.draw(
      context,
      place.floor,
      teams.map(({ role }) => role),
    );
    context.restore();
  }
}
