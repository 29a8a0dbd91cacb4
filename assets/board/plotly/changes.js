// Which figures a repaint can paint, and what may differ from the one that Plotly drew.

/** @import {Figure, Layout, Trace} from "../types.js" */
/** @import {FullTrace, GraphDiv} from "./internals.js" */

import { isContainer, isList, same } from "../values.js";
import { axisOf } from "./internals.js";

/** @param {string} names */
const words = (names) => new Set(names.split(/\s+/));

const UNSEEN = words("meta customdata hovertext hovertemplate");
const COMMON = words("type name showlegend legendgroup legendrank hoverinfo xaxis yaxis x y");
const COLOR_LIMITS = words("zmin zmax marker.cmin marker.cmax");
/** The attributes that each painter knows. @type {Record<string, Set<string> | undefined>} */
const KNOWN = {
  heatmap: words("z zmin zmax zsmooth colorscale showscale colorbar xgap ygap text"),
  contour: words(`z showscale autocontour contours.start contours.end contours.size contours.coloring
    line.color line.width line.dash`),
  scatter3d: words("z mode line.color line.width marker.color marker.size marker.symbol"),
  mesh3d: words("z i j k color opacity lighting.ambient lighting.diffuse"),
  bar: words("marker.color text textposition cliponaxis"),
  scatter: words(`mode cliponaxis fill fillcolor line.color line.width line.dash line.shape
    marker.color marker.size marker.symbol marker.opacity marker.line.color marker.line.width
    marker.colorscale marker.cmin marker.cmax marker.showscale marker.colorbar
    text textposition textfont.color textfont.size textfont.weight
    error_y.type error_y.symmetric error_y.value error_y.valueminus error_y.width error_y.color`),
};
/** These may change if they hold a value for each point. One value for all would show in the legend. */
const DATA = words("x y z i j k text textposition textfont.color marker.color marker.size marker.symbol");
const THUMBNAIL = { xref: "x", yref: "y", xanchor: "center", yanchor: "middle", sizing: "fill" };

/**
 * Whether two figures differ only in their data, their thumbnails, and the ranges of their axes and colours.
 * @param {GraphDiv} graph
 * @param {Figure} drawn
 * @param {Figure} figure
 */
export function onlyDataChanged(graph, drawn, { data, layout }) {
  if (data.length !== drawn.data.length || !same(backdropOf(layout), backdropOf(drawn.layout))) return false;
  if (layout.images?.some((image) => !same(image, { ...image, ...THUMBNAIL }) || "opacity" in image)) return false;
  return data.every((trace, i) => canFollow(graph, graph._fullData[i], drawn.data[i], trace));
}

/**
 * @param {GraphDiv} graph
 * @param {FullTrace} full
 * @param {Trace} drawn
 * @param {Trace} trace
 */
function canFollow(graph, full, drawn, trace) {
  const known = KNOWN[full.type];
  // Plotly gives a trace with no points no defaults, and no place in the legend.
  const points = trace.z ?? trace.x;
  if (!known || !isList(points) || (points.length === 0) !== (full.visible === false)) return false;
  const [before, after] = [attributesOf(drawn), attributesOf(trace)];
  if (before.size !== after.size) return false;
  for (const [name, value] of after) {
    if (!known.has(name) && !COMMON.has(name)) return false;
    const old = before.get(name);
    if (same(old, value) || (COLOR_LIMITS.has(name) && typeof old === "number")) continue;
    if (!DATA.has(name) || !isList(old) || !isList(value)) return false;
    if (full.xaxis && (name === "x" || name === "y")) {
      const axis = axisOf(graph, full[`${name}axis`]);
      if (axis.autorange || axis.type === "category" || (full.type === "bar" && name === "x")) return false;
    }
  }
  if (full.visible === false || !full.xaxis) return true;
  if (trace.z) return sameShape(drawn.z ?? [], trace.z) && (full.type !== "heatmap" || hasLimits(after, "z"));
  return !full.marker?.colorscale || hasLimits(after, "marker.c") || same(drawn.marker, trace.marker);
}

/**
 * A colour range that the figure does not fix at both ends is Plotly's to choose.
 * @param {Map<string, unknown>} attributes
 * @param {string} prefix
 */
function hasLimits(attributes, prefix) {
  return Number(attributes.get(`${prefix}min`)) < Number(attributes.get(`${prefix}max`));
}

/** @type {(a: ArrayLike<number>[], b: ArrayLike<number>[]) => boolean} */
const sameShape = (a, b) => a.length === b.length && a[0]?.length === b[0]?.length;

/**
 * What shows of a trace, by dotted names such as "marker.line.width".
 * @param {Record<string, unknown>} object
 * @param {Map<string, unknown>} found
 */
function attributesOf(object, prefix = "", found = new Map()) {
  for (const [key, value] of Object.entries(object)) {
    if (UNSEEN.has(key)) continue;
    if (isContainer(value) && !isList(value) && key !== "colorbar") attributesOf(value, `${prefix}${key}.`, found);
    else found.set(prefix + key, value);
  }
  return found;
}

/**
 * The part of a layout that only Plotly draws.
 * @param {Layout} layout
 */
function backdropOf({ images, uirevision, ...layout }) {
  const hasPlacedParts = Boolean(layout.shapes || layout.annotations);
  return Object.entries(layout).map(([name, part]) => {
    const mayMove = /^[xy]axis/.test(name) && isContainer(part) && !hasPlacedParts;
    return [name, mayMove ? { ...part, range: Boolean(part.range), dtick: typeof part.dtick } : part];
  });
}
