// The board's one door to Plotly. Only this folder reads Plotly's internals, and only through `#attempt`:
// if they are missing or have changed, a figure is drawn the plain way and has no gestures.

/** @import {Figure, Interval, Layout} from "../types.js" */
/** @import {GraphDiv} from "./internals.js" */

import { el } from "../dom.js";
import { centre, coordinates, markerAt } from "./geometry.js";
import { Repainter } from "./repaint.js";

/** @typedef {[x: number, y: number]} Pixel From the plot's top left corner. */
/** @typedef {{trace: number, index: number, key: unknown}} Marker `key` is its `customdata`. */
/** @typedef {Record<`${"x" | "y"}axis${string}`, Interval>} Ranges By the axis's name in the layout. */

/**
 * The public interface of Plotly, and what it adds to an element that it has drawn in.
 * @typedef {object} Plotly
 * @property {(node: HTMLElement, data: Figure["data"], layout: Layout, config: object) => Promise<unknown>} react
 * @property {(node: HTMLElement, options: object) => Promise<string>} toImage
 * @property {(node: HTMLElement) => void} purge
 * @property {(type: object) => void} register
 * @property {(() => {name: string})[]} [unstarted] Types of trace, left by kernelscope/hosts/bundle.py.
 *
 * @typedef {HTMLElement & {layout: Layout, on: (event: string, listener: (changes: object) => void) => void}} Drawn
 */

/** @returns {Plotly} */
const plotly = () => Reflect.get(window, "Plotly");

const started = new Set(["scatter"]);

/**
 * Start types of trace until the figure's are there. Each is nameless until then, but the plain ones come first.
 * @param {Figure["data"]} traces
 */
function startTypesOf(traces) {
  while (traces.some(({ type = "scatter" }) => !started.has(type))) {
    const next = plotly().unstarted?.shift()?.();
    if (!next) return;
    plotly().register(next);
    started.add(next.name);
  }
}

export class Plot {
  node = el(".ks-plot");
  #drawn = /** @type {Drawn & GraphDiv} */ (/** @type {HTMLElement} */ (this.node));
  #repainter = new Repainter(this.#drawn);
  #hasDrawn = false;
  #hasWarned = false;

  /** @param {{onZoom: (ranges: Ranges) => void, onDoubleClick: () => void}} listeners */
  constructor(listeners) {
    this.listeners = listeners;
  }

  /**
   * The plain draw, through Plotly's public interface alone.
   * @param {Figure} figure
   * @param {object} config
   */
  draw({ data, layout }, config) {
    this.#repainter.withdraw({ data, layout });
    startTypesOf(data);
    plotly().react(this.node, data, layout, config);
    if (this.#hasDrawn) return;
    this.#hasDrawn = true;
    this.#drawn.on("plotly_doubleclick", this.listeners.onDoubleClick);
    this.#drawn.on("plotly_relayout", (changes) => {
      const zoomed = Object.keys(changes).filter((key) => /^[xy]axis\d*\.range/.test(key));
      const names = zoomed.map((key) => /** @type {keyof Ranges} */ (key.split(".")[0]));
      this.listeners.onZoom(this.ranges(names));
    });
  }

  /**
   * Show `figure` without Plotly, in place of the one last `drawn`. Returns false if `draw` must do it.
   * @param {Figure} drawn
   * @param {Figure} figure
   */
  repaint(drawn, figure) {
    return this.#attempt(() => this.#repainter.show(drawn, figure)) ?? false;
  }

  /**
   * The present ranges of these axes.
   * @param {(keyof Ranges)[]} names
   */
  ranges(names) {
    /** @type {Ranges} */
    const ranges = {};
    for (const name of names) {
      const range = this.#drawn.layout[name]?.range;
      if (range) ranges[name] = [...range];
    }
    return ranges;
  }

  /** The figure as SVG text. */
  toSvg() {
    const { width, height } = this.#drawn.layout;
    return plotly().toImage(this.node, { format: "svg", width, height, imageDataOnly: true });
  }

  dispose() {
    this.#repainter.withdraw();
    plotly().purge(this.node);
    this.#hasDrawn = false;
  }

  /**
   * @param {MouseEvent} event
   * @returns {Pixel}
   */
  pixelOf(event) {
    const box = this.node.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  /**
   * Whether an event's target is part of the drawing, and not of its legend.
   * @param {EventTarget | null} target
   */
  isOnCanvas(target) {
    return target instanceof Element && this.node.contains(target) && !target.closest(".legend");
  }

  /** The middle of the first pair of axes, or null if there is none. */
  centre() {
    return this.#attempt(centre);
  }

  /**
   * A pixel in the units of the axes at `anchor`, held within their ends. Null if there are no axes there.
   * @param {Pixel} at
   * @param {Pixel} [anchor]
   */
  coordinates(at, anchor = at) {
    return this.#attempt((graph) => coordinates(graph, at, anchor));
  }

  /**
   * The nearest marker within `reach` pixels, of any trace that hovers or only of the trace `only`.
   * @param {Pixel} at
   * @param {number} reach
   * @param {number} [only]
   */
  markerAt(at, reach, only) {
    return this.#attempt((graph) => markerAt(graph, at, reach, only));
  }

  /**
   * The result of something that reads Plotly's internals, or null if they are not as it expects.
   * @template T
   * @param {(graph: GraphDiv) => T} read
   */
  #attempt(read) {
    if (!this.#hasDrawn) return null;
    try {
      return read(this.#drawn);
    } catch (error) {
      if (!this.#hasWarned) console.warn("Kernelscope cannot read this version of Plotly's internals.", error);
      this.#hasWarned = true;
      return null;
    }
  }
}
