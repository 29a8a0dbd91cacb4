// The shape of Plotly's internals, as far as this folder reads them, and the readers that its modules share.
// A reader throws if what it finds has another shape; adapter.js catches that.

/** @import {Interval} from "../types.js" */

/**
 * An element that Plotly has drawn in.
 * @typedef {HTMLElement & {
 *   _fullLayout: {_plots: Record<string, Subplot>} & Record<`${string}axis${string}`, FullAxis>,
 *   _fullData: FullTrace[],
 *   calcdata: CalcPoint[][],
 * }} GraphDiv
 */

/** @typedef {{id: string, xaxis: FullAxis, yaxis: FullAxis}} Subplot */
/** @typedef {{x: number, y: number, mrc?: number, trace: FullTrace}} CalcPoint `mrc` is the marker's radius. */
/** @typedef {[position: number, color: string][]} ColorScale */

/**
 * An axis with its defaults filled in.
 * @typedef {object} FullAxis
 * @property {string} type
 * @property {Interval} range
 * @property {boolean} autorange
 * @property {boolean} visible
 * @property {boolean} [showticklabels]
 * @property {string} [tickmode]
 * @property {string} [tickformat]
 * @property {string} [ticksuffix]
 * @property {string} [scaleanchor]
 * @property {number} _offset Pixels from the plot's edge to the axis's start.
 * @property {number} _length In pixels.
 * @property {Interval} _rl The range, in linearised units.
 * @property {(value: number) => number} c2l Data to linearised units.
 * @property {(value: number) => number} c2p Data to pixels along the axis.
 * @property {(pixel: number) => number} p2c
 */

/**
 * What a heatmap and a scatter's markers have in common.
 * @typedef {object} ColorScaled
 * @property {ColorScale} colorscale
 * @property {boolean} [reversescale]
 * @property {boolean} [showscale]
 * @property {{tickvals?: unknown, showticklabels: boolean}} [colorbar]
 */

/**
 * A trace with its defaults filled in.
 * @typedef {ColorScaled & {
 *   type: string, index: number, uid: string, visible: boolean | "legendonly", xaxis: string, yaxis: string,
 *   hoverinfo?: string, customdata?: ArrayLike<unknown>,
 *   mode: string, fill: string, stackgroup?: string, line?: {shape: string}, error_y?: {visible: boolean},
 *   marker: ColorScaled & {angle?: number, cmin: number, cmax: number},
 *   zmin: number, zmax: number, zsmooth?: string | false, transpose?: boolean, texttemplate?: string,
 * }} FullTrace
 */

/**
 * A number read from the internals, where a missing one would otherwise spread as NaN.
 * @param {number} value
 */
export function finite(value) {
  if (!Number.isFinite(value)) throw new TypeError(`Expected a number from Plotly, got ${value}.`);
  return value;
}

/**
 * The data that Plotly has bound to one of its SVG nodes.
 * @template T
 * @param {Element} node
 * @returns {T}
 */
export function boundData(node) {
  return Reflect.get(node, "__data__");
}

/**
 * A trace's x and y axes. It names them "x", "y2" and so on, and the layout "xaxis" and "yaxis2".
 * @param {GraphDiv} graph
 * @param {FullTrace} trace
 */
export function axesOf(graph, trace) {
  return [trace.xaxis, trace.yaxis].map((id) => graph._fullLayout[`${id[0]}axis${id.slice(1)}`]);
}

/**
 * The SVG group in which a scatter or a heatmap is drawn.
 * @param {GraphDiv} graph
 * @param {FullTrace} trace
 */
export function groupOf(graph, trace) {
  const groups = graph.querySelectorAll(trace.type === "heatmap" ? ".heatmaplayer .hm" : ".scatterlayer .trace");
  return [...groups].find((group) => {
    /** @type {CalcPoint[]} */
    const points = boundData(group);
    return points[0].trace.index === trace.index;
  });
}
