// The view's address: made from its settings, and kept in the address bar.

/** @import {Host, Reply} from "./types.js" */

const LONGEST_LINK = 8000;
// Browsers limit how often the address may change, so it follows a drag at its pauses.
const DELAY_MS = { dragging: 300, idle: 80 };

export class Link {
  /** @type {Reply["link"]} */
  settings = {};
  #timer = 0;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  /**
   * @param {Reply["link"]} settings
   * @param {boolean} dragging Whether another reply is on its way.
   */
  follow(settings, dragging) {
    this.settings = settings;
    if (!this.host.linkTo) return;
    clearTimeout(this.#timer);
    const delay = dragging ? DELAY_MS.dragging : DELAY_MS.idle;
    this.#timer = setTimeout(() => this.host.showLink?.(this.address().url), delay);
  }

  /** The address of the view with these settings, and the keys of those that are too long for it. */
  address(settings = this.settings) {
    const entries = Object.entries(settings);
    const omitted = [];
    while (true) {
      const url = this.host.linkTo?.(String(new URLSearchParams(entries))) ?? "";
      if (url.length <= LONGEST_LINK || !entries.length) return { url, omitted };
      entries.sort(([, a], [, b]) => b.length - a.length);
      const [longestKey] = entries[0];
      omitted.push(longestKey);
      entries.shift();
    }
  }

  dispose() {
    clearTimeout(this.#timer);
  }
}

/**
 * A sentence on the settings that an address lacks, if there are any.
 * @param {string[]} omitted
 */
export function leftOut(omitted) {
  return omitted.length ? `Too long for a link, and left out: ${omitted.join(", ")}.` : "";
}
