// What moves on the stage: the two fighters, their shots and the sparks.

import { Fighter } from "./fighter/fighter.js";
import { drawShot } from "./shots.js";
import { Sparks } from "./sparks.js";

/** An attacker is drawn in front, unless its build would hide the other. */
const nearness = ({ costume, strike }) => (costume.look.build ? -1 : Number(Boolean(strike)));

export class Fight {
  #sparks = new Sparks();
  #frame;

  constructor(costumes) {
    this.fighters = costumes.map((costume) => new Fighter(costume));
  }

  /** Moves on to `frame`, and returns the events since the last. `endings` are the fighters', once it is over. */
  update({ sheets, frame, endings }, clock) {
    const events = frame.events.filter((event) => event.frame > this.#frame?.frame);
    this.#frame = frame;
    for (const event of events) {
      this.#sparks.add(event, this.fighters[event.player].colour, clock.tick);
      if (event.kind === "hit") this.fighters[1 - event.player].flash(clock.tick);
    }
    for (const [side, fighter] of this.fighters.entries()) {
      const [player, rival] = [frame.players[side], frame.players[1 - side]];
      fighter.update({ player, rival, sheet: sheets[side], ending: endings?.[side] }, clock);
    }
    return events;
  }

  /** The context must be on the stage. */
  draw(context, tick) {
    for (const fighter of this.fighters) fighter.drawShadow(context);
    for (const fighter of [...this.fighters].sort((a, b) => nearness(a) - nearness(b))) fighter.draw(context, tick);
    for (const shot of this.#frame.projectiles) drawShot(context, shot, this.fighters[shot.owner].costume, tick);
    this.#sparks.draw(context, tick);
  }
}
