// Remembers when each kind of happening last came, so that its moment can be drawn from its age.

import { News } from "../../common/news.js";
import { ENTRANCE_TICKS } from "./entrance.js";

export class Cues {
  #news = new News();
  #cameAt = {};
  #tick;
  #waiting;

  update({ news, inLobby, boss }, tick) {
    this.#tick = tick;
    for (const { kind } of news ? this.#news.take(news) : []) {
      if (kind !== "boss_enters" || this.age(kind) > ENTRANCE_TICKS) this.#cameAt[kind] = tick;
    }
    // A boss's sheet may come after the news of it, and it must not be seen before its entrance.
    const waiting = inLobby ? boss?.key : undefined;
    if (waiting && waiting !== this.#waiting) this.#cameAt.boss_enters = tick;
    this.#waiting = waiting;
  }

  /** In ticks. It is infinite for what has not happened. */
  age(kind) {
    return this.#cameAt[kind] <= this.#tick ? this.#tick - this.#cameAt[kind] : Number.POSITIVE_INFINITY;
  }
}
