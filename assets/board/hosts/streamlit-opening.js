// A stand-in for Streamlit's frame, in which a page is drawn and works while Streamlit is still starting.

/** @import {ThemeName} from "../types.js" */
/** @import {Tab} from "./app/tab.js" */

import { el } from "../dom.js";

const HEAD_START_MS = 600;
const REST_MS = 200;
const OPEN_LIST = ":is(select:open)";
const IN_FOCUS = ":is(:read-write, select):focus, dialog[open]";

export class Opening {
  /** @type {number | undefined} Where the board was before the first part left, if the page was scrolled. */
  boardTop;
  #stage;
  #fingers = 0;
  #stirredAt = -REST_MS;

  /**
   * Put the tab's parts on the screen, where streamlit.css will later have them.
   * @param {Tab} tab
   */
  constructor({ title, actions, stage, overlays }) {
    this.node = el(".ks-opening", {}, el("header", {}, title, actions), stage, overlays);
    this.#stage = stage;
    document.body.append(this.node);
    /** @param {Event} event */
    const stir = (event) => {
      this.#stirredAt = performance.now();
      if ("touches" in event) this.#fingers = /** @type {TouchEvent} */ (event).touches.length;
    };
    for (const type of ["touchstart", "touchend", "touchcancel", "scroll"]) {
      this.node.addEventListener(type, stir, { capture: true, passive: true });
    }
  }

  /** Settles once a move would cut nothing short: a drag, a click, a swipe, an open list or typing. */
  async atRest() {
    const fragile = "moveBefore" in this.node ? OPEN_LIST : IN_FOCUS;
    const isInUse = () =>
      this.#fingers || performance.now() - this.#stirredAt < REST_MS || this.node.matches(`:active, :has(${fragile})`);
    while (this.node.isConnected && isInUse()) await new Promise((later) => setTimeout(later, REST_MS));
    if (this.node.scrollTop) this.boardTop ??= this.#stage.getBoundingClientRect().top;
  }
}

/** Run Streamlit's script, which delivery.py has the browser fetch and hold. */
export function startStreamlit() {
  const link = document.querySelector("link#streamlit");
  if (link instanceof HTMLLinkElement) import(link.href);
}

/**
 * Streamlit would hold up the first picture, so it starts once that is on the screen, unless that is slow to come.
 * @param {HTMLElement} stage
 */
export function startStreamlitAfter(stage) {
  setTimeout(startStreamlit, HEAD_START_MS);
  const replies = new MutationObserver(() => {
    replies.disconnect();
    requestAnimationFrame(() => setTimeout(startStreamlit));
  });
  replies.observe(stage, { subtree: true, attributeFilter: ["data-replies"] });
}

/**
 * Move a part without taking its focus, in a browser that can.
 * @param {HTMLElement} node
 * @param {Element & {moveBefore?: (node: Node, before: null) => void}} parent
 */
export function move(node, parent) {
  if (parent.moveBefore && node.isConnected) parent.moveBefore(node, null);
  else parent.append(node);
}

/**
 * The theme that Streamlit will choose: the one picked in its menu, or the system's.
 * @returns {ThemeName}
 */
export function expectedTheme() {
  let picked = "";
  try {
    picked = localStorage.getItem(`stActiveTheme-${location.pathname}-v2`) ?? "";
  } catch {
    // A framed page may have no storage.
  }
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  return /** @type {ThemeName} */ (picked.toLowerCase().match(/light|dark/)?.[0] ?? system);
}
