// Part of the quick repaint: when a range has moved, Plotly's tick labels and grid lines are hidden, and copies of
// them stand where the new ticks are.

/** @import {Interval} from "../types.js" */

import { same } from "../values.js";
import { boundData, finite } from "./internals.js";

/** @typedef {{at: number, text?: string, power?: string}} Tick `power` is raised after the text. */

/**
 * The labels, or the lines, along one axis or colour bar.
 * @typedef {object} Ruler
 * @property {string} selector Finds those that Plotly drew.
 * @property {boolean} upright
 * @property {number} length In pixels.
 * @property {Interval} drawn The range that Plotly drew them for.
 * @property {Interval} range
 * @property {Tick[]} ticks
 * @property {{selector: string, side: string}} [title] It keeps its distance from the labels.
 */

const SVG = "http://www.w3.org/2000/svg";
const NO_WIDTH = "\u200b"; // gives a raised text a baseline to come back to

export class Ticks {
  /** @type {Ruler[]} */
  #shown = [];
  /** @type {(() => void)[]} */
  #undo = [];

  /** @param {HTMLElement} plot */
  constructor(plot) {
    this.plot = plot;
  }

  /**
   * Show these in place of Plotly's. Returns false if it drew none to copy, or left too little room.
   * @param {Ruler[]} rulers
   */
  show(rulers) {
    if (same(rulers, this.#shown)) return true;
    this.restore();
    this.#shown = rulers;
    return rulers.every((ruler) => this.#replace(ruler));
  }

  restore() {
    for (const undo of this.#undo.splice(0)) undo();
    this.#shown = [];
  }

  /** @param {Ruler} ruler */
  #replace({ selector, upright, length, drawn, range, ticks, title }) {
    const originals = [...this.plot.querySelectorAll(selector)];
    const [model] = originals;
    if (!model) return !ticks.length;
    /** @type {(at: number, range: Interval) => number} */
    const pixel = (at, [from, to]) => (length * (at - from)) / (to - from);
    /** @type {{x: number}} */
    const modelTick = boundData(model);
    const origin = finite(pixel(modelTick.x, drawn));
    const group = document.createElementNS(SVG, "g");
    group.classList.add("ks-ticks");
    for (const tick of ticks) {
      const copy = /** @type {SVGElement} */ ((model.firstElementChild ?? model).cloneNode());
      const shift = pixel(tick.at, range) - origin;
      const place = `translate(${upright ? [0, -shift] : [shift, 0]}) ${copy.getAttribute("transform") ?? ""}`;
      copy.setAttribute("transform", place);
      copy.style.display = "";
      copy.classList.remove(selector.slice(1));
      copy.append(...label(tick));
      group.append(copy);
    }
    model.before(group);
    for (const node of originals) node.classList.add("ks-outdated");
    this.#undo.push(() => {
      group.remove();
      for (const node of originals) node.classList.remove("ks-outdated");
    });
    const isAsWide = longestForm([...group.children]) === longestForm(originals); // which spares a layout
    return !title || !upright || isAsWide || this.#makeRoom(group, originals, title);
  }

  /**
   * Move a title out or in with the labels' width. Returns whether both are then within the plot.
   * @param {Element} labels
   * @param {Element[]} originals
   * @param {{selector: string, side: string}} title
   */
  #makeRoom(labels, originals, { selector, side }) {
    const room = this.plot.getBoundingClientRect();
    const box = labels.getBoundingClientRect();
    const growth = box.width - Math.max(...originals.map((node) => node.getBoundingClientRect().width));
    const shift = side === "right" ? growth : -growth;
    const title = this.plot.querySelector(`${selector} text`)?.closest(selector);
    if (!title) return box.left >= room.left && box.right <= room.right;
    const { left, right } = title.getBoundingClientRect();
    const place = title.getAttribute("transform") ?? "";
    title.setAttribute("transform", `translate(${shift},0) ${place}`);
    this.#undo.push(() => title.setAttribute("transform", place));
    return left + shift >= Math.min(left, room.left) && right + shift <= Math.max(right, room.right);
  }
}

/**
 * The longest of these labels, with each digit as 0.
 * @param {Element[]} labels
 */
function longestForm(labels) {
  const forms = labels.map((each) => each.textContent.replaceAll(NO_WIDTH, "").replace(/\d/g, "0"));
  return forms.reduce((longest, form) => (form.length > longest.length ? form : longest), "");
}

/** @param {Tick} tick */
function label({ text, power }) {
  if (!text || !power) return text ? [text] : [];
  const [raised, level] = [power, NO_WIDTH].map((content) =>
    Object.assign(document.createElementNS(SVG, "tspan"), { textContent: content }),
  );
  raised.style.fontSize = "70%";
  raised.setAttribute("dy", "-0.6em");
  level.setAttribute("dy", "0.42em");
  return [`${text}${NO_WIDTH}`, raised, level];
}
