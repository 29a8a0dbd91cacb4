// Part of the quick repaint: values to colours, and a heatmap to a picture.

/** @import {Interval} from "../types.js" */
/** @import {ColorScale} from "./internals.js" */

import { clamp } from "../values.js";

const LEVELS = 256;
const TRANSPARENT = 0;

/** @type {Map<string, Uint32Array>} The same for every board, as it is keyed by the colours themselves. */
const tables = new Map();

/**
 * A CSS colour for each value.
 * @param {ArrayLike<number>} values
 * @param {Interval} range
 * @param {ColorScale} colorscale
 */
export function colorsOf(values, [low, high], colorscale) {
  const channels = new Uint8Array(lookupTable(colorscale).buffer);
  return Array.from(values, (value) => {
    const at = 4 * levelOf(value, low, high);
    return `rgb(${channels.subarray(at, at + 3)})`;
  });
}

/**
 * A matrix as the data URL of a picture of one pixel a cell. NaN is left clear.
 * @param {ArrayLike<number>[]} rows
 * @param {Interval} range
 * @param {ColorScale} colorscale
 * @param {{flipX: boolean, flipY: boolean}} orientation
 */
export function pictureOf(rows, [low, high], colorscale, { flipX, flipY }) {
  const height = rows.length;
  const width = rows[0].length;
  const colors = lookupTable(colorscale);
  const picture = new ImageData(width, height);
  const pixels = new Uint32Array(picture.data.buffer);
  for (let i = 0; i < height; i++) {
    const row = rows[flipY ? height - 1 - i : i];
    for (let j = 0; j < width; j++) {
      const value = row[flipX ? width - 1 - j : j];
      pixels[i * width + j] = colors[levelOf(value, low, high)] ?? TRANSPARENT;
    }
  }
  const context = canvas(width, height);
  context.putImageData(picture, 0, 0);
  return context.canvas.toDataURL();
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
function levelOf(value, low, high) {
  return Math.round((LEVELS - 1) * clamp((value - low) / (high - low), 0, 1));
}

/**
 * The pixel of each level of a colour scale.
 * @param {ColorScale} colorscale
 */
function lookupTable(colorscale) {
  const key = String(colorscale);
  const known = tables.get(key);
  if (known) return known;
  const context = canvas(LEVELS, 1);
  const gradient = context.createLinearGradient(0.5, 0, LEVELS - 0.5, 0);
  for (const [position, color] of colorscale) gradient.addColorStop(position, color);
  context.fillStyle = gradient;
  context.fillRect(0, 0, LEVELS, 1);
  const table = new Uint32Array(context.getImageData(0, 0, LEVELS, 1).data.buffer);
  tables.set(key, table);
  return table;
}

/**
 * @param {number} width
 * @param {number} height
 */
function canvas(width, height) {
  const node = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (node.getContext("2d", { willReadFrequently: true }));
}
