// Turns the show's states and frames into sound, on any audio context. Times are in seconds on its clock.

import { CELEBRATION } from "../common/beats.js";
import { News } from "../common/news.js";
import { STAGE_WIDTH } from "../common/rules.js";
import { BELT_EFFECTS } from "./belt.js";
import { Crowd } from "./crowd.js";
import { EFFECTS } from "./effects.js";
import { LADDER_EFFECTS } from "./ladder.js";
import { Mixer } from "./mixer.js";
import { Music } from "./music.js";

const BELL_FRAMES = 30; // a page that joins a round any later does not ring it
const COUNTED_SECONDS = 3;
const WIDEST_PAN = 0.5;
const WORTH_IN_VOTES = {
  ultimate: 20,
  knockout: 40,
  timeUp: 10,
  throw: 2,
  reveal: 6,
  floor_won: 30,
  lap_won: 60,
  belt_taken: 50,
  belt_defended: 30,
};
const GIVES_WAY_TO = { floor_won: "lap_won", life_lost: "run_over" }; // or two tunes would play at once
// The music waits for these.
const TUNE_SECONDS = {
  floor_won: 4,
  life_lost: 4,
  run_over: 6,
  lap_won: CELEBRATION,
  belt_taken: 5,
  belt_defended: 4,
  belt_lost: 4,
};
const SECONDS_A_JOIN = 1; // thousands may join at once
const NEWS_EFFECTS = { ...LADDER_EFFECTS, ...BELT_EFFECTS };
const SOUNDS = { ...EFFECTS, ...NEWS_EFFECTS };

export class Soundtrack {
  #mixer;
  #crowd;
  #music;
  #news = new News();
  #present;
  #frame;
  #tuneEnds = 0;
  #nextJoin = 0;

  constructor(context) {
    this.#mixer = new Mixer(context);
    this.#crowd = new Crowd(this.#mixer.crowd);
    this.#music = new Music(this.#mixer.music);
  }

  hearPresent(present, time) {
    const before = this.#present ?? present;
    const { stage, votes, match, real_game } = present;
    this.#present = present;
    this.#mixer.set(present.sound, time);
    this.#crowd.excite(Math.max(0, votes - before.votes), time);
    const isFight = stage.name === "fight";
    // FightingICE has its own music and blows.
    const isQuiet = (isFight && real_game) || time < this.#tuneEnds;
    if (!isQuiet) this.#music.playOn(time, { isFight, match: match.earlier });
    const news = this.#news.take(present);
    for (const { kind, knockout, seconds } of news) {
      if (news.some((other) => other.kind === GIVES_WAY_TO[kind])) continue;
      if (kind === "joined") {
        if (time < this.#nextJoin) continue;
        this.#nextJoin = time + SECONDS_A_JOIN;
      }
      if (kind in NEWS_EFFECTS) this.#play({ ...present.ladder, ...present.belt, ...present.exchange, kind }, time);
      if (kind in TUNE_SECONDS) this.#tuneEnds = time + TUNE_SECONDS[kind];
      if (kind === "round_over") this.#play({ kind: knockout ? "knockout" : "timeUp" }, time);
      if (kind === "countdown" && seconds <= COUNTED_SECONDS) this.#play({ kind: "count" }, time);
    }
  }

  hearFrame(frame, time) {
    const before = this.#frame;
    this.#frame = frame;
    if (frame.frame < BELL_FRAMES && !(before?.frame <= frame.frame)) this.#play({ kind: "bell" }, time);
    if (this.#present?.real_game) return;
    for (const event of frame.events) if (event.frame > before?.frame) this.#play(event, time);
  }

  #play({ x = STAGE_WIDTH / 2, ...event }, time) {
    const { effects } = this.#mixer;
    const place = new StereoPannerNode(effects.context, { pan: WIDEST_PAN * ((2 * x) / STAGE_WIDTH - 1) });
    place.connect(effects);
    SOUNDS[event.kind](place, time, event);
    if (event.kind in WORTH_IN_VOTES) this.#crowd.excite(WORTH_IN_VOTES[event.kind], time);
  }
}
