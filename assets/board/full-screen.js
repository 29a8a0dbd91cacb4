// One panel on the whole screen, with the controls beside it. Where the browser has no full screen, as on an
// iPhone, they fill the window.

/** @import {Board} from "./board.js" */

import { el } from "./dom.js";

export class FullScreen {
  /** @type {HTMLElement | null} */
  #panel = null;
  #exit = el("button.ks-tool.ks-exit", { onclick: () => this.leave() }, "Exit full screen");
  #listeners = new AbortController();

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /** @param {HTMLElement} panel */
  toggle(panel) {
    if (this.#panel) this.leave();
    else this.#enter(panel);
  }

  /** @param {HTMLElement} panel */
  #enter(panel) {
    const { frame } = this.board;
    this.#panel = panel;
    panel.classList.add("ks-enlarged");
    panel.querySelector("header")?.append(this.#exit);
    frame.classList.add("ks-full");
    this.#listeners = new AbortController();
    const { signal } = this.#listeners;
    frame.addEventListener("fullscreenchange", () => document.fullscreenElement === frame || this.leave(), { signal });
    document.addEventListener("keydown", (event) => event.key === "Escape" && this.leave(), { signal });
    frame.requestFullscreen?.().catch(() => {});
  }

  /** A control may have taken the panel away. */
  leaveIfGone() {
    if (!this.#panel?.isConnected) this.leave();
  }

  leave() {
    const [panel, { frame }] = [this.#panel, this.board];
    if (!panel) return;
    this.#panel = null;
    this.#listeners.abort();
    if (document.activeElement === this.#exit) panel.querySelector("summary")?.focus();
    this.#exit.remove();
    panel.classList.remove("ks-enlarged");
    frame.classList.remove("ks-full");
    if (document.fullscreenElement === frame) document.exitFullscreen();
    panel.scrollIntoView({ block: "nearest" });
  }
}
