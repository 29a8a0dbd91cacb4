// Part of the quick repaint: when a y axis or a colour bar only stretches, its ticks stay where Plotly put them
// and get new numbers. Plotly's next draw brings round ones back.

/** @import {Interval} from "../types.js" */

import { setText } from "../dom.js";
import { boundData, finite } from "./internals.js";

const TOLERANCE = 1e-9;
const SUPERSCRIPTS = Object.fromEntries([..."-0123456789"].map((sign, i) => [sign, "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"[i]]));

/**
 * Whether two ranges have zero at the same place, or on a log axis, are whole decades apart.
 * @param {Interval} before
 * @param {Interval} after
 * @param {boolean} [log]
 */
export function onlyStretches([oldLow, oldHigh], [low, high], log = false) {
  if (log) {
    const shift = high - oldHigh;
    return Math.abs(shift - (low - oldLow)) < TOLERANCE && Math.abs(shift - Math.round(shift)) < TOLERANCE;
  }
  const oldSpan = oldHigh - oldLow;
  const span = high - low;
  return oldSpan * span > 0 && Math.abs(oldLow / oldSpan - low / span) < TOLERANCE;
}

export class Ticks {
  /** @type {Map<Element, Node[]>} What Plotly wrote in each label that has been renumbered. */
  #originals = new Map();

  /** @param {HTMLElement} plot */
  constructor(plot) {
    this.plot = plot;
  }

  /**
   * A step that renumbers the ticks under `selector` for `range`, or null if there are none.
   * @param {string} selector
   * @param {Interval} drawn The range that Plotly drew them for.
   * @param {Interval} range
   * @param {boolean} [log]
   */
  renumbering(selector, drawn, range, log = false) {
    const labels = [...this.plot.querySelectorAll(`${selector} > text`)];
    if (!labels.length) return null;
    const scale = (range[1] - range[0]) / (drawn[1] - drawn[0]);
    const texts = labels.map((label) => {
      /** @type {{x: number}} */
      const tick = boundData(label);
      const value = finite(range[0] + (tick.x - drawn[0]) * scale);
      if (log) return format(10 ** value);
      return tick.x === 0 ? "0" : format(value);
    });
    return () => {
      for (const [i, label] of labels.entries()) {
        if (!this.#originals.has(label)) this.#originals.set(label, [...label.childNodes]);
        setText(label, texts[i]);
      }
    };
  }

  /** Plotly reuses a tick that it believes unchanged, so it must find them as it left them. */
  restore() {
    for (const [label, nodes] of this.#originals) label.replaceChildren(...nodes);
    this.#originals.clear();
  }
}

/** @param {number} value */
function format(value) {
  const [digits, exponent] = value.toExponential(2).split("e").map(Number);
  let text = String(Number(value.toPrecision(3)));
  if (Math.abs(exponent) >= 4) {
    const power = `10${[...String(exponent)].map((sign) => SUPERSCRIPTS[sign]).join("")}`;
    text = digits === 1 ? power : `${digits}×${power}`;
  }
  return text.replace("-", "−");
}
