// What this tab keeps through a reload. Where the browser refuses storage, it lasts as long as the page.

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
    if (!this.#values.has(key)) {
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
    try {
      sessionStorage.setItem(`kernelscope.${key}`, JSON.stringify(value));
    } catch {}
  }
}
