// One side's voters, as name tags that drain while the vote lasts. A tag keeps its place for long enough to be read,
// so a big room is only sampled.

import { create } from "../common/dom.js";
import { clamp } from "../common/maths.js";
import { nameOf } from "./options.js";

const READING_MS = 2500;

export class VoterFeed {
  #list;
  #tags = []; // the longest shown first
  #removals = 0;

  constructor(list) {
    this.#list = list;
  }

  show({ voters, voting, removals }, { side, count }) {
    const now = performance.now();
    const places = document.body.dataset.layout === "full" ? 2 : 1;
    const ours = voters.filter((voter) => voter.side === side);
    const voteOf = ({ name }) => ours.find((vote) => vote.name === name);
    const isRead = ({ shownAt }) => now - shownAt > READING_MS;
    // The page is not told who was banned, so after a ban no tag lingers to be read. Nor do tags outnumber votes.
    const mayLinger = removals === this.#removals && count >= this.#tags.length;
    this.#removals = removals;
    this.#keep((tag) => tag.place < places && (voteOf(tag) || (mayLinger && !isRead(tag))));

    const waiting = ours.find(({ name }) => !this.#tags.some((tag) => tag.name === name));
    const [oldest] = this.#tags;
    if (this.#tags.length === places && isRead(oldest) && waiting?.age < voteOf(oldest).age) {
      this.#keep((tag) => tag !== oldest);
    }
    if (waiting && this.#tags.length < places) this.#add(waiting.name, now);

    for (const tag of this.#tags.filter(voteOf)) {
      const left = voting.per_round ? 1 : clamp(1 - voteOf(tag).age / voting.window);
      tag.element.style.setProperty("--left", left);
    }
  }

  #add(name, shownAt) {
    const place = this.#tags.some((tag) => tag.place === 0) ? 1 : 0;
    const element = create("li", "fit", nameOf(name));
    element.style.gridColumn = place + 1;
    this.#tags.push({ name, shownAt, place, element });
    this.#list.append(element);
  }

  #keep(isKept) {
    for (const tag of this.#tags) if (!isKept(tag)) tag.element.remove();
    this.#tags = this.#tags.filter(isKept);
  }
}
