// Loads what kernelscope/hosts/static/archive.py has stored, and packs replies from it as a server would.

/** @import {Bytes} from "../../types.js" */
/** @import {Frame, Place} from "./types.js" */

import { el } from "../../dom.js";
import { inflate } from "../../wire.js";

export class Archive {
  /** @type {string[]} */
  #records;
  /** @type {Map<string, Bytes>} */
  #blobs = new Map();

  /**
   * @param {string} name
   * @param {string} address Of its script, unless the page has run that already.
   */
  static async load(name, address) {
    const stored = () => Reflect.get(window, "kernelscopeArchives")?.[name];
    if (!stored()) {
      await new Promise((onload, onerror) => document.head.append(el("script", { src: address, onload, onerror })));
    }
    const [records, contents] = await Promise.all(stored().map(decode));
    return new Archive(records, contents);
  }

  /**
   * @param {Bytes} records
   * @param {Bytes} contents
   */
  constructor(records, contents) {
    this.#records = new TextDecoder().decode(records).trimEnd().split("\n");
    /** @type {{index: {scenes: Frame[][], places: Place[]}, blobs: [string, number][]}} */
    const { index, blobs } = this.record(this.#records.length - 1);
    this.scenes = index.scenes;
    this.places = index.places;
    let at = 0;
    for (const [name, length] of blobs) {
      this.#blobs.set(name, contents.subarray(at, at + length));
      at += length;
    }
  }

  /**
   * A copy, which the caller may change.
   * @param {number} number
   */
  record(number) {
    return JSON.parse(this.#records[number]);
  }

  /**
   * A reply in the form that wire.js reads.
   * @param {unknown} body
   * @param {string[]} held
   */
  pack(body, held) {
    /** @type {Map<string, Bytes>} */
    const wanted = new Map();
    const text = JSON.stringify(body, (key, value) => {
      const blob = key === "$blob" && !held.includes(value) && this.#blobs.get(value);
      if (blob) wanted.set(value, blob);
      return value;
    });
    const lengths = [...wanted].map(([name, bytes]) => /** @type {const} */ ([name, bytes.length]));
    const head = new TextEncoder().encode(`{"body":${text},"blobs":${JSON.stringify(lengths)}}`);
    const packed = new Uint8Array(lengths.reduce((sum, [, length]) => sum + length, 4 + head.length));
    new DataView(packed.buffer).setUint32(0, head.length, true);
    packed.set(head, 4);
    let at = 4 + head.length;
    for (const bytes of wanted.values()) {
      packed.set(bytes, at);
      at += bytes.length;
    }
    return packed;
  }
}

/** @param {string} base64 */
function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  return inflate(bytes, "deflate");
}
