// Which positions of a slider to ask frames for, and in what order. All lie on one grid, so that visitors share them.

import { clamp } from "./values.js";

const SWEEP_FRAMES = 60;
const FINE = 4; // places of the grid to one frame of a sweep
const LAST = FINE * (SWEEP_FRAMES - 1);
const PICTURES_A_SECOND = 45;
const STRIDES = [24, 16, 12, 8, 6, FINE, 2, 1];
const PATH_SECONDS = 0.3;
const MEMORY_MS = 100; // of the thumb's speed

const coarse = Array.from({ length: SWEEP_FRAMES }, (_, i) => FINE * i);

/** @param {number} place */
const reversedBits = (place) => [...place.toString(2).padStart(8, "0")].reverse().join("");

/** The positions of a sweep. Wherever this list is cut, it covers the whole track. */
export const playOrder = [...coarse]
  .sort((a, b) => reversedBits(a).localeCompare(reversedBits(b)))
  .map((place) => place / LAST);

/** A thumb that is held: where it is, and where it is heading. */
export class Grip {
  /** @type {{place: number, time: number}[]} The latest moves. */
  #trail;
  /** How long a batch takes to arrive, and how many frames it brings. */
  #batch = { seconds: 0.15, frames: 8 };

  /** @param {number} position */
  constructor(position) {
    this.#trail = [{ place: position * LAST, time: performance.now() }];
  }

  /** @param {number} position */
  moveTo(position) {
    const time = performance.now();
    this.#trail.push({ place: position * LAST, time });
    while (this.#trail.length > 2 && time - this.#trail[1].time > MEMORY_MS) this.#trail.shift();
  }

  /**
   * A batch has arrived.
   * @param {number} frames
   * @param {number} seconds Since it was asked for.
   */
  received(frames, seconds) {
    this.#batch = { seconds: (this.#batch.seconds + seconds) / 2, frames: (this.#batch.frames + frames) / 2 };
  }

  /**
   * First its path, from where it will be when the batch arrives, and as finely as the server can keep up with;
   * then what is close; then the whole track, nearest first.
   */
  wanted() {
    const [first, last] = [this.#trail[0], this.#trail[this.#trail.length - 1]];
    const now = performance.now();
    const moving = this.#trail.length > 2 && now - last.time < MEMORY_MS;
    const speed = moving ? (1000 * (last.place - first.place)) / (now - first.time) : 0;
    const { seconds: lead, frames } = this.#batch;
    const apart = Math.abs(speed) / Math.min(PICTURES_A_SECOND, frames / lead);
    const stride = STRIDES.find((each) => each <= 1.1 * apart) ?? 1;
    const [from, to] = [lead, lead + PATH_SECONDS].map((seconds) =>
      Math.round(clamp(last.place + speed * seconds, 0, LAST) / stride),
    );
    const path = Array.from({ length: Math.abs(to - from) + 1 }, (_, i) => stride * (from + i * Math.sign(to - from)));
    const close = [0, 1, -1, 2, -2].map((step) => Math.max(stride * (Math.round(last.place / stride) + step), 0));
    const rest = [...coarse].sort((a, b) => Math.abs(a - last.place) - Math.abs(b - last.place));
    return [...path, ...close, ...rest].map((place) => Math.min(place / LAST, 1));
  }
}
