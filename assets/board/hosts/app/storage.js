// What this tab keeps through a reload. Where the browser refuses storage, it lasts as long as the page.

import { isSlide } from "../../slide.js";

// The iframes of a deck of slides have one storage, and each needs a workspace of its own. So they keep nothing.
const IN_A_DECK = window.parent !== window && isSlide(Object.fromEntries(new URLSearchParams(location.search)));

export class TabStorage {
  /** @type {Map<string, unknown>} */
  #values = new Map();

  /**
   * @template Value
   * @param {string} key
   * @param {Value} otherwise
   * @returns {Value}
   */
  get(key, otherwise) {
    if (!this.#values.has(key) && !IN_A_DECK) {
      try {
        this.#values.set(key, JSON.parse(sessionStorage.getItem(`kernelscope.${key}`) ?? "null"));
      } catch {}
    }
    return /** @type {Value} */ (this.#values.get(key)) ?? otherwise;
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  set(key, value) {
    this.#values.set(key, value);
    if (IN_A_DECK) return;
    try {
      sessionStorage.setItem(`kernelscope.${key}`, JSON.stringify(value));
    } catch {}
  }
}
