// Reads the messages that kernelscope/board/wire.py packs, and keeps their blobs for the next reply.

/** @import {Bytes, Reply} from "./types.js" */

import { isContainer } from "./values.js";

/** @typedef {{$blob: string, form: "bytes" | "text" | "float32" | "float64", shape: number[]}} BlobReference */
/** @typedef {{bytes: Bytes, views: Record<string, unknown>}} HeldBlob */

const LENGTH_BYTES = 4;
const utf8 = new TextDecoder();

export class Wire {
  /** @type {Map<string, HeldBlob>} */
  #blobs = new Map();

  /** The names of the blobs that the server need not send again. */
  get held() {
    return [...this.#blobs.keys()];
  }

  /**
   * The reply in `bytes`, or null if it refers to a blob that is no longer held.
   * @param {Uint8Array} bytes
   */
  unpack(bytes) {
    let at = LENGTH_BYTES + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
    /** @type {{body: unknown, blobs: [name: string, length: number][]}} */
    const { body, blobs } = JSON.parse(utf8.decode(bytes.subarray(LENGTH_BYTES, at)));
    for (const [name, length] of blobs) {
      if (!this.#blobs.has(name)) this.#blobs.set(name, { bytes: bytes.slice(at, at + length), views: {} });
      at += length;
    }

    /** @type {Map<string, HeldBlob>} */
    const used = new Map();
    let complete = true;

    /** @param {BlobReference} reference */
    const resolve = (reference) => {
      const blob = this.#blobs.get(reference.$blob);
      if (!blob) {
        complete = false;
        return null;
      }
      used.set(reference.$blob, blob);
      const key = `${reference.form} ${reference.shape}`;
      blob.views[key] ??= view(blob.bytes, reference);
      return blob.views[key];
    };

    /** @type {(value: unknown) => unknown} */
    const decode = (value) => {
      if (Array.isArray(value)) return value.map(decode);
      if (!isContainer(value)) return value;
      if (value.$number) return Number(value.$number);
      if (value.$blob) return resolve(/** @type {BlobReference} */ (value));
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, decode(item)]));
    };

    const reply = /** @type {Reply} */ (decode(body));
    this.#blobs = used;
    return complete ? reply : null;
  }
}

/**
 * @param {Bytes} bytes
 * @param {BlobReference} reference
 */
function view(bytes, { form, shape }) {
  if (form === "bytes") return bytes;
  if (form === "text") return utf8.decode(bytes);
  const flat = form === "float32" ? new Float32Array(bytes.buffer) : new Float64Array(bytes.buffer);
  if (shape.length === 1) return flat;
  const [rows, columns] = shape;
  return Array.from({ length: rows }, (_, row) => flat.subarray(row * columns, (row + 1) * columns));
}
