// "Copy as Python": asks the view for its code, and puts the answer on the clipboard.

/** @import {ToolMaker} from "./types.js" */

import { copy } from "./dom.js";

/** @type {ToolMaker} */
export function copyPython(board) {
  /** Code that came too long after the press for the browser to allow a copy. The next press needs no wait. */
  let ready = "";

  /** @param {string} code */
  async function copyCode(code) {
    const copied = await copy(code);
    ready = copied ? "" : code;
    board.toast.show(
      copied
        ? "Python copied. It computes this view's Gram matrix, as “gram”."
        : "The code is ready. Choose “Copy as Python” again to copy it.",
    );
  }

  return {
    name: "python",
    label: "Copy as Python",
    tip: "Code that computes this view's Gram matrix.",
    offered: ({ python }) => python !== null,
    press() {
      board.sweep.pause();
      if (ready) copyCode(ready);
      else board.ask({ python: true });
    },
    receive({ python, waiting }, request) {
      ready = "";
      if (!request?.python) return;
      if (python) copyCode(python);
      else if (waiting) board.toast.show("Nothing was copied. Try again when the work has ended.");
    },
    forget() {
      ready = "";
    },
  };
}
