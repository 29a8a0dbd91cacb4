// Part of the quick repaint: where a value lies on an axis whose range may have moved, and which ticks that axis
// or a colour bar then has. The rules are Plotly's, so that nothing jumps when it catches up.

/** @import {Interval, Layout} from "../types.js" */
/** @import {FullAxis, FullTrace, GraphDiv} from "./internals.js" */
/** @import {Ruler, Tick} from "./ticks.js" */

import { clamp, same } from "../values.js";
import { finite } from "./internals.js";

/**
 * @typedef {object} Scale
 * @property {FullAxis} axis As Plotly last drew it.
 * @property {Interval} range As it is now, in powers of ten on a log axis.
 * @property {Interval} ends Its least and greatest pixel, from the plot's corner.
 * @property {(value: number | string) => number} pixel NaN for what is no value of this axis.
 */

const FARTHEST_PIXEL = 1e5;
const PIXELS_A_TICK = { across: 80, up: 40 };
const MOST_TICKS = 100;

/**
 * The scale of each axis by its id, such as "y2". Null if Plotly must lay the axes out again.
 * @param {GraphDiv} graph
 * @param {Layout} drawn
 * @param {Layout} layout
 */
export function scalesOf(graph, drawn, layout) {
  /** @type {Record<string, Scale>} */
  const scales = {};
  for (const axis of Object.values(graph._fullLayout._plots).flatMap(({ xaxis, yaxis }) => [xaxis, yaxis])) {
    const name = /** @type {"xaxis"} */ (axis._name);
    const wanted = layout[name]?.range;
    const moved = wanted && !same(wanted, drawn[name]?.range);
    const isTied = graph._fullLayout._axisConstraintGroups.some((group) => axis._id in group);
    const keepsShape = () =>
      axis.constrain === "domain" && Math.abs(span(wanted ?? axis._rl) / span(axis._rl) - 1) < 1e-6;
    if (!["linear", "log", "category"].includes(axis.type) || (moved && isTied && !keepsShape())) return null;
    scales[axis._id] = scaleOf(axis, moved ? wanted : axis._rl);
  }
  return scales;
}

/**
 * @param {FullAxis} axis
 * @param {Interval} range
 * @returns {Scale}
 */
function scaleOf(axis, range) {
  const { type, _offset: offset, _length: length } = axis;
  const upright = axis._id[0] === "y";
  const start = finite(upright ? offset + length : offset);
  const slope = finite((upright ? -length : length) / span(range));
  const [low] = range;
  /** @param {number | string} value */
  function pixel(value) {
    let at = typeof value === "number" && Number.isFinite(value) ? value : Number.NaN;
    if (type === "log") at = Math.log10(Math.max(at, 0));
    if (type === "category") at = axis._categoriesMap[value] ?? at;
    return clamp(start + slope * (at - low), -FARTHEST_PIXEL, FARTHEST_PIXEL);
  }
  return { axis, range, ends: [offset, offset + length], pixel };
}

/**
 * An axis's new ticks: none if Plotly's still hold, and null if only Plotly can choose them.
 * @param {Scale} scale
 * @param {Layout} layout
 * @returns {Ruler[] | null}
 */
export function axisRuler({ axis, range }, layout) {
  const { dtick } = layout[/** @type {"xaxis"} */ (axis._name)] ?? {};
  if (!axis.visible || (same(range, axis._rl) && (dtick ?? axis.dtick) === axis.dtick)) return [];
  const { _id: id, _length: length } = axis;
  const ticks = ticksOf(axis, range, length, id[0] === "y", dtick);
  if (!ticks) return null;
  const hasZero = Boolean(axis.zeroline) && axis.type === "linear" && range[0] * range[1] <= 0;
  /** @param {Tick} tick */
  const isInside = ({ at }) => range.every((end) => Math.abs(((at - end) * length) / span(range)) > 1);
  const lines = ticks.filter((tick) => isInside(tick) && !(hasZero && tick.at === 0));
  const common = { upright: id[0] === "y", length, drawn: axis._rl, range };
  const title = { selector: `.g-${id}title`, side: axis.side ?? "" };
  return [
    { ...common, selector: `.${id}tick`, ticks: axis.showticklabels ? ticks : [], title },
    { ...common, selector: `.${id}grid`, ticks: axis.showgrid ? lines : [] },
    { ...common, selector: `.${id}zl`, ticks: hasZero ? [{ at: 0 }] : [] },
  ];
}

/**
 * Likewise for a trace's colour bar.
 * @param {GraphDiv} graph
 * @param {FullTrace} trace
 * @returns {Ruler[] | null}
 */
export function colorBarRuler(graph, trace) {
  /** @type {(each: FullTrace) => Interval} */
  const limits = ({ type, zmin, zmax, marker }) => (type === "heatmap" ? [zmin, zmax] : [marker?.cmin, marker?.cmax]);
  const [drawn, range] = [limits(graph._fullData[trace.index]), limits(trace)];
  const { showscale, colorbar } = trace.type === "heatmap" ? trace : trace.marker;
  if (!showscale || !colorbar?.showticklabels || same(drawn, range)) return [];
  const bar = `.cb${trace.uid}`;
  const length = Number(graph.querySelector(`${bar} .cbfill`)?.getAttribute("height"));
  const isAutomatic = colorbar.tickmode === "auto" && colorbar.orientation === "v";
  const all = length && isAutomatic && ticksOf({ ...colorbar, type: "linear" }, range, length, true);
  if (!all) return null;
  // A label that the plot's edge would cut is left out.
  const { t: top, b: bottom } = graph._fullLayout._size;
  const { size } = colorbar.tickfont;
  const ticks = all.filter(({ at }) => {
    const up = (length * (at - range[0])) / span(range);
    return bottom + up >= 0.6 * size && top + length - up >= 0.35 * size;
  });
  const title = { selector: `${bar} .cbtitleunshift`, side: "right" };
  return [{ selector: `.ycb${trace.uid}tick`, upright: true, length, drawn, range, ticks, title }];
}

/**
 * @param {Partial<FullAxis>} axis
 * @param {Interval} range
 * @param {number} length
 * @param {boolean} upright
 * @param {unknown} [given] The step from one tick to the next, if the figure sets it.
 * @returns {Tick[] | null}
 */
function ticksOf(axis, range, length, upright, given) {
  const { type, tickmode, tickformat, tickprefix, ticksuffix, tick0, ticks: marks } = axis;
  if (type === "category" || tickmode === "array" || tickformat || tickprefix || ticksuffix || tick0 || marks) {
    return null;
  }
  const [low, high] = [Math.min(...range), Math.max(...range)];
  const most = axis.nticks || clamp(length / PIXELS_A_TICK[upright ? "up" : "across"], 4, 9) + 1;
  const step = Number(given ?? roundStep((high - low) / most, type === "log"));
  const slack = 1e-4 * (high - low);
  const first = Math.ceil((low - slack) / step);
  const count = Math.floor((high + slack) / step) - first + 1;
  if (!(count <= MOST_TICKS)) return null;
  const size = Math.floor(Math.log10(Math.max(-low, high)) + 0.01);
  return Array.from({ length: count }, (_, i) => {
    const at = (first + i) * step;
    return { at, ...(type === "log" ? powerLabel(at) : numberLabel(at, Math.abs(size) > 3 ? size : 0)) };
  });
}

/**
 * The next round step above `least`. NaN if a log axis needs ticks between its decades.
 * @param {number} least
 * @param {boolean} log
 */
function roundStep(least, log) {
  if (log) return least > 0.7 ? Math.ceil(least) : Number.NaN;
  const decade = 10 ** Math.floor(Math.log(least) / Math.LN10);
  return decade * ([2, 5].find((step) => step > least / decade) ?? 10);
}

/** @param {number} exponent */
function powerLabel(exponent) {
  if (exponent === 0 || exponent === 1) return { text: String(10 ** exponent) };
  return { text: "10", power: signed(exponent) };
}

/**
 * @param {number} value
 * @param {number} exponent
 */
function numberLabel(value, exponent) {
  const digits = signed(Number((value / 10 ** exponent).toPrecision(12)));
  return exponent && value ? { text: `${digits}×10`, power: signed(exponent) } : { text: digits };
}

/** @param {number} value */
const signed = (value) => String(value).replace("-", "−");

/** @param {Interval} range */
const span = ([from, to]) => to - from;
