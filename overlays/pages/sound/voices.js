// The two things that every sound is made of: a tone and a burst of noise.

import { noise } from "../common/maths.js";

const NOISE_SECONDS = 4;

const noises = new WeakMap();

/** White noise, the same on every run. */
function noiseOf(context) {
  if (!noises.has(context)) {
    const buffer = context.createBuffer(1, NOISE_SECONDS * context.sampleRate, context.sampleRate);
    buffer.copyToChannel(
      new Float32Array(buffer.length).map((_, index) => 2 * noise(index) - 1),
      0,
    );
    noises.set(context, buffer);
  }
  return noises.get(context);
}

export const endlessNoise = (context) => new AudioBufferSourceNode(context, { buffer: noiseOf(context), loop: true });

/** In hertz, of a note as MIDI numbers them. */
export const pitch = (note) => 440 * 2 ** ((note - 69) / 12);

function slide(parameter, time, { hz, to = hz, seconds }) {
  parameter.setValueAtTime(hz, time);
  parameter.exponentialRampToValueAtTime(to, time + seconds);
}

/** Rises for `attack` seconds, and has died away after `seconds`. */
function envelope(output, time, { level, seconds, attack = 0.003 }) {
  const node = new GainNode(output.context, { gain: 0 });
  node.gain.setValueAtTime(0, time);
  node.gain.linearRampToValueAtTime(level, time + attack);
  node.gain.exponentialRampToValueAtTime(level / 100, time + seconds);
  node.connect(output);
  return node;
}

/** A wave that slides from `hz` to `to`. Overtones above `brightness`, in hertz, are dulled. */
export function tone(output, time, { wave = "sine", brightness, ...shape }) {
  const { context } = output;
  const source = new OscillatorNode(context, { type: wave });
  slide(source.frequency, time, shape);
  const dulled = brightness ? source.connect(new BiquadFilterNode(context, { frequency: brightness })) : source;
  dulled.connect(envelope(output, time, shape));
  source.start(time);
  source.stop(time + shape.seconds);
}

/** Noise through a filter that slides from `hz` to `to`. */
export function hiss(output, time, { filter = "bandpass", sharpness = 0.8, ...shape }) {
  const source = endlessNoise(output.context);
  const band = new BiquadFilterNode(output.context, { type: filter, Q: sharpness });
  slide(band.frequency, time, shape);
  source.connect(band).connect(envelope(output, time, shape));
  source.start(time, time % NOISE_SECONDS);
  source.stop(time + shape.seconds);
}
