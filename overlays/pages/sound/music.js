// A loop of sixteen bars, written for this show. In a fight the whole band plays, and between fights a calmer part.

import { hiss, pitch, tone } from "./voices.js";

const STEP_SECONDS = 60 / 126 / 4; // a sixteenth note
const AHEAD_SECONDS = 0.5; // planned this far ahead, so it ends by itself when the show does
const KEYS = [45, 43, 48]; // the home note for each stage, as MIDI numbers them

// Notes are in semitones above the home note. A chord lasts a bar, and a mark or a dot is a step.
const [MINOR, MAJOR] = [
  [0, 3, 7, 12],
  [0, 4, 7, 12],
];
const ROOTS = [0, 0, -4, -2, 0, 0, 3, -2, -4, -2, 0, 0, -4, -2, -5, -5];
const chordOn = (root) => (root === 0 ? MINOR : MAJOR).map((note) => root + note);
const DRUMS = { kick: "x...x...x...x...", snare: "....x.......x...", hat: "..x...x...x...xx" };
// Each digit is a note of the bar's chord. The tune has a line for each quarter of the loop.
const BASS = "0.030.0.0.030.2.";
const TUNE = ["3..2..1.2...0.1.", "3..2..3.1..2..0.", "0.1.2.3...2.3...", "3.3.2.1.2..1..0."];
const RIPPLE = "0.1.2.3.2.1.2.1.";

function playFight(output, time, { step, bar, chord }) {
  if (DRUMS.kick[step] === "x") tone(output, time, { hz: 140, to: 42, seconds: 0.22, level: 0.26 });
  if (DRUMS.snare[step] === "x") hiss(output, time, { hz: 1900, to: 1300, seconds: 0.18, level: 0.22 });
  if (DRUMS.hat[step] === "x") hiss(output, time, { filter: "highpass", hz: 8000, seconds: 0.06, level: 0.05 });
  const [bass, tune] = [chord[BASS[step]], chord[TUNE[Math.floor(bar / 4)][step]]];
  if (bass) tone(output, time, { wave: "sawtooth", hz: pitch(bass), brightness: 700, seconds: 0.3, level: 0.13 });
  if (tune) tone(output, time, { wave: "square", hz: pitch(tune + 24), brightness: 2200, seconds: 0.5, level: 0.045 });
}

function playBreak(output, time, { step, chord }) {
  if (step % 8 === 0) tone(output, time, { wave: "triangle", hz: pitch(chord[0]), seconds: 1.6, level: 0.2 });
  if (step % 8 === 4) hiss(output, time, { filter: "highpass", hz: 7000, seconds: 0.1, level: 0.04 });
  const ripple = chord[RIPPLE[step]];
  if (ripple) tone(output, time, { wave: "triangle", hz: pitch(ripple + 24), seconds: 0.8, level: 0.11 });
  for (const note of step === 0 ? chord.slice(0, 3) : []) {
    tone(output, time, {
      wave: "sawtooth",
      hz: pitch(note + 12),
      brightness: 900,
      attack: 0.5,
      seconds: 3.5,
      level: 0.05,
    });
  }
}

export class Music {
  #output;
  #nextStep = 0;

  constructor(output) {
    this.#output = output;
  }

  /** Call it often. `match` is how many matches came before this one. */
  playOn(time, { isFight, match }) {
    this.#nextStep = Math.max(this.#nextStep, Math.ceil(time / STEP_SECONDS));
    for (; this.#nextStep * STEP_SECONDS < time + AHEAD_SECONDS; this.#nextStep++) {
      const [bar, step] = [Math.floor(this.#nextStep / 16) % ROOTS.length, this.#nextStep % 16];
      const chord = chordOn(ROOTS[bar]).map((note) => KEYS[match % KEYS.length] + note);
      (isFight ? playFight : playBreak)(this.#output, this.#nextStep * STEP_SECONDS, { step, bar, chord });
    }
  }
}
