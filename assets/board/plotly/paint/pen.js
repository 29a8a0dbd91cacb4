// What the painters share: clipping, lines and text, each as Plotly draws it.

/** @import {Pixel} from "../adapter.js" */
/** @import {Scale} from "../axes.js" */
/** @import {Each, Font, FullTrace, GraphDiv, Line} from "../internals.js" */

import { isList } from "../../values.js";

/** @typedef {CanvasRenderingContext2D} Context */

/**
 * Paints one trace. Returns false if it meets what only Plotly can draw.
 * @typedef {(context: Context, trace: FullTrace, x: Scale, y: Scale, graph: GraphDiv) => boolean} Painter
 */

/** In widths of the line. @type {Record<string, number[] | undefined>} */
const DASHES = {
  solid: [],
  dot: [1, 1],
  dash: [3, 3],
  longdash: [5, 5],
  dashdot: [3, 1, 1, 1],
  longdashdot: [5, 2, 1, 2],
};
/** Those that `figures.plain` writes. @type {Record<string, string>} */
const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&#123;": "{" };

/**
 * An attribute's value at one point.
 * @template T
 * @param {Each<T>} attribute
 * @param {number} index
 */
export function valueAt(attribute, index) {
  return /** @type {T} */ (isList(attribute) ? attribute[index] : attribute);
}

/**
 * @param {Context} context
 * @param {Scale} x
 * @param {Scale} y
 */
export function clipToAxes(context, { ends: [left, right] }, { ends: [top, bottom] }) {
  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  context.clip();
}

/**
 * @param {Context} context
 * @param {Path2D} path
 * @param {Line} line
 */
export function stroke(context, path, { color, width, dash = "solid" }) {
  if (!width) return;
  const lengths = DASHES[dash]?.map((share) => share * Math.max(width, 3));
  context.setLineDash(lengths ?? dash.split(/[ ,]+/).map((each) => Number.parseFloat(each)));
  context.strokeStyle = color;
  context.lineWidth = width;
  context.miterLimit = 2;
  context.stroke(path);
  context.setLineDash([]);
}

/**
 * Add a line through these pixels to a path: straight, or a centripetal Catmull-Rom spline.
 * @param {Path2D} path
 * @param {Pixel[]} pixels
 */
export function addLine(path, pixels, smooth = false) {
  path.moveTo(...pixels[0]);
  if (!smooth || pixels.length < 3) {
    for (let i = 1; i < pixels.length; i++) path.lineTo(pixels[i][0], pixels[i][1]);
    return;
  }
  const handles = pixels.slice(1, -1).map((pixel, i) => handlesAt(pixels[i], pixel, pixels[i + 2]));
  path.quadraticCurveTo(...handles[0][0], ...pixels[1]);
  for (let i = 1; i < handles.length; i++) path.bezierCurveTo(...handles[i - 1][1], ...handles[i][0], ...pixels[i + 1]);
  path.quadraticCurveTo(...handles[handles.length - 1][1], ...pixels[pixels.length - 1]);
}

/**
 * The control points before and after a spline's point.
 * @param {Pixel} previous
 * @param {Pixel} point
 * @param {Pixel} next
 * @returns {Pixel[]}
 */
function handlesAt(previous, [x, y], next) {
  const [back, ahead] = [previous, next].map((other) => [other[0] - x, other[1] - y]);
  const [a, b] = [back, ahead].map((step) => Math.sqrt(Math.hypot(...step)));
  const [across, down] = [0, 1].map((i) => (b * b * back[i] - a * a * ahead[i]) / (3 * (a + b)));
  return [b, -a].map((weight) => (weight ? [x + across / weight, y + down / weight] : [x, y]));
}

/**
 * Take up a font, and return a point's text as it reads. Null if it has tags or entities for Plotly to set.
 * @param {Context} context
 * @param {Each<string> | undefined} texts
 * @param {Font} font
 * @param {number} index
 */
export function textAt(context, texts, { color, size, family, weight }, index) {
  const text = String(valueAt(texts, index) ?? "");
  if (!text) return text;
  if (/<|&(?!amp;|lt;|gt;|#123;)#?\w+;/.test(text)) return null;
  context.font = `${weight} ${size}px ${family}`;
  context.fillStyle = valueAt(color, index);
  return text.replace(/&#?\w+;/g, (entity) => ENTITIES[entity]);
}
