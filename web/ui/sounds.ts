import type { Sound } from '../../src/view/index.ts';
import { preferences } from '../app/preferences.ts';

type PageSound = Sound | 'start' | 'chat' | 'win' | 'end';
/** Seconds after the start, first and last pitch in hertz, and length in seconds. */
type Tone = readonly [at: number, from: number, to: number, length: number];

const TONES: Record<PageSound, readonly Tone[]> = {
  move: [[0, 520, 170, 0.08]],
  capture: [
    [0, 620, 190, 0.07],
    [0.07, 420, 140, 0.1],
  ],
  throw: [
    [0, 900, 500, 0.04],
    [0.08, 760, 420, 0.04],
    [0.13, 980, 520, 0.04],
    [0.23, 700, 380, 0.05],
  ],
  hide: [[0, 440, 1100, 0.35]],
  refuse: [[0, 170, 130, 0.16]],
  start: [
    [0, 523, 523, 0.25],
    [0.11, 784, 784, 0.4],
  ],
  chat: [[0, 880, 990, 0.12]],
  win: [
    [0, 523, 523, 0.3],
    [0.12, 659, 659, 0.3],
    [0.24, 784, 784, 0.3],
    [0.36, 1047, 1047, 0.7],
  ],
  end: [
    [0, 494, 494, 0.3],
    [0.16, 392, 392, 0.6],
  ],
};

let opened: AudioContext | undefined;

/** Opening the sound device can stall the page, so a table does it before the first move. */
export function openSound(): AudioContext | undefined {
  // A browser queues sounds until the first click, and would then play them all at once.
  if (preferences.value.muted || !navigator.userActivation?.hasBeenActive) return undefined;
  opened ??= new AudioContext();
  return opened;
}

export function playSound(sound: PageSound): void {
  const audio = openSound();
  if (!audio) return;
  for (const [at, from, to, length] of TONES[sound]) {
    const start = audio.currentTime + at;
    const oscillator = new OscillatorNode(audio, { type: 'triangle' });
    const volume = new GainNode(audio);
    oscillator.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
    volume.gain.setValueAtTime(0.16, start).exponentialRampToValueAtTime(0.001, start + length);
    oscillator.connect(volume).connect(audio.destination);
    oscillator.start(start);
    oscillator.stop(start + length);
  }
}
