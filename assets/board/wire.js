// Reads the messages that kernelscope/board/wire.py packs, and keeps their blobs for the next reply.

/** @import {ArrayDetails} from "./numbers.js" */
/** @import {BatchReply, Bytes, Reply} from "./types.js" */

import { readArray } from "./numbers.js";
import { isContainer } from "./values.js";

/** @typedef {{$blob: string} & ArrayDetails} BlobReference Its form may also be "bytes", "text" or "json". */
/** @typedef {{bytes: Bytes, views: Record<string, unknown>}} HeldBlob */

const LENGTH_BYTES = 4;
const utf8 = new TextDecoder();

export class Wire {
  /** @type {Map<string, HeldBlob>} */
  #blobs = new Map();
  /** @type {Map<string, HeldBlob>} Those of the last whole reply, which stay while batches of frames come and go. */
  #onShow = new Map();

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
      if (reference.form === "json") return decode(JSON.parse(utf8.decode(blob.bytes)));
      const key = `${reference.form} ${reference.shape} ${reference.exponent}`;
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

    const reply = /** @type {Reply | BatchReply} */ (decode(body));
    if (!("batch" in reply)) this.#onShow = used;
    this.#blobs = new Map([...this.#onShow, ...used]);
    return complete ? reply : null;
  }
}

/**
 * @param {Bytes} bytes
 * @param {BlobReference} reference
 */
function view(bytes, reference) {
  if (reference.form === "bytes") return bytes;
  return reference.form === "text" ? utf8.decode(bytes) : readArray(bytes, reference);
}

/**
 * @param {BufferSource} bytes
 * @param {CompressionFormat} format
 */
export async function inflate(bytes, format) {
  const { readable, writable } = new DecompressionStream(format);
  const writer = writable.getWriter();
  const [buffer] = await Promise.all([new Response(readable).arrayBuffer(), writer.write(bytes), writer.close()]);
  return new Uint8Array(buffer);
}
