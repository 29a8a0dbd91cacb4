// Which positions of a slider to ask frames for, and in what order. All lie on one grid, so that visitors share them.

import { clamp } from "./values.js";

const SWEEP_FRAMES = 60;
const FINE = 4; // places of the grid to one frame of a sweep
const LAST = FINE * (SWEEP_FRAMES - 1);
const PICTURES_A_SECOND = 45;
const AHEAD_SECONDS = { from: 0.1, to: 0.4 }; // a batch takes about the first to arrive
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

  /** First its path, as finely as its speed calls for; then what is close; then the whole track, nearest first. */
  wanted() {
    const [first, last] = [this.#trail[0], this.#trail[this.#trail.length - 1]];
    const now = performance.now();
    const moving = this.#trail.length > 2 && now - last.time < MEMORY_MS;
    const speed = moving ? (1000 * (last.place - first.place)) / (now - first.time) : 0;
    const stride = clamp(2 ** Math.floor(Math.log2(Math.abs(speed) / PICTURES_A_SECOND) + 0.4), 1, FINE);
    const [from, to] = [AHEAD_SECONDS.from, AHEAD_SECONDS.to].map((seconds) =>
      Math.round(clamp(last.place + speed * seconds, 0, LAST) / stride),
    );
    const path = Array.from({ length: Math.abs(to - from) + 1 }, (_, i) => stride * (from + i * Math.sign(to - from)));
    const close = [0, 1, -1, 2, -2].map((step) => clamp(stride * (Math.round(last.place / stride) + step), 0, LAST));
    const rest = [...coarse].sort((a, b) => Math.abs(a - last.place) - Math.abs(b - last.place));
    return [...path, ...close, ...rest].map((place) => place / LAST);
  }
}
