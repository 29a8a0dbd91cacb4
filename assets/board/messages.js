// What a board says in words: a reply's notices, and its own passing toasts.

/** @import {Notice} from "./types.js" */

import { el } from "./dom.js";
import { same } from "./values.js";

const TOAST_MS = 5000;

export class Notices {
  node = el(".ks-notices", { role: "status" });
  /** @type {Notice[]} */
  #latest = [];
  /** @type {Notice[]} */
  #shown = [];
  #paused = false;

  /** @param {Notice[]} notices */
  show(notices) {
    this.#latest = notices;
    if (this.#paused || same(this.#shown, notices)) return;
    this.#shown = notices;
    this.node.replaceChildren(...notices.map(notice));
  }

  /**
   * Notices take room from the panels, so they wait while a point is dragged: it would slip under the pointer.
   * @param {boolean} paused
   */
  setPaused(paused) {
    this.#paused = paused;
    this.show(this.#latest);
  }
}

/** @param {Notice} notice */
function notice({ text, tone }) {
  const node = el(`.ks-notice.ks-${tone}`, {}, el("span", {}, text));
  node.append(el("button", { "aria-label": "Dismiss", onclick: () => node.remove() }, "×"));
  return node;
}

export class Toast {
  node = el(".ks-toasts");
  /** @type {HTMLElement | null} */
  #shown = null;
  #timer = 0;

  /** @param {string} text */
  show(text) {
    this.dismiss();
    this.#shown = this.node.appendChild(el(".ks-toast", { role: "status" }, text));
    this.#timer = setTimeout(() => this.dismiss(), TOAST_MS);
  }

  dismiss() {
    clearTimeout(this.#timer);
    this.#shown?.remove();
  }
}
