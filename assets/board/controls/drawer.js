// The frame of the controls. On a phone it is a drawer at the foot of the screen, which starts closed.

/** @import {Board} from "../board.js" */

import { el } from "../dom.js";

const ENOUGH_IN_VIEW = 0.85;
const NEW_MOVE_MS = 200; // to measure at every step of a drag would cost a layout each time

export class Drawer {
  #handle = el("button.ks-handle", { "aria-expanded": "false", onclick: () => this.#toggle() }, "Controls");
  #lastMove = 0;

  /**
   * @param {Board} board
   * @param {HTMLElement[]} contents
   */
  constructor(board, contents) {
    this.board = board;
    this.node = el("aside.ks-side", { "aria-label": "Controls" }, this.#handle, contents);
    this.node.addEventListener("input", ({ target, timeStamp }) => {
      if (!(target instanceof HTMLInputElement) || target.type !== "range") return;
      if (timeStamp - this.#lastMove > NEW_MOVE_MS) this.#uncoverPicture();
      this.#lastMove = timeStamp;
    });
  }

  #toggle() {
    const open = this.#handle.ariaExpanded !== "true";
    this.#handle.ariaExpanded = String(open);
    if (open) this.#uncoverPicture();
  }

  /**
   * Unless a picture can be watched above the drawer, scroll the nearest one there. One that is off the screen
   * is fetched only where the view asks for its controls: elsewhere the visitor may be watching a table.
   */
  #uncoverPicture() {
    if (getComputedStyle(this.node).position !== "sticky") return;
    const drawer = this.node.getBoundingClientRect();
    const pictures = [...this.board.panels.node.querySelectorAll(".ks-of-figure, .ks-of-matrix")].map((panel) => {
      const { top, bottom, height } = panel.getBoundingClientRect();
      const inView = Math.min(bottom, drawer.top) - Math.max(top, 0); // negative by how far away it is
      const onScreen = bottom > 0 && top < drawer.bottom;
      return { panel, inView, onScreen, enough: inView >= ENOUGH_IN_VIEW * Math.min(height, drawer.top) };
    });
    if (pictures.some(({ enough }) => enough)) return;
    const unfolded = this.board.root.matches(".ks-unfolded");
    const [nearest] = pictures.filter((each) => each.onScreen || unfolded).sort((a, b) => b.inView - a.inView);
    this.board.root.style.setProperty("--drawer", `${drawer.height}px`);
    nearest?.panel.scrollIntoView({ block: "nearest" });
  }
}
