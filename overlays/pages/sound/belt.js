// The sound of each of the belt's happenings. Each is `(output, time)`.

import { STAMP } from "../common/beats.js";
import { thud } from "./effects.js";
import { BRASS, CHIME, DIRGE, play, shatter } from "./ladder.js";

export const BELT_EFFECTS = {
  joined: (output, time) => play(output, time, 0.06, { wave: "sine", level: 0.08 }, "79 84 91"),
  belt_taken(output, time) {
    thud(output, time + STAMP, 0.8);
    play(output, time + STAMP, 0.13, BRASS, "62+69 . 69 74 78 74+81- 78 81 74+78+86------");
    play(output, time + STAMP, 0.05, CHIME, "93 98 102-");
  },
  belt_defended(output, time) {
    thud(output, time + STAMP, 0.8);
    play(output, time + STAMP, 0.14, BRASS, ". 62+69 62+69 67+74- 69+74+78----");
  },
  belt_lost(output, time) {
    shatter(output, time + STAMP);
    play(output, time + STAMP, 0.22, DIRGE, ". 62 57 53 38+50+53---");
  },
};
