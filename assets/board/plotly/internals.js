// The shape of Plotly's internals, as far as this folder reads them, and the readers that its modules share.
// A reader throws if what it finds has another shape; adapter.js catches that.

/** @import {Interval} from "../types.js" */

/**
 * An element that Plotly has drawn in.
 * @typedef {HTMLElement & {
 *   _fullLayout: FullLayout,
 *   _fullData: FullTrace[],
 *   calcdata: CalcPoint[][],
 * }} GraphDiv
 */

/**
 * @typedef {Record<`${string}axis${string}`, FullAxis> & {
 *   width: number, height: number, barmode?: string, _plots: Record<string, Subplot>,
 *   _axisConstraintGroups: Record<string, number>[], _size: {t: number, b: number}, scene: FullScene,
 * }} FullLayout
 */

/**
 * A 3-D plot, and what draws it with WebGL. A matrix has its 16 entries column by column.
 * @typedef {Record<`${"x" | "y" | "z"}axis`, FullAxis> & {
 *   aspectmode: string, _scene: {container: HTMLElement, glplot: GlPlot},
 * }} FullScene
 *
 * @typedef {{
 *   objects: object[], add: (object: object) => void, remove: (object: object) => void,
 *   cameraParams: {view: ArrayLike<number>, projection: ArrayLike<number>},
 * }} GlPlot
 */

/** @typedef {{id: string, xaxis: FullAxis, yaxis: FullAxis}} Subplot */
/**
 * `mrc` is a marker's radius, and `p0` and `p1` are the sides of a bar.
 * @typedef {{x: number, y: number, mrc?: number, p0: number, p1: number, trace: FullTrace}} CalcPoint
 */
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
 * @property {string} [tickprefix]
 * @property {string} [ticks]
 * @property {string} [side]
 * @property {number} [nticks]
 * @property {number | string} [dtick]
 * @property {number} [tick0]
 * @property {boolean} [showgrid]
 * @property {boolean} [zeroline]
 * @property {string} [constrain]
 * @property {string} _id Such as "y2".
 * @property {string} _name Such as "yaxis2".
 * @property {Record<string, number>} _categoriesMap
 * @property {number} _offset Pixels from the plot's edge to the axis's start.
 * @property {number} _length In pixels.
 * @property {Interval} _rl The range, in linearised units.
 * @property {(value: number) => number} c2p Data to pixels along the axis.
 * @property {(pixel: number) => number} p2c
 */

/**
 * What a heatmap and a scatter's markers have in common.
 * @typedef {object} ColorScaled
 * @property {ColorScale} colorscale
 * @property {boolean} [showscale]
 * @property {Partial<FullAxis> & {orientation: string, tickfont: Font}} [colorbar]
 */

/**
 * One value for all of a trace's points, or one for each.
 * @template T
 * @typedef {T | ArrayLike<T>} Each
 */

/** @typedef {{color: string, width: number, dash?: string, shape?: string}} Line */
/** @typedef {{color: Each<string>, size: number, family: string, weight: number | string}} Font */

/**
 * @typedef {ColorScaled & {
 *   color: Each<string> | ArrayLike<number>, cmin: number, cmax: number,
 *   size: Each<number>, symbol: Each<string>, opacity: number, line: Line,
 * }} FullMarker
 */

/**
 * A trace with its defaults filled in. Each type has only some of these.
 * @typedef {ColorScaled & {
 *   type: string, index: number, uid: string, visible: boolean | "legendonly", xaxis: string, yaxis: string,
 *   x: ArrayLike<number>, y: ArrayLike<number>, hoverinfo?: string, customdata?: ArrayLike<unknown>,
 *   mode: string, line: Line, fill: string, fillcolor: string, marker: FullMarker, cliponaxis?: boolean,
 *   text?: Each<string>, textposition: Each<string>, textfont: Font, outsidetextfont: Font,
 *   error_y?: Line & {visible: boolean, type: string, value: number, valueminus?: number, thickness: number},
 *   z: ArrayLike<number>[], zmin: number, zmax: number, zsmooth?: string | false, xgap?: number, ygap?: number,
 *   i: number[], j: number[], k: number[], color: string, opacity: number, lighting: {diffuse: number},
 *   autocontour: boolean, contours: {start: number, end: number, size: number, coloring: string},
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
 * A trace names its axes "x", "y2" and so on, and the layout "xaxis" and "yaxis2".
 * @param {GraphDiv} graph
 * @param {string} id
 */
export function axisOf(graph, id) {
  return graph._fullLayout[`${id[0]}axis${id.slice(1)}`];
}
