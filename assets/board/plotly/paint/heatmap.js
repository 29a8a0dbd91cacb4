// Paints a heatmap on an even grid, as a picture of one pixel a cell that is scaled up.

/** @import {Interval} from "../../types.js" */
/** @import {Scale} from "../axes.js" */
/** @import {Painter} from "./pen.js" */

import { pictureOf } from "./colorscale.js";
import { clipToAxes } from "./pen.js";

/** @type {Painter} */
export function paintHeatmap(context, trace, x, y) {
  const { z, zmin, zmax, zsmooth, colorscale, xgap = 0, ygap = 0 } = trace;
  const [rows, columns] = [z.length, z[0].length];
  const [across, down] = [edgesOf(trace.x, columns, x), edgesOf(trace.y, rows, y)];
  if (!across || !down) return false;
  clipToAxes(context, x, y);
  if (xgap || ygap) {
    context.beginPath();
    for (const [left, width] of cellsOf(across, columns, xgap)) {
      for (const [top, height] of cellsOf(down, rows, ygap)) context.rect(left, top, width, height);
    }
    context.clip();
  }
  context.imageSmoothingEnabled = Boolean(zsmooth);
  context.transform((across[1] - across[0]) / columns, 0, 0, (down[1] - down[0]) / rows, across[0], down[0]);
  context.drawImage(pictureOf(z, [zmin, zmax], colorscale), 0, 0);
  return true;
}

/**
 * The pixels where the first cell starts and the last ends, or null if the cells are not all alike.
 * @param {ArrayLike<number> | undefined} given Their centres.
 * @param {number} count
 * @param {Scale} scale
 * @returns {Interval | null}
 */
function edgesOf(given, count, scale) {
  const centres = Array.from(given ?? Array(count).keys());
  const [first, last] = [centres[0], centres[centres.length - 1]];
  const step = count > 1 ? (last - first) / (count - 1) : 1;
  const isEven = centres.every((centre, i) => Math.abs(centre - first - i * step) <= Math.abs(step) / 100);
  if (centres.length !== count || !isEven || scale.axis.type !== "linear") return null;
  const [start, end] = [scale.pixel(first - step / 2), scale.pixel(last + step / 2)];
  // Plotly's picture is a whole number of pixels long.
  const length = Math.round(Math.abs(end - start));
  return start < end ? [start, start + length] : [end + length, end];
}

/**
 * The start and the length of each cell, less its gap.
 * @param {Interval} edges
 * @param {number} count
 * @param {number} gap
 */
function cellsOf(edges, count, gap) {
  const [start, length] = [Math.min(...edges), Math.abs(edges[1] - edges[0])];
  /** @param {number} i */
  const edge = (i) => Math.round((i * length) / count);
  return Array.from({ length: count }, (_, i) => [start + edge(i) + Math.floor(gap / 2), edge(i + 1) - edge(i) - gap]);
}
