// Everything behind the fighters, from the sky to the floor.

import { approach } from "../../common/maths.js";
import { drawCrowd } from "./crowd.js";
import { drawBeams, drawBoards, drawFloor } from "./ring.js";
import { drawSkyline } from "./skyline.js";

const NEARNESS = { stands: 0.3, boards: 0.55 };

export class Stage {
  #excitement = [0, 0];

  draw(context, camera, teams, { tick, ticks }) {
    const crowd = teams.map(({ role, word, side = "cheer", rate = 0 }, half) => {
      this.#excitement[half] = approach(this.#excitement[half], rate, 0.06, ticks);
      return { role, word, side, excitement: this.#excitement[half] };
    });
    drawSkyline(context);

    context.save();
    context.translate(camera.pan(NEARNESS.stands), 0);
    drawBeams(context, crowd, tick);
    drawCrowd(context, crowd, tick);
    context.restore();

    context.save();
    camera.enterScenery(context, NEARNESS.boards);
    drawBoards(context, crowd);
    context.restore();

    context.save();
    camera.enterStage(context, tick);
    drawFloor(context, crowd);
    context.restore();
  }
}
