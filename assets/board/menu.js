// A button that opens a short list of actions: a figure's ⋯, and Share among the tools.

import { el } from "./dom.js";

const STEPS = new Map([
  ["ArrowDown", 1],
  ["ArrowUp", -1],
]);

/**
 * @param {HTMLElement} opener A `summary`.
 * @param {HTMLElement[]} buttons Any of them may be hidden later.
 */
export function dropDown(opener, buttons) {
  const items = el("div", {}, buttons);
  const menu = el("details.ks-menu", {}, opener, items);

  function close() {
    if (items.contains(document.activeElement)) opener.focus(); // a hidden item would drop the focus
    menu.open = false;
  }

  /** @param {Event} event */
  function closeIfOutside({ target }) {
    if (target instanceof Node && menu.contains(target)) return;
    document.removeEventListener("pointerdown", closeIfOutside, true);
    menu.open = false;
  }

  /** @param {number} step */
  function moveFocus(step) {
    menu.open = true;
    const shown = buttons.filter((button) => !button.hidden);
    const at = shown.findIndex((button) => button.matches(":focus"));
    shown.at((at < 0 ? Math.min(step, 0) : at + step) % shown.length)?.focus();
  }

  items.addEventListener("click", close, { capture: true });
  menu.addEventListener("toggle", () => {
    if (menu.open) document.addEventListener("pointerdown", closeIfOutside, true);
    else document.removeEventListener("pointerdown", closeIfOutside, true);
  });
  menu.addEventListener("keydown", (event) => {
    const step = STEPS.get(event.key);
    if (event.key === "Escape") close();
    if (!step) return;
    event.preventDefault();
    moveFocus(step);
  });
  menu.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget instanceof Node && !menu.contains(relatedTarget)) menu.open = false;
  });
  return menu;
}
