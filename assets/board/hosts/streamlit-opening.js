// A stand-in for Streamlit's frame, in which a page is drawn and works while Streamlit is still starting.

/** @import {ThemeName} from "../types.js" */
/** @import {Tab} from "./app/tab.js" */

import { el } from "../dom.js";

const HEAD_START_MS = 600;

export class Opening {
  /** Settles when no finger or mouse button is down on the page. To move it sooner would end a drag or lose a click. */
  released = Promise.resolve();

  /**
   * Put the tab's parts on the screen, where streamlit.css will later have them.
   * @param {Tab} tab
   */
  constructor({ title, actions, stage, overlays }) {
    this.node = el(".ks-opening", {}, el("header", {}, title, actions), stage, overlays);
    document.body.append(this.node);
    const press = () => {
      this.released = new Promise((release) => {
        for (const type of ["pointerup", "pointercancel"]) {
          addEventListener(type, () => setTimeout(release), { once: true, capture: true });
        }
      });
    };
    this.node.addEventListener("pointerdown", press, { capture: true });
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
 * The theme that Streamlit will choose: the address's, the one picked in its menu, or the system's.
 * @returns {ThemeName}
 */
export function expectedTheme() {
  const asked = new URLSearchParams(location.search).getAll("embed_options").join();
  let picked = "";
  try {
    picked = localStorage.getItem(`stActiveTheme-${location.pathname}-v2`) ?? "";
  } catch {
    // A framed page may have no storage.
  }
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  return /** @type {ThemeName} */ (`${asked} ${picked}`.toLowerCase().match(/light|dark/)?.[0] ?? system);
}
