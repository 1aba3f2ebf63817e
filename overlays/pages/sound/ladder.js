// The sound of each of the ladder's happenings. Each is `(output, time, state)`, given the fields of the show's
// `ladder` or `belt`, and of its `exchange`.

import { BLUFF, BURSTS, CLASH, LIGHTNING, STAMP, STREAK, STREAK_STEP } from "../common/beats.js";
import { thud } from "./effects.js";
import { hiss, pitch, tone } from "./voices.js";

export const BRASS = { wave: "sawtooth", brightness: 2400, attack: 0.03, level: 0.11 };
export const CHIME = { wave: "triangle", level: 0.17 };
export const DIRGE = { wave: "sawtooth", brightness: 800, attack: 0.04, level: 0.16 };
const VERDICTS = { won: [BRASS, "72 76 79+84--"], even: [CHIME, "69 . 69-"], lost: [DIRGE, "55 54 48+49--"] };
const FANFARE =
  "67 67 67 60+64+72--- 67- 64+72+76--- 72- 65+69+77-- 76 77- 81- 67+71+79--- 77 79 83 60+67+76+84---------";

/** A `score` is MIDI notes, each a `beat` long. A plus joins a chord, a dash holds it for a beat, and a dot rests. */
export function play(output, time, beat, voice, score) {
  let at = time;
  for (const chord of score.split(" ")) {
    const [notes, length] = [chord.match(/\d+/g) ?? [], beat * chord.split("-").length];
    const shape = { ...voice, level: voice.level / Math.sqrt(notes.length), seconds: 0.25 + 1.8 * length };
    for (const note of notes) tone(output, at, { ...shape, hz: pitch(note) });
    at += length;
  }
}

export function shatter(output, time) {
  thud(output, time, 0.6);
  play(output, time, 0.04, CHIME, "100+106 97+103 91+98");
}

export const LADDER_EFFECTS = {
  call_opened: (output, time) => play(output, time, 0.09, CHIME, "81 88-"),
  reveal(output, time, { outcome = "even", read_bluff, streak, ultimate, is_boss }) {
    // For the belt, whoever wins is somebody's fighter, unless it is a boss.
    const verdict = outcome === "lost" && is_boss === false ? "won" : outcome;
    thud(output, time, 0.2);
    hiss(output, time, { hz: 500, to: 5000, attack: CLASH - 0.05, seconds: CLASH + 0.1, level: 0.4 });
    thud(output, time + CLASH, 0.8);
    play(output, time + CLASH, 0.2, CHIME, "86+92+99");
    play(output, time + CLASH + 0.2, 0.1, ...VERDICTS[verdict]);
    if (read_bluff) play(output, time + BLUFF, 0.05, CHIME, "84 88 91 95 96 100 103---");
    // One note for each win in a row, so a longer streak climbs higher.
    const climb = [72, 76, 79, 84, 88].slice(0, streak).map((note) => `${note}+${note - 5}`);
    if (streak >= 2) play(output, time + STREAK, STREAK_STEP, BRASS, `${climb.join(" ")}--`);
    if (ultimate) tone(output, time + STREAK, { ...BRASS, hz: 110, to: 1760, attack: 1, seconds: 1.6 });
  },
  boss_enters(output, time, { floor = 1 }) {
    const root = 50 - 2 * ((floor - 1) % 5);
    for (const step of [0, LIGHTNING / 2]) thud(output, time + step, 0.7);
    hiss(output, time + LIGHTNING, { filter: "lowpass", hz: 7000, to: 120, seconds: 1.6, level: 0.5 });
    play(output, time + LIGHTNING, 1.1, { ...DIRGE, level: 0.24 }, `${root - 12}+${root}+${root + 6}+${root + 13}`);
  },
  life_lost(output, time) {
    shatter(output, time + STAMP);
    play(output, time + STAMP, 0.2, DIRGE, ". 64 63 57+60---");
  },
  run_over(output, time) {
    shatter(output, time + STAMP);
    play(output, time + STAMP, 0.36, DIRGE, ". 45+57 43+55 41+53 40+52- 33+45+48+52---");
  },
  floor_won(output, time) {
    thud(output, time + STAMP, 0.8);
    play(output, time + STAMP, 0.12, BRASS, ". 67 72 76 72+79- 76 72+76+84-----");
  },
  lap_won(output, time) {
    const start = time + STAMP - 3 * 0.17; // so that the first chord falls as the cup appears
    play(output, start, 0.17, { ...BRASS, level: 0.19 }, FANFARE);
    play(output, start, 0.17, DIRGE, ". . . 48----- 48----- 41------- 43------ 36+48---------");
    for (const burst of BURSTS) {
      hiss(output, time + burst, { hz: 700, to: 120, seconds: 0.4, level: 0.45 });
      hiss(output, time + burst + 0.15, { filter: "highpass", hz: 6000, attack: 0.1, seconds: 0.8, level: 0.04 });
    }
  },
};
