// Shows the frames of one slider, which the server computes in batches: to and fro, or under a drag.

/** @import {Board} from "./board.js" */
/** @import {FrameBatch, SweepFrame} from "./types.js" */

import { Grip, playOrder } from "./positions.js";

/**
 * What a sweep needs of its slider. A position runs from 0 to 1 along the track.
 * @typedef {object} Playable
 * @property {string} key
 * @property {() => number} value
 * @property {(value: number) => number} positionOf
 * @property {(position: number) => number} valueAt
 * @property {(value: number) => void} moveTo
 * @property {(playing: boolean) => void} setPlaying
 */

const END_TO_END_MS = 2000;
const HALF_REFRESH_MS = 8;
const ENOUGH_TO_PLAY = 15; // frames; after `PLAY_BY_MS`, two will do
const PLAY_BY_MS = 1000;
const GIVE_UP_MS = 3000;
const BATCH_SECONDS = { held: 0.1, playing: 0.5 };
const REST_MS = 200; // a thumb that has stood for this long gets its exact picture
const TOO_SLOW = "Each position of this slider takes too long for a sweep. Move it by hand.";

export class Sweep {
  /** @type {Playable | null} */
  #slider = null;
  /** @type {SweepFrame[]} In order of value. */
  #frames = [];
  /** @type {Set<number>} The values that have been asked for and answered, with a frame or without. */
  #tried = new Set();
  /** @type {number[] | null} The values of the batch that is awaited. */
  #asked = null;
  #askedAt = 0;
  /** @type {SweepFrame | null} */
  #shown = null;
  /** @type {number | null} When ▶ was pressed. */
  #playing = null;
  /** @type {Grip | null} While the slider is held, and frames are fetched for that. */
  #grip = null;
  /** Whether the thumb has moved since its value was last sent. */
  #scrubbing = false;
  #animation = 0;
  #rest = 0;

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
    return this.#animation !== 0 || (this.#scrubbing && this.#frames.length > 0);
  }

  /** @param {Playable} slider */
  toggle(slider) {
    if (slider.key !== this.key) this.forget();
    if (this.#playing !== null) {
      this.pause();
      return;
    }
    this.#slider = slider;
    this.#playing = performance.now();
    slider.setPlaying(true);
    this.#goOn(false);
  }

  /** Stop where the slider is, and make that its setting. */
  pause() {
    if (this.#playing === null || !this.#slider) return;
    const hasMoved = this.#animation !== 0;
    cancelAnimationFrame(this.#animation);
    this.#animation = 0;
    this.#playing = null;
    this.#slider.setPlaying(false);
    if (hasMoved) this.#commit();
  }

  /**
   * A continuous slider is touched, so its frames will be wanted.
   * @param {Playable} slider
   */
  hold(slider) {
    if (slider.key !== this.key) this.forget();
    this.#slider = slider;
    this.#grip = new Grip(slider.positionOf(slider.value()));
    setTimeout(() => this.#fetch()); // by then a press beside the thumb has moved it
  }

  /**
   * Follow a drag with frames. Returns false if there are none to be had, so that each move must be sent.
   * @param {string} key
   */
  scrub(key) {
    if (key !== this.key || !this.#slider || !(this.#grip || this.#hasWholeTrack())) return false;
    this.#scrubbing = true;
    this.#grip?.moveTo(this.#slider.positionOf(this.#slider.value()));
    this.#showNearest(this.#slider.value());
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => this.#commit(), REST_MS);
    this.#fetch();
    return true;
  }

  /** The slider is let go. */
  release() {
    this.#grip = null;
    if (this.#scrubbing) this.#commit();
  }

  /** Any other change makes the frames stale. */
  forget() {
    this.pause();
    this.release();
    this.#slider = this.#asked = this.#shown = null;
    this.#frames = [];
    this.#tried.clear();
  }

  /**
   * @param {FrameBatch | null} batch
   * @param {number[] | undefined} values Those of the request that it answers.
   */
  load(batch, values) {
    if (values !== this.#asked) return;
    this.#asked = null;
    if (!batch) {
      this.forget();
      return;
    }
    this.#grip?.received(batch.tried, (performance.now() - this.#askedAt) / 1000);
    for (const value of values.slice(0, batch.tried)) this.#tried.add(value);
    const byValue = new Map([...batch.frames, ...this.#frames].map((frame) => [frame.value, frame]));
    this.#frames = [...byValue.values()].sort((a, b) => a.value - b.value);
    if (this.#scrubbing && this.#slider) this.#showNearest(this.#slider.value());
    if (batch.slow) this.release(); // more frames would only be in the way of a drag
    this.#goOn(batch.slow);
  }

  /**
   * Ask for more, and begin to play once there is enough.
   * @param {boolean} slow Whether the server has just found a frame slow.
   */
  #goOn(slow) {
    if (this.#playing !== null && this.#slider && !this.#animation) {
      const waited = performance.now() - this.#playing;
      const complete = !this.#missing(playOrder).length;
      if (this.#frames.length >= 2) {
        const enough = !this.#missing(playOrder.slice(0, ENOUGH_TO_PLAY)).length;
        if (complete || enough || waited > PLAY_BY_MS) this.#play(this.#slider);
      } else if (complete || (slow && waited > GIVE_UP_MS)) {
        this.forget();
        if (slow) this.board.notices.show([{ text: TOO_SLOW, tone: "warn" }]);
      }
    }
    this.#fetch();
  }

  #fetch() {
    if (this.#asked || !this.#slider) return;
    const values = this.#missing(this.#playing !== null ? playOrder : (this.#grip?.wanted() ?? []));
    if (!values.length) return;
    this.#asked = values;
    this.#askedAt = performance.now();
    const seconds = this.#playing === null ? BATCH_SECONDS.held : BATCH_SECONDS.playing;
    this.board.ask({ sweep: this.#slider.key, values, seconds });
  }

  /** @param {number[]} positions */
  #missing(positions) {
    const values = new Set(this.#slider ? positions.map(this.#slider.valueAt) : []);
    return [...values].filter((value) => !this.#tried.has(value));
  }

  #hasWholeTrack() {
    return this.#frames.length > 1 && !this.#missing(playOrder).length;
  }

  /** Make the thumb's value the setting. The reply then takes the frame's place. */
  #commit() {
    clearTimeout(this.#rest);
    this.#scrubbing = false;
    this.#shown = null;
    if (this.#slider) this.board.edit(this.#slider.key, this.#slider.value());
  }

  /** @param {Playable} slider */
  #play(slider) {
    const stops = [...new Set(playOrder.map(slider.valueAt))].sort((a, b) => a - b);
    const last = stops.length - 1;
    const first = nearest(stops, slider.value());
    /** @type {number | undefined} */
    let start;
    /** @param {number} now */
    const tick = (now) => {
      start ??= now - HALF_REFRESH_MS; // keeps frame changes clear of the refreshes' jitter
      const steps = first + Math.floor(((now - start) / END_TO_END_MS) * stops.length);
      const phase = steps % (2 * last);
      const frame = this.#showNearest(stops[phase <= last ? phase : 2 * last - phase]);
      if (frame) slider.moveTo(frame.value);
      this.#animation = requestAnimationFrame(tick);
    };
    this.#animation = requestAnimationFrame(tick);
  }

  /**
   * Returns the frame, if it was not on show already.
   * @param {number} value
   */
  #showNearest(value) {
    const values = this.#frames.map((frame) => frame.value);
    const frame = this.#frames[nearest(values, value)];
    if (!frame || frame === this.#shown) return null;
    this.#shown = frame;
    this.board.panels.show(frame.panels);
    return frame;
  }
}

/**
 * The index of the nearest value.
 * @param {number[]} values
 * @param {number} value
 */
function nearest(values, value) {
  const finite = Math.min(value, Math.max(...values));
  const distances = values.map((each) => Math.abs(each - finite));
  return distances.indexOf(Math.min(...distances));
}
