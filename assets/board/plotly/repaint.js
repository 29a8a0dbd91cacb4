// The quick way to show a new frame. What Plotly last drew stays as a backdrop, with its data hidden, and the
// new data are painted on a canvas over it. That is many times cheaper than `Plotly.react`.

/** @import {Figure, Layout, Trace} from "../types.js" */
/** @import {FullTrace, GraphDiv} from "./internals.js" */
/** @import {Ruler} from "./ticks.js" */

import { el } from "../dom.js";
import { axisRuler, colorBarRuler, scalesOf } from "./axes.js";
import { onlyDataChanged } from "./changes.js";
import { paintBars } from "./paint/bars.js";
import { paintContour } from "./paint/contour.js";
import { paintHeatmap } from "./paint/heatmap.js";
import { paintScatter } from "./paint/scatter.js";
import { Scene } from "./paint/scene.js";
import { Thumbnails } from "./paint/thumbnails.js";
import { Ticks } from "./ticks.js";

/** In the order of Plotly's layers. Each returns false if it meets what it cannot paint. */
const PAINTERS = { heatmap: paintHeatmap, contour: paintContour, bar: paintBars, scatter: paintScatter };

export class Repainter {
  #canvas = el("canvas.ks-repaint");
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
  #thumbnails = new Thumbnails();
  #scene = new Scene();
  /** @type {Figure | null} What is on the canvas. */
  #shown = null;
  #graph;
  #ticks;

  /** @param {GraphDiv} graph */
  constructor(graph) {
    this.#graph = graph;
    this.#ticks = new Ticks(graph);
  }

  /**
   * Show `figure` over the one that Plotly has `drawn`. If this returns false or throws, Plotly must draw it.
   * @param {Figure} drawn
   * @param {Figure} figure
   */
  show(drawn, figure) {
    const graph = this.#graph;
    if (!onlyDataChanged(graph, drawn, figure)) return false;
    const traces = figure.data
      .map((trace, i) => withDefaults(trace, graph._fullData[i]))
      .filter((trace) => trace.visible === true);
    if (figure.layout.scene) return this.#cover([], figure.layout) && this.#scene.paint(this.#context, traces, graph);
    const scales = scalesOf(graph, drawn.layout, figure.layout);
    if (!scales || !traces.every(({ type }) => type in PAINTERS)) return false;
    const rulers = [
      ...Object.values(scales).map((scale) => axisRuler(scale, figure.layout)),
      ...traces.map((trace) => colorBarRuler(graph, trace)),
    ];
    if (rulers.includes(null) || !this.#ticks.show(/** @type {Ruler[][]} */ (rulers).flat())) return false;
    if (!this.#cover(traces, figure.layout)) return false;
    this.#shown = figure;

    const context = this.#context;
    const images = figure.layout.images ?? [];
    const again = () => this.#shown === figure && this.show(drawn, figure);
    this.#thumbnails.load(images, again);
    this.#thumbnails.paint(context, images, "below", scales);
    for (const [type, paint] of Object.entries(PAINTERS)) {
      for (const trace of traces.filter((each) => each.type === type)) {
        context.save();
        const painted = paint(context, trace, scales[trace.xaxis], scales[trace.yaxis], graph);
        context.restore();
        if (!painted) return false;
      }
    }
    this.#thumbnails.paint(context, images, "above", scales);
    return true;
  }

  /**
   * Give the screen back to Plotly, which is about to draw `figure`.
   * @param {Figure} [figure]
   */
  withdraw(figure) {
    this.#shown = null;
    this.#canvas.remove();
    this.#graph.classList.remove("ks-repainted");
    this.#ticks.restore();
    this.#scene.restore();
    this.#thumbnails.load(figure?.layout.images ?? []);
  }

  /**
   * Put an empty canvas over the axes. While it is there, plotly.css hides Plotly's data.
   * @param {FullTrace[]} traces
   * @param {Layout} layout
   */
  #cover(traces, { annotations, shapes, legend }) {
    const [graph, canvas] = [this.#graph, this.#canvas];
    const { width, height } = graph._fullLayout;
    if (!canvas.isConnected) {
      const [backdrop, words, hover] = graph.querySelectorAll(".main-svg");
      if (!hover || traces.some(({ type }) => !backdrop.querySelector(`.${type}layer`))) return false;
      // What lies over the canvas costs the browser a layer to blend, so only what may cover the data does.
      (annotations || shapes || legend?.y !== undefined ? words : hover).before(canvas);
      graph.classList.add("ks-repainted");
    }
    const size = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    canvas.style.width = `${size.width / devicePixelRatio}px`;
    this.#context.reset();
    this.#context.scale(devicePixelRatio, devicePixelRatio);
    return true;
  }
}

/**
 * A trace, with the defaults that Plotly gave the one that it drew in its place.
 * @param {Trace} trace
 * @param {FullTrace} drawn
 */
function withDefaults(trace, drawn) {
  const { x, y, z, i, j, k, zmin = drawn.zmin, zmax = drawn.zmax, text, textposition = drawn.textposition } = trace;
  const { colorscale, colorbar, line } = drawn.marker ?? {};
  const marker = { ...drawn.marker, ...trace.marker, colorscale, colorbar, line };
  const textfont = { ...drawn.textfont, ...trace.textfont };
  return /** @type {FullTrace} */ ({ ...drawn, x, y, z, i, j, k, zmin, zmax, text, textposition, marker, textfont });
}
