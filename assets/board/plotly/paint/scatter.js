// Paints a scatter trace: its fill, stems, line, markers and text.

/** @import {Pixel} from "../adapter.js" */
/** @import {Scale} from "../axes.js" */
/** @import {FullMarker, FullTrace} from "../internals.js" */
/** @import {Context, Painter} from "./pen.js" */

import { colorsOf } from "./colorscale.js";
import { addLine, clipToAxes, stroke, textAt, valueAt } from "./pen.js";

const ARM = 0.8 / Math.SQRT2;
/** The corners of each symbol, in radii. A circle has none. @type {Record<string, number[][] | undefined>} */
// biome-ignore format: a symbol a line
const SYMBOLS = {
  circle: [],
  square: [[1, 1], [-1, 1], [-1, -1], [1, -1]],
  diamond: [[1.3, 0], [0, 1.3], [-1.3, 0], [0, -1.3]],
  "triangle-up": [[-1.155, 0.5], [1.155, 0.5], [0, -1]],
  "line-ns": [[0, 1.4], [0, -1.4]],
  x: [[0, 1], [1, 2], [2, 1], [1, 0], [2, -1], [1, -2], [0, -1], [-1, -2], [-2, -1], [-1, 0], [-2, 1], [-1, 2]]
    .map(([across, down]) => [ARM * across, ARM * down]),
};

/** @type {Painter} */
export function paintScatter(context, trace, x, y) {
  const { mode, fill, line } = trace;
  const shape = line?.shape ?? "linear";
  if (!["none", "toself", "tozeroy"].includes(fill) || !["linear", "spline"].includes(shape)) return false;
  /** @type {Pixel[]} */
  const pixels = Array.from(trace.x, (value, i) => [x.pixel(value), y.pixel(trace.y[i])]);

  context.save();
  clipToAxes(context, x, y);
  const runs = mode.includes("lines") || fill !== "none" ? unbroken(pixels) : [];
  const path = new Path2D();
  for (const run of runs) addLine(path, run, shape === "spline");
  if (fill !== "none" && runs.length) {
    context.fillStyle = trace.fillcolor;
    context.fill(fill === "toself" ? path : downTo(y.pixel(0), runs.flat(), shape === "spline"));
  }
  const hasStems = paintErrorBars(context, trace, pixels, y);
  if (mode.includes("lines")) stroke(context, path, line);
  context.restore();

  if (trace.cliponaxis !== false) clipToAxes(context, x, y);
  if (!hasStems || (mode.includes("markers") && !paintMarkers(context, trace.marker, pixels))) return false;
  return !mode.includes("text") || paintTexts(context, trace, pixels);
}

/** @param {Pixel} pixel */
const isPoint = (pixel) => !Number.isNaN(pixel[0] + pixel[1]);

/**
 * The runs of a line between its gaps.
 * @param {Pixel[]} pixels
 */
export function unbroken(pixels) {
  /** @type {Pixel[][]} */
  const runs = [[]];
  for (const pixel of pixels) {
    if (isPoint(pixel)) runs[runs.length - 1].push(pixel);
    else runs.push([]);
  }
  return runs.filter((run) => run.length);
}

/**
 * The area between a line and a level.
 * @param {number} level
 * @param {Pixel[]} pixels
 * @param {boolean} smooth
 */
function downTo(level, pixels, smooth) {
  const area = new Path2D();
  addLine(area, pixels, smooth);
  area.lineTo(pixels[pixels.length - 1][0], level);
  area.lineTo(pixels[0][0], level);
  return area;
}

/**
 * Only those that are a percentage and have no caps, as stems are.
 * @param {Context} context
 * @param {FullTrace} trace
 * @param {Pixel[]} pixels
 * @param {Scale} y
 */
function paintErrorBars(context, trace, pixels, y) {
  if (!trace.error_y?.visible) return true;
  const { type, width, thickness, color, value: above, valueminus: below = above } = trace.error_y;
  if (type !== "percent" || width) return false;
  const path = new Path2D();
  for (const [i, [across]] of pixels.entries()) {
    const percent = Math.abs(trace.y[i]) / 100;
    path.moveTo(across, y.pixel(trace.y[i] - below * percent));
    path.lineTo(across, y.pixel(trace.y[i] + above * percent));
  }
  stroke(context, path, { color, width: thickness });
  return true;
}

/**
 * @param {Context} context
 * @param {FullMarker} marker
 * @param {Pixel[]} pixels
 */
export function paintMarkers(context, { color, colorscale, cmin, cmax, size, symbol, opacity, line }, pixels) {
  const values = /** @type {ArrayLike<number>} */ (color);
  if (typeof line.color === "object" || typeof line.width === "object" || typeof opacity === "object") return false;
  if (colorscale && !Array.from(values).every(Number.isFinite)) return false;
  const colors = colorscale ? colorsOf(values, [cmin, cmax], colorscale) : /** @type {string | string[]} */ (color);
  context.globalAlpha = opacity;
  context.lineWidth = line.width || 1;
  context.strokeStyle = line.color;
  let inHand = "";
  for (const [i, pixel] of pixels.entries()) {
    const name = String(valueAt(symbol, i));
    const isOpen = name.endsWith("-open");
    const corners = SYMBOLS[isOpen ? name.slice(0, -"-open".length) : name];
    const radius = valueAt(size, i) / 2;
    if (!corners) return false;
    if (!isPoint(pixel) || !(radius > 0)) continue;
    context.beginPath();
    if (!corners.length) context.arc(pixel[0], pixel[1], radius, 0, 2 * Math.PI);
    for (const [across, down] of corners) context.lineTo(pixel[0] + radius * across, pixel[1] + radius * down);
    if (corners.length > 2) context.closePath();
    const shade = valueAt(colors, i);
    if (shade !== inHand) context.fillStyle = inHand = shade;
    if (!isOpen) context.fill();
    if (isOpen || line.width) {
      context.strokeStyle = isOpen ? shade : line.color;
      context.stroke();
    }
  }
  context.globalAlpha = 1;
  return true;
}

/**
 * @param {Context} context
 * @param {FullTrace} trace
 * @param {Pixel[]} pixels
 */
function paintTexts(context, { mode, marker, text: texts, textfont, textposition }, pixels) {
  if (typeof textfont.size !== "number") return false;
  for (const [i, [across, down]] of pixels.entries()) {
    const text = textAt(context, texts, textfont, i);
    if (text === null) return false;
    const position = valueAt(textposition, i);
    /** @type {(before: string, after: string) => number} */
    const side = (before, after) => Number(position.includes(after)) - Number(position.includes(before));
    const [right, below] = [side("left", "right"), side("top", "bottom")];
    const radius = mode.includes("markers") ? valueAt(marker.size, i) / 2 : 0;
    const gap = radius && radius / 0.8 + 1;
    context.textAlign = /** @type {const} */ (["right", "center", "left"])[right + 1];
    context.fillText(text, across + right * gap, down + below * gap + (0.25 + below / 2) * textfont.size);
  }
  return true;
}
