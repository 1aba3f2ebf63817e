// The crowd: noise shaped like many voices, which swells with each vote and dies down between them.

import { lerp } from "../common/maths.js";
import { endlessNoise } from "./voices.js";

// The resonances of a voice: where each lies in a murmur and in a roar, its loudness, and how fast it wavers.
const FORMANTS = [
  { murmur: 380, roar: 720, level: 1, wavers: 0.37 },
  { murmur: 850, roar: 1250, level: 0.7, wavers: 0.83 },
  { murmur: 2100, roar: 2700, level: 0.18, wavers: 1.9 },
];
const [MURMUR, ROAR] = [0.1, 0.6];
const HALF_LIFE = 2.5; // seconds, of excitement
const HALF_ROAR = 6; // the excitement, in votes, that is halfway to a roar
const MOST = 60; // so that even a raid dies down soon
const WAIT_SECONDS = 1.5; // with no news for this long, the show has stopped

export class Crowd {
  #volume;
  #bands;
  #excitement = 0;
  #time = 0;

  constructor(output) {
    const { context } = output;
    this.#volume = new GainNode(context, { gain: 0 });
    this.#volume.connect(output);
    this.#bands = FORMANTS.map(({ murmur, level, wavers }, index) => {
      const [source, waver] = [endlessNoise(context), new OscillatorNode(context, { frequency: wavers })];
      const band = new BiquadFilterNode(context, { type: "bandpass", frequency: murmur, Q: 2.2 });
      const gain = new GainNode(context, { gain: level });
      waver.connect(new GainNode(context, { gain: level / 4 })).connect(gain.gain);
      source.connect(band).connect(gain).connect(this.#volume);
      source.playbackRate.value = 1 - 0.07 * index; // so that the three loops never line up
      source.start();
      waver.start();
      return band;
    });
  }

  /** Call it often, with the `votes` since the last call, or with what a big moment is worth in votes. */
  excite(votes, time) {
    this.#excitement = Math.min(MOST, this.#excitement * 0.5 ** ((time - this.#time) / HALF_LIFE) + votes);
    this.#time = time;
    const share = this.#excitement / (this.#excitement + HALF_ROAR);
    const { gain } = this.#volume;
    gain.cancelScheduledValues(time);
    gain.setTargetAtTime(lerp(MURMUR, ROAR, share), time, 0.15);
    gain.setTargetAtTime(0, time + WAIT_SECONDS, 0.3);
    for (const [index, { murmur, roar }] of FORMANTS.entries()) {
      this.#bands[index].frequency.setTargetAtTime(lerp(murmur, roar, share), time, 0.25);
    }
  }
}
