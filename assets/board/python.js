// "Copy as Python": asks the view for its code, and puts the answer on the clipboard.

/** @import {Board} from "./board.js" */
/** @import {Reply} from "./types.js" */

import { copy, el } from "./dom.js";

export class CopyPython {
  node = el(
    "button",
    { hidden: true, title: "Code that computes this view's Gram matrix.", onclick: () => this.#press() },
    "Copy as Python",
  );
  /** Code that came too long after the press for the browser to allow a copy. The next press needs no wait. */
  #ready = "";

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /**
   * @param {Reply} reply
   * @param {boolean} asked Whether it answers a press.
   */
  receive({ python, waiting }, asked) {
    this.node.hidden = python === null;
    this.forget();
    if (asked && python) this.#copy(python);
    else if (asked && waiting) this.board.toast.show("Nothing was copied. Try again when the work has ended.");
  }

  forget() {
    this.#ready = "";
  }

  #press() {
    this.board.sweep.pause();
    if (this.#ready) this.#copy(this.#ready);
    else this.board.ask({ python: true });
  }

  /** @param {string} code */
  async #copy(code) {
    const copied = await copy(code);
    this.#ready = copied ? "" : code;
    this.board.toast.show(
      copied
        ? "Python copied. It computes this view's Gram matrix, as “gram”."
        : "The code is ready. Press “Copy as Python” again to copy it.",
    );
  }
}
