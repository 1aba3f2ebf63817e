// The three volumes and the mute, and a limiter that keeps any sum of sounds from clipping.

// Each part's gain at full volume. At the usual volume, blows stand out, and a round stays under a streamer's voice.
const GAINS = { effects: 1.8, crowd: 1.15, music: 1.25 };
const CEILING = 0.8; // 2 dB under full scale, which leaves room for an encoder's overshoot
const HEADROOM = 8; // a WaveShaper takes samples from -1 to 1, so its input is scaled down by this
const FADE_SECONDS = 0.03;

function limiter(context) {
  const curve = new Float32Array(4097).map((_, at) => CEILING * Math.tanh(((at / 2048 - 1) * HEADROOM) / CEILING));
  const input = new GainNode(context, { gain: 1 / HEADROOM });
  input.connect(new WaveShaperNode(context, { curve })).connect(context.destination);
  return input;
}

/** Has a node to play into for each of `effects`, `crowd` and `music`. They are silent until `set`. */
export class Mixer {
  constructor(context) {
    const output = limiter(context);
    for (const part of Object.keys(GAINS)) {
      this[part] = new GainNode(context, { gain: 0 });
      this[part].connect(output);
    }
  }

  /** Squared, so that equal steps of a slider sound about equal. */
  set(sound, time) {
    for (const [part, gain] of Object.entries(GAINS)) {
      this[part].gain.setTargetAtTime(sound.muted ? 0 : gain * (sound[part] / 100) ** 2, time, FADE_SECONDS);
    }
  }
}
