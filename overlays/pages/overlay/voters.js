// One side's voters, as name tags that drain while the vote lasts. A big room is sampled, so that each can be read.

import { create } from "../common/dom.js";
import { clamp } from "../common/maths.js";
import { nameOf } from "./options.js";

const PLACES = 3;
const READING_MS = 2500;

export class VoterFeed {
  #list;
  #tags = []; // newest first
  #removals = 0;

  constructor(list) {
    this.#list = list;
  }

  show({ voters, voting, removals }, { side, count }) {
    const now = performance.now();
    // The page is not told who was banned, so after a ban no tag lingers to be read. Nor do tags outnumber votes.
    const readingMs = removals === this.#removals && count >= this.#tags.length ? READING_MS : -1;
    this.#removals = removals;
    const window = voting.per_round ? Number.POSITIVE_INFINITY : voting.window;
    const ours = voters.filter((voter) => voter.side === side);
    for (const tag of this.#tags) {
      const vote = ours.find(({ name }) => name === tag.name);
      if (vote) drain(tag, vote.age, window);
      else if (now - tag.shownAt > readingMs) this.#remove(tag);
    }

    this.#tags.sort((a, b) => a.age - b.age);
    this.#admitOne(ours, window, now);
    for (const [place, tag] of this.#tags.entries()) tag.element.style.order = place;
  }

  #admitOne(ours, window, now) {
    const waiting = ours.find(({ name }) => !this.#tags.some((tag) => tag.name === name));
    if (!waiting) return;
    if (this.#tags.length === PLACES) {
      const [first, last] = [this.#tags[0], this.#tags.at(-1)];
      const read = now - last.shownAt > READING_MS && now - first.shownAt > READING_MS / PLACES;
      if (!read || waiting.age >= last.age) return;
      this.#remove(last);
    }
    this.#add(waiting, window, now);
  }

  #add({ name, age }, window, now) {
    const tag = { name, shownAt: now, element: create("li", "", nameOf(name)) };
    drain(tag, age, window);
    this.#tags = [tag, ...this.#tags].sort((a, b) => a.age - b.age);
    this.#list.prepend(tag.element);
  }

  #remove(tag) {
    tag.element.remove();
    this.#tags = this.#tags.filter((other) => other !== tag);
  }
}

function drain(tag, age, window) {
  tag.age = age;
  tag.element.style.setProperty("--left", clamp(1 - age / window).toFixed(3));
}
