// Plays a slider to and fro from frames that the server computed, and reuses them while it is dragged.

/** @import {Board} from "./board.js" */
/** @import {Reply, SweepFrame} from "./types.js" */

/**
 * What a sweep needs of its slider.
 * @typedef {object} Playable
 * @property {string} key
 * @property {() => number} value
 * @property {(value: number) => void} moveTo
 * @property {(playing: boolean) => void} setPlaying
 */

const END_TO_END_MS = 2000;
const HALF_REFRESH_MS = 8;

export class Sweep {
  /** @type {Playable | null} */
  #slider = null;
  /** @type {SweepFrame[]} In order of value; none until they arrive. */
  #frames = [];
  /** @type {SweepFrame | null} */
  #shown = null;
  #playing = false;
  #scrubbing = false;
  #animation = 0;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /** The key of the slider that the frames belong to. */
  get key() {
    return this.#slider?.key;
  }

  /** Whether the panels show a frame, and not the last reply. */
  get showing() {
    return this.#frames.length > 0 && (this.#playing || this.#scrubbing);
  }

  /** @param {Playable} slider */
  toggle(slider) {
    if (slider.key !== this.key) this.forget();
    if (this.#playing) {
      this.pause();
      return;
    }
    this.#slider = slider;
    this.#playing = true;
    slider.setPlaying(true);
    if (this.#frames.length) this.#play(slider);
    else this.board.ask({ sweep: slider.key });
  }

  /** @param {Reply["sweep"]} sweep */
  load(sweep) {
    if (sweep && sweep.key !== this.key) return;
    if (!sweep || sweep.frames.length < 2) {
      this.forget();
      return;
    }
    this.#frames = sweep.frames;
    if (this.#playing && this.#slider) this.#play(this.#slider);
  }

  /** @param {Playable} slider */
  #play(slider) {
    const frames = this.#frames;
    const last = frames.length - 1;
    const first = this.#nearest(slider.value());
    /** @type {number | undefined} */
    let start;
    /** @param {number} now */
    const tick = (now) => {
      start ??= now - HALF_REFRESH_MS; // keeps frame changes clear of the refreshes' jitter
      const steps = first + Math.floor(((now - start) / END_TO_END_MS) * frames.length);
      const phase = steps % (2 * last);
      const frame = frames[phase <= last ? phase : 2 * last - phase];
      if (frame !== this.#shown) slider.moveTo(frame.value);
      this.#show(frame);
      this.#animation = requestAnimationFrame(tick);
    };
    cancelAnimationFrame(this.#animation);
    this.#animation = requestAnimationFrame(tick);
  }

  /** Stop where the slider is, and make that its setting. */
  pause() {
    if (!this.#playing || !this.#slider) return;
    cancelAnimationFrame(this.#animation);
    this.#playing = false;
    this.#slider.setPlaying(false);
    if (this.#frames.length) this.board.edit(this.#slider.key, this.#slider.value());
  }

  /**
   * Show the frame nearest to a dragged value. Returns false if that slider has no frames.
   * @param {string} key
   * @param {number} value
   */
  scrub(key, value) {
    this.#scrubbing = key === this.key && this.#frames.length > 0;
    if (this.#scrubbing) this.#show(this.#frames[this.#nearest(value)]);
    return this.#scrubbing;
  }

  /** The slider is let go. Returns whether it was showing frames, in which case its value is yet to be sent. */
  endScrub() {
    const wasScrubbing = this.#scrubbing;
    this.#scrubbing = false;
    return wasScrubbing;
  }

  /** Any other change makes the frames stale. */
  forget() {
    this.pause();
    this.#slider = null;
    this.#frames = [];
    this.#shown = null;
    this.#scrubbing = false;
  }

  /** @param {number} value */
  #nearest(value) {
    const values = this.#frames.map((frame) => frame.value);
    const finite = Math.min(value, Math.max(...values));
    const distances = values.map((each) => Math.abs(each - finite));
    return distances.indexOf(Math.min(...distances));
  }

  /** @param {SweepFrame} frame */
  #show(frame) {
    if (frame !== this.#shown) this.board.panels.show(frame.panels);
    this.#shown = frame;
  }
}
