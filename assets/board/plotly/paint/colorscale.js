// Values to colours, and a matrix to a picture.

/** @import {Interval} from "../../types.js" */
/** @import {ColorScale} from "../internals.js" */

const LEVELS = 256;

/** @type {Map<string, Uint32Array>} The same for every board, as it is keyed by the colours themselves. */
const tables = new Map();
/** A canvas is slow to make, so all pictures pass through this one. */
const scratch = canvas(1, 1);

/**
 * A CSS colour for each value.
 * @param {ArrayLike<number>} values
 * @param {Interval} range
 * @param {ColorScale} colorscale
 */
export function colorsOf(values, [low, high], colorscale) {
  const channels = new Uint8Array(lookupTable(colorscale).buffer);
  return Array.from(values, (value) => {
    const at = 4 * levelOf((value - low) / (high - low));
    return `rgba(${channels.subarray(at, at + 3)},${channels[at + 3] / 255})`;
  });
}

/**
 * A matrix as a picture of one pixel a cell. NaN is left clear. It lasts until the next call.
 * @param {ArrayLike<number>[]} rows
 * @param {Interval} range
 * @param {ColorScale} colorscale
 */
export function pictureOf(rows, [low, high], colorscale) {
  const [height, width] = [rows.length, rows[0].length];
  const colors = lookupTable(colorscale);
  const picture = new ImageData(width, height);
  const pixels = new Uint32Array(picture.data.buffer);
  const scale = 1 / (high - low);
  for (let i = 0; i < height; i++) {
    const row = rows[i];
    for (let j = 0; j < width; j++) {
      if (Number.isFinite(row[j])) pixels[i * width + j] = colors[levelOf((row[j] - low) * scale)];
    }
  }
  if (scratch.canvas.width !== width || scratch.canvas.height !== height) {
    Object.assign(scratch.canvas, { width, height });
  }
  scratch.putImageData(picture, 0, 0);
  return scratch.canvas;
}

/** @param {number} share */
function levelOf(share) {
  if (share >= 1) return LEVELS - 1;
  return share > 0 ? Math.floor((LEVELS - 1) * share + 0.5) : 0;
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
export function canvas(width, height) {
  const node = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (node.getContext("2d", { willReadFrequently: true }));
}
