// Paints the lines of a contour plot at given levels, found by marching squares.

/** @import {Pixel} from "../adapter.js" */
/** @import {Painter} from "./pen.js" */

import { addLine, clipToAxes, stroke } from "./pen.js";

/** @type {Painter} */
export function paintContour(context, trace, x, y) {
  const { z, autocontour, contours } = trace;
  const { start, end, size, coloring } = contours;
  const isGrid = trace.x?.length === z[0].length && trace.y?.length === z.length;
  if (autocontour || coloring !== "none" || !isGrid || !(size > 0)) return false;
  const [across, down] = [Array.from(trace.x, x.pixel), Array.from(trace.y, y.pixel)];
  const path = new Path2D();
  for (let level = start; level <= end + size / 1e6; level += size) {
    const links = crossings(z, level);
    if (!links) return false;
    for (const sides of chains(links)) {
      const pixels = sides.map((side) => crossingOn(side, z, level, across, down));
      addLine(path, pixels);
    }
  }
  clipToAxes(context, x, y);
  stroke(context, path, trace.line);
  return true;
}

/**
 * Each side of a cell that the level crosses, with the one or two that it goes on to. Null if a value is missing.
 * The side to the right of the grid's point number n is 2n, and the side to the next row is 2n + 1.
 * @param {ArrayLike<number>[]} z
 * @param {number} level
 */
function crossings(z, level) {
  /** @type {Map<number, number[]>} */
  const links = new Map();
  /** @type {(a: number, b: number) => void} */
  const link = (a, b) => {
    links.set(a, [...(links.get(a) ?? []), b]);
    links.set(b, [...(links.get(b) ?? []), a]);
  };
  const width = z[0].length;
  for (let i = 0; i + 1 < z.length; i++) {
    const [row, next] = [z[i], z[i + 1]];
    for (let j = 0; j + 1 < width; j++) {
      const mean = (row[j] + row[j + 1] + next[j] + next[j + 1]) / 4;
      if (Number.isNaN(mean)) return null;
      const high = row[j] > level;
      if (row[j + 1] > level === high && next[j] > level === high && next[j + 1] > level === high) continue;
      const corners = [row[j], row[j + 1], next[j + 1], next[j]].map((value) => value > level);
      const n = i * width + j;
      const around = [2 * n, 2 * (n + 1) + 1, 2 * (n + width), 2 * n + 1];
      const sides = around.filter((_, k) => corners[k] !== corners[(k + 1) % 4]);
      // At a saddle, the middle of the cell says which two corners are joined.
      if (sides.length === 4 && mean > level !== high) sides.push(...sides.splice(0, 1));
      link(sides[0], sides[1]);
      if (sides.length === 4) link(sides[2], sides[3]);
    }
  }
  return links;
}

/**
 * The sides along each line, in order: first the lines with two ends, and then the loops. It uses up `links`.
 * @param {Map<number, number[]>} links
 */
function chains(links) {
  const ends = [...links.keys()].filter((side) => links.get(side)?.length === 1);
  const found = [];
  for (const first of [...ends, ...links.keys()]) {
    const chain = [first];
    while (true) {
      const side = chain[chain.length - 1];
      const next = links.get(side)?.pop();
      if (next === undefined) break;
      const back = links.get(next) ?? [];
      back.splice(back.indexOf(side), 1);
      chain.push(next);
    }
    if (chain.length > 1) found.push(chain);
  }
  return found;
}

/**
 * @param {number} side
 * @param {ArrayLike<number>[]} z
 * @param {number} level
 * @param {number[]} across The pixel of each column.
 * @param {number[]} down The pixel of each row.
 * @returns {Pixel}
 */
function crossingOn(side, z, level, across, down) {
  const point = Math.floor(side / 2);
  const [i, j] = [Math.floor(point / across.length), point % across.length];
  const [k, l] = side % 2 ? [i + 1, j] : [i, j + 1];
  const share = (level - z[i][j]) / (z[k][l] - z[i][j]);
  return [across[j] + share * (across[l] - across[j]), down[i] + share * (down[k] - down[i])];
}
