// A slider that reports while it is dragged, takes a typed value and can be played as a sweep.

/** @import {Board} from "../board.js" */
/** @import {Playable} from "../sweep.js" */
/** @import {SliderControl} from "../types.js" */
/** @import {ControlWidget} from "./column.js" */

import { el } from "../dom.js";
import { clamp } from "../values.js";

const FEWEST_STEPS_TO_PLAY = 8;
/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

/** @type {(first: SliderControl, board: Board) => ControlWidget<SliderControl>} */
export function slider(first, board) {
  const { key, whole } = first;
  let spec = first;
  const stepped = whole && !first.log;
  let value = first.value;
  let dragging = false;
  let typing = false;
  const name = el("span.ks-name");
  // Unless it is stepped, the track runs from 0 to 1, so that an arrow key moves it a hundredth of the way.
  const range = el("input", { type: "range", step: stepped ? "1" : "any" });
  const box = el("input.ks-value", { type: "text", spellcheck: false, autocomplete: "off" });
  const play = el("button.ks-play", { title: "Play as a sweep" });

  function valueAtThumb() {
    const exact = stepped ? range.valueAsNumber : roundValueAt(spec, range.valueAsNumber);
    const free = whole ? Math.round(exact) : exact;
    if (!spec.stops || spec.stops.includes(free)) return free;
    const gaps = spec.stops.map((stop) => Math.abs(positionOf(spec, stop) - positionOf(spec, free)));
    return spec.stops[gaps.indexOf(Math.min(...gaps))];
  }

  /** @param {number} next */
  function display(next) {
    value = next;
    const text = format(spec, value);
    if (!typing) box.value = text;
    range.ariaValueText = text;
    range.style.setProperty("--filled", `${100 * positionOf(spec, value)}%`);
  }

  /** @type {Playable} */
  const playable = {
    key,
    value: () => value,
    positionOf: (at) => positionOf(spec, at),
    valueAt(position) {
      const at = Math.min(roundValueAt(spec, position), spec.high);
      return whole ? Math.round(at) : at;
    },
    moveTo(next) {
      range.value = String(stepped ? next : positionOf(spec, next));
      display(next);
    },
    setPlaying(playing) {
      play.ariaPressed = String(playing);
    },
  };
  play.addEventListener("click", () => board.sweep.toggle(playable));

  function release() {
    dragging = false;
    board.sweep.release();
    if (!spec.stops) return;
    playable.moveTo(value);
    board.edit(key, value);
  }

  range.addEventListener("pointerdown", () => {
    board.sweep.pause();
    dragging = true;
    if (!whole && !spec.stops && !range.disabled) board.sweep.hold(playable);
  });
  range.addEventListener("input", () => {
    board.sweep.pause();
    if (dragging && spec.stops && valueAtThumb() === value) return;
    display(valueAtThumb());
    const shownFromFrames = dragging && board.sweep.scrub(key);
    if (!shownFromFrames) board.edit(key, value);
  });
  range.addEventListener("keydown", (event) => {
    const direction = ARROWS[event.key];
    if (!spec.stops || !direction || event.altKey) return;
    event.preventDefault();
    board.sweep.pause();
    const ahead = spec.stops.filter((stop) => (direction > 0 ? stop > value : stop < value));
    playable.moveTo(ahead.at(direction > 0 ? 0 : -1) ?? value);
    board.edit(key, value);
  });
  range.addEventListener("pointerup", release);
  range.addEventListener("pointercancel", release);

  box.addEventListener("focus", () => {
    board.sweep.pause();
    box.select();
  });
  box.addEventListener("input", () => {
    typing = true;
  });
  box.addEventListener("blur", () => {
    typing = false;
  });
  box.addEventListener("change", () => {
    typing = false;
    board.edit(key, box.value);
  });

  function relabel() {
    const label = [spec.label, spec.symbol].filter(Boolean).join(" ");
    if (range.ariaLabel === label) return;
    name.replaceChildren(spec.symbol ? el("span.ks-symbol", {}, spec.symbol) : "", spec.label);
    range.ariaLabel = label;
    box.ariaLabel = `${label}, typed`;
    play.ariaLabel = `Play ${label} as a sweep`;
  }

  return {
    node: el(".ks-slider", {}, el(".ks-row", {}, name, play, box), range),
    update(next, pending) {
      if (dragging) return;
      spec = next;
      relabel();
      range.min = String(stepped ? spec.low : 0);
      range.max = String(stepped ? spec.high : 1);
      range.disabled = spec.high <= spec.low;
      play.hidden = Boolean(whole) && spec.high - spec.low < FEWEST_STEPS_TO_PLAY;
      const swept = board.sweep.showing && board.sweep.key === key;
      if (pending || swept) return;
      // Leave a thumb that already shows this value alone: rounding would undo small key presses.
      if (!spec.stops && valueAtThumb() === spec.value) display(spec.value);
      else playable.moveTo(spec.value);
    },
  };
}

/**
 * Where a value lies on the track, from 0 to 1.
 * @param {SliderControl} spec
 * @param {number} value
 */
function positionOf({ low, high, log }, value) {
  const position = log ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
  return clamp(position || 0, 0, 1);
}

/**
 * The value at a position on the track, with no more digits than half a key press can change.
 * @param {SliderControl} spec
 * @param {number} position
 */
function roundValueAt({ low, high, log, infinite }, position) {
  if (position >= 1) return infinite ? Infinity : high;
  if (position <= 0 || high <= low) return low;
  /** @param {number} at */
  const valueAt = (at) => (log ? low * (high / low) ** at : low + at * (high - low));
  const exact = valueAt(position);
  const step = 10 ** Math.floor(Math.log10(valueAt(position + 0.005) - exact));
  const rounded = Math.round(exact / step) * step;
  return clamp(Number(rounded.toPrecision(14)), low, high);
}

/**
 * @param {SliderControl} spec
 * @param {number} value
 */
function format({ low, high, whole }, value) {
  if (value === Infinity) return "∞";
  // On a narrow range far from zero, four digits would read the same all along the track.
  if (Math.abs(value) > 1e3 * (high - low)) return String(whole ? value : Number(value.toPrecision(10)));
  const short = whole ? value : Number(value.toPrecision(4));
  const extreme = short !== 0 && (Math.abs(short) < 1e-4 || Math.abs(short) >= 1e7);
  return extreme ? short.toExponential() : String(short);
}
