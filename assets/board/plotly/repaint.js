// The quick way to show a new frame. Where only a figure's numbers changed, move the SVG that Plotly already
// drew, which is many times cheaper than `Plotly.react`. Anything else is left to Plotly.

/** @import {Figure, Interval, Layout, Numbers, Trace} from "../types.js" */
/** @import {ColorScaled, FullTrace, GraphDiv} from "./internals.js" */
/** @import {Ticks} from "./ticks.js" */

import { same } from "../values.js";
import { colorsOf, pictureOf } from "./colorscale.js";
import { axesOf, boundData, finite, groupOf } from "./internals.js";
import { onlyStretches } from "./ticks.js";

/** @typedef {(() => void) | null} Step A change to the SVG, or null where only Plotly can make it. */

/**
 * One trace's change.
 * @typedef {object} Change
 * @property {GraphDiv} graph
 * @property {Ticks} ticks
 * @property {FullTrace} drawn As Plotly last drew it, which may be several repaints ago.
 * @property {Trace} before As it is on the screen.
 * @property {Trace} after
 */

const FARTHEST_PIXEL = 1e6;
const XLINK = "http://www.w3.org/1999/xlink";
const NOTHING = () => {};

/**
 * Repaint from the figure `before` to `after`. Every step is planned before any is taken, so if this returns
 * false or throws, it has touched nothing.
 * @param {GraphDiv} graph
 * @param {Ticks} ticks
 * @param {Figure} before
 * @param {Figure} after
 */
export function repaint(graph, ticks, before, after) {
  if (before.data.length !== after.data.length) return false;
  const stretched = !same(before.layout, after.layout);
  const first = stretched ? stretchYAxis(graph, ticks, before, after) : NOTHING;
  if (!first) return false;
  const steps = [first];
  for (const [i, trace] of after.data.entries()) {
    if (!stretched && same(before.data[i], trace)) continue;
    const drawn = graph._fullData[i];
    if (drawn.visible === "legendonly") continue;
    const step = plan({ graph, ticks, drawn, before: before.data[i], after: trace }, after.layout, stretched);
    if (!step) return false;
    steps.push(step);
  }
  for (const step of steps) step();
  return true;
}

/**
 * @param {Change} change
 * @param {Layout} layout
 * @param {boolean} stretched
 * @returns {Step}
 */
function plan(change, layout, stretched) {
  const { drawn, before, after } = change;
  if (drawn.visible !== true) return null;
  if (drawn.type === "heatmap") return recolorHeatmap(change);
  if (drawn.type !== "scatter") return null;
  return stretched || same(before.marker, after.marker) ? moveScatter(change, layout) : recolorMarkers(change);
}

/**
 * The only change of layout that a repaint can follow.
 * @param {GraphDiv} graph
 * @param {Ticks} ticks
 * @param {Figure} before
 * @param {Figure} after
 * @returns {Step}
 */
function stretchYAxis(graph, ticks, before, { data, layout }) {
  const oldRange = before.layout.yaxis?.range;
  const range = layout.yaxis?.range;
  if (!oldRange || !range) return null;
  if (!sameApartFrom(["yaxis"], before.layout, layout)) return null;
  if (!sameApartFrom(["range"], before.layout.yaxis, layout.yaxis)) return null;
  if (layout.shapes || layout.annotations || layout.images || layout.yaxis2) return null;
  if (data.some((trace) => trace.type !== "scatter")) return null;

  const axis = graph._fullLayout.yaxis;
  const log = axis.type === "log";
  const ownTicks = axis.tickmode === "array" || axis.tickformat || axis.ticksuffix;
  if (!isNumeric(axis) || ownTicks || axis.scaleanchor || !onlyStretches(oldRange, range, log)) return null;
  if (axis.visible === false || axis.showticklabels === false) return NOTHING;
  return ticks.renumbering(".ytick", axis.range, range, log);
}

/**
 * Lines, filled outlines and markers whose points move.
 * @param {Change} change
 * @param {Layout} layout
 * @returns {Step}
 */
function moveScatter({ graph, drawn, before, after }, layout) {
  const { x, y } = after;
  if (!sameApartFrom(["x", "y", "customdata"], before, after)) return null;
  if (!isNumbers(x) || !isNumbers(y) || !isNumbers(before.y)) return null;
  if (x.length !== before.y.length || y.length !== before.y.length) return null;

  const closed = drawn.fill === "toself";
  const decorated = drawn.mode.includes("text") || drawn.error_y?.visible || drawn.marker?.angle;
  const curved = (drawn.line?.shape ?? "linear") !== "linear";
  if (decorated || curved || drawn.stackgroup || !(closed || drawn.fill === "none")) return null;

  const [xaxis, yaxis] = axesOf(graph, drawn);
  const rangeMayMove = (xaxis.autorange && x !== before.x) || (yaxis.autorange && y !== before.y);
  if (!isNumeric(xaxis) || !isNumeric(yaxis) || rangeMayMove) return null;

  // Plotly's own y scale is out of date once the axis has been stretched.
  const stretchable = drawn.yaxis === "y" && !yaxis.scaleanchor && !yaxis.autorange;
  const [low, high] = (stretchable && layout.yaxis?.range) || yaxis._rl;
  const pixels = Array.from(x, (_, i) => {
    const down = (yaxis._length * (high - yaxis.c2l(y[i]))) / (high - low);
    return [xaxis.c2p(x[i]), Math.round(100 * down) / 100];
  });
  // NaN, which breaks a line, fails this too.
  if (!pixels.every(([across, down]) => Math.abs(across) + Math.abs(down) < FARTHEST_PIXEL)) return null;

  const group = groupOf(graph, drawn);
  if (!group) return null;
  const paths = group.querySelectorAll(".js-line, .js-fill");
  const markers = group.querySelectorAll(".point");
  if (paths.length !== Number(drawn.mode.includes("lines")) + Number(closed)) return null;
  if (markers.length !== (drawn.mode.includes("markers") ? x.length : 0)) return null;
  return () => {
    const outline = paths.length ? `M${pixels.join("L")}${closed ? "Z" : ""}` : "";
    for (const path of paths) path.setAttribute("d", outline);
    for (const [i, marker] of markers.entries()) marker.setAttribute("transform", `translate(${pixels[i]})`);
  };
}

/**
 * Markers that stay in place and change colour on a scale.
 * @param {Change} change
 * @returns {Step}
 */
function recolorMarkers(change) {
  const { graph, drawn, before, after } = change;
  const values = after.marker?.color;
  const oldRange = fixedRange(before.marker?.cmin, before.marker?.cmax);
  const range = fixedRange(after.marker?.cmin, after.marker?.cmax);
  if (!oldRange || !range || !isNumbers(values) || !values.every(Number.isFinite)) return null;
  if (!sameApartFrom(["marker", "customdata", "hovertext", "hovertemplate"], before, after)) return null;
  if (!sameApartFrom(["color", "cmin", "cmax"], before.marker, after.marker)) return null;

  const scale = drawn.marker;
  const renumber = stretchColorBar(change, scale, [scale.cmin, scale.cmax], oldRange, range);
  /** @type {NodeListOf<SVGElement> | undefined} */
  const markers = groupOf(graph, drawn)?.querySelectorAll(".point");
  if (!renumber || scale.reversescale || markers?.length !== values.length) return null;
  const colors = colorsOf(values, range, scale.colorscale);
  return () => {
    renumber();
    for (const [i, marker] of markers.entries()) marker.style.fill = colors[i];
  };
}

/**
 * A heatmap whose values change.
 * @param {Change} change
 * @returns {Step}
 */
function recolorHeatmap(change) {
  const { graph, drawn, before, after } = change;
  const oldRange = fixedRange(before.zmin, before.zmax);
  const range = fixedRange(after.zmin, after.zmax);
  if (!oldRange || !range || !before.z || !after.z) return null;
  if (!sameApartFrom(["z", "zmin", "zmax"], before, after)) return null;
  if (after.z.length !== before.z.length || after.z[0].length !== before.z[0].length) return null;
  if (drawn.texttemplate || drawn.transpose || drawn.reversescale) return null;

  const renumber = stretchColorBar(change, drawn, [drawn.zmin, drawn.zmax], oldRange, range);
  const group = groupOf(graph, drawn);
  const image = group?.querySelector("image");
  if (!renumber || !group || !image) return null;
  // Plotly scales up an image of one pixel a cell only on an even grid, and marks it so.
  if (drawn.zsmooth !== "fast" && !image.getAttribute("style")?.includes("pixelated")) return null;

  /** @type {{x: number[], y: number[]}[]} */
  const [edges] = boundData(group);
  const [xaxis, yaxis] = axesOf(graph, drawn);
  const flipX = finite(xaxis.c2p(edges.x[0])) > finite(xaxis.c2p(edges.x[edges.x.length - 1]));
  const flipY = finite(yaxis.c2p(edges.y[0])) > finite(yaxis.c2p(edges.y[edges.y.length - 1]));
  const picture = pictureOf(after.z, range, drawn.colorscale, { flipX, flipY });
  return () => {
    renumber();
    image.setAttributeNS(XLINK, "href", picture);
  };
}

/**
 * @param {Change} change
 * @param {ColorScaled} scale
 * @param {Interval} drawnRange
 * @param {Interval} oldRange
 * @param {Interval} range
 * @returns {Step}
 */
function stretchColorBar({ ticks, drawn }, scale, drawnRange, oldRange, range) {
  if (same(oldRange, range)) return NOTHING;
  if (scale.colorbar?.tickvals || !onlyStretches(oldRange, range)) return null;
  if (scale.showscale === false || scale.colorbar?.showticklabels === false) return NOTHING;
  return ticks.renumbering(`.ycb${drawn.uid}tick`, drawnRange, range);
}

/**
 * A colour range that the figure fixes at both ends. Any other is Plotly's to choose.
 * @param {number | undefined} low
 * @param {number | undefined} high
 * @returns {Interval | null}
 */
function fixedRange(low, high) {
  return typeof low === "number" && typeof high === "number" && low < high ? [low, high] : null;
}

/**
 * @param {string[]} keys
 * @param {object | undefined} a
 * @param {object | undefined} b
 */
function sameApartFrom(keys, a, b) {
  const blanks = Object.fromEntries(keys.map((key) => [key, null]));
  return same({ ...a, ...blanks }, { ...b, ...blanks });
}

/**
 * @param {unknown} values
 * @returns {values is Numbers}
 */
function isNumbers(values) {
  return ArrayBuffer.isView(values);
}

/** @param {{type: string}} axis */
function isNumeric({ type }) {
  return type === "linear" || type === "log";
}
