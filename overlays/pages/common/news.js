/** Hands out each of a show's happenings once. A state repeats those of its last moments, for a page that skips some. */
export class News {
  #last = 0;
  #time = 0;

  take({ happenings, time }) {
    if (time < this.#time) this.#last = 0; // another show has begun
    const fresh = happenings.filter(({ number }) => number > this.#last);
    [this.#last, this.#time] = [fresh.at(-1)?.number ?? this.#last, time];
    return fresh;
  }
}
