// Helpers for plain values.

/**
 * Deep equality. Blobs are shared between replies, so typed arrays compare by identity.
 * @param {unknown} a
 * @param {unknown} b
 * @returns {boolean}
 */
export function same(a, b) {
  if (Object.is(a, b)) return true;
  if (!isContainer(a) || !isContainer(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => same(a[key], b[key]));
}

/**
 * Whether a value is an object or a list, and not a typed array.
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export function isContainer(value) {
  return typeof value === "object" && value !== null && !ArrayBuffer.isView(value);
}

/**
 * Whether a value is a list or a typed array.
 * @param {unknown} value
 * @returns {value is ArrayLike<unknown>}
 */
export function isList(value) {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}
