// Reads the arrays that kernelscope/board/precision.py writes.

/** @import {Bytes} from "./types.js" */

/**
 * @typedef {object} ArrayDetails
 * @property {string} form "float32", "float64" or "levels"
 * @property {number[]} shape
 * @property {number} [exponent] Of the power of ten that is one level.
 * @property {boolean} [symmetric] Whether only the lower triangle is stored.
 */

/**
 * A vector, or the rows of a matrix.
 * @param {Bytes} bytes
 * @param {ArrayDetails} details
 */
export function readArray(bytes, details) {
  const { form, shape } = details;
  const Floats = form === "float64" ? Float64Array : Float32Array;
  const flat = form === "levels" ? fromLevels(bytes, details) : new Floats(interleave(bytes, Floats.BYTES_PER_ELEMENT));
  if (shape.length === 1) return flat;
  const [rows, columns] = shape;
  return Array.from({ length: rows }, (_, row) => flat.subarray(row * columns, (row + 1) * columns));
}

/**
 * Stored are the first bytes of all the numbers, then the second, and so on.
 * @param {Bytes} planes
 * @param {number} stored The bytes of one number.
 * @param {number} wanted The same, after zeros are added at its high end.
 */
function interleave(planes, stored, wanted = stored) {
  const count = planes.length / stored;
  const bytes = new Uint8Array(count * wanted);
  for (let byte = 0; byte < stored; byte++) {
    for (let i = 0; i < count; i++) bytes[i * wanted + byte] = planes[byte * count + i];
  }
  return bytes.buffer;
}

/**
 * Each cell's level is the sum of the differences above and to the left of it.
 * @param {Bytes} bytes
 * @param {ArrayDetails} details
 */
function fromLevels(bytes, { shape: [rows, columns], exponent = 0, symmetric }) {
  const count = symmetric ? (rows * (rows + 1)) / 2 : rows * columns;
  const differences = new Uint32Array(interleave(bytes, bytes.length / count, 4));
  const cells = new Float32Array(rows * columns);
  const levels = new Int32Array(columns);
  const levelsInOne = 10 ** -exponent;
  for (let row = 0; row < rows; row++) {
    let sum = 0;
    for (let column = 0; column < columns; column++) {
      const far = Math.max(row, column);
      const stored = differences[symmetric ? (far * (far + 1)) / 2 + Math.min(row, column) : row * columns + column];
      sum += (stored >>> 1) ^ -(stored & 1);
      levels[column] += sum;
      cells[row * columns + column] = levels[column] / levelsInOne;
    }
  }
  return cells;
}
