// From a plot's pixels to its data: which axes, which point on them, and which marker.

/** @import {Marker, Pixel} from "./adapter.js" */
/** @import {FullAxis, GraphDiv} from "./internals.js" */

import { clamp } from "../values.js";
import { finite } from "./internals.js";

const EDGE = 4; // pixels beyond an axis's end that still count as on it

/**
 * @param {GraphDiv} graph
 * @returns {Pixel | null}
 */
export function centre(graph) {
  const [first] = Object.values(graph._fullLayout._plots);
  if (!first) return null;
  /** @param {FullAxis} axis */
  const middle = (axis) => finite(axis._offset + axis._length / 2);
  return [middle(first.xaxis), middle(first.yaxis)];
}

/**
 * @param {GraphDiv} graph
 * @param {Pixel} at
 * @param {Pixel} anchor
 */
export function coordinates(graph, [x, y], anchor) {
  const subplot = subplotAt(graph, anchor);
  if (!subplot) return null;
  /** @type {(axis: FullAxis, pixel: number) => number} */
  const along = (axis, pixel) => finite(axis.p2c(clamp(pixel - axis._offset, 0, axis._length)));
  return { x: along(subplot.xaxis, x), y: along(subplot.yaxis, y) };
}

/**
 * @param {GraphDiv} graph
 * @param {Pixel} at
 * @param {number} reach
 * @param {number} [only]
 */
export function markerAt(graph, at, reach, only) {
  const subplot = subplotAt(graph, at);
  if (!subplot) return null;
  const { id, xaxis, yaxis } = subplot;
  /** @type {Marker | null} */
  let nearest = null;
  let least = Infinity;
  for (const points of graph.calcdata) {
    const { trace } = points[0];
    const wanted = only === undefined ? trace.hoverinfo !== "skip" : trace.index === only;
    const drawnHere = trace.visible === true && trace.xaxis + trace.yaxis === id;
    if (!wanted || !drawnHere || !trace.mode?.includes("markers")) continue;
    for (const [index, point] of points.entries()) {
      const x = xaxis._offset + xaxis.c2p(point.x);
      const y = yaxis._offset + yaxis.c2p(point.y);
      const distance = Math.hypot(x - at[0], y - at[1]);
      // Of two as near, the later is drawn on top.
      if (distance <= Math.max(reach, point.mrc ?? 0) && distance <= least) {
        least = distance;
        nearest = { trace: trace.index, index, key: trace.customdata?.[index] ?? null };
      }
    }
  }
  return nearest;
}

/**
 * @param {GraphDiv} graph
 * @param {Pixel} at
 */
function subplotAt(graph, [x, y]) {
  /** @type {(axis: FullAxis, pixel: number) => boolean} */
  const covers = (axis, pixel) => {
    const along = pixel - finite(axis._offset);
    return along >= -EDGE && along <= finite(axis._length) + EDGE;
  };
  return Object.values(graph._fullLayout._plots).find(({ xaxis, yaxis }) => covers(xaxis, x) && covers(yaxis, y));
}
