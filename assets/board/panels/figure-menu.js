// The ⋯ menu in a figure's corner.

import { el } from "../dom.js";

/** @param {Record<string, () => void>} actions By label. */
export function figureMenu(actions) {
  const title = "Download or enlarge";
  const opener = el("summary.ks-tool", { "aria-label": title, title }, "⋯");
  const items = el("div");
  const menu = el("details.ks-menu", {}, opener, items);

  function close() {
    if (items.contains(document.activeElement)) opener.focus(); // a hidden item would drop the focus
    menu.open = false;
  }

  for (const [label, action] of Object.entries(actions)) {
    const onclick = () => {
      close();
      action();
    };
    items.append(el("button", { onclick }, label));
  }
  menu.addEventListener("mouseleave", close);
  menu.addEventListener("keydown", (event) => {
    if (event.key === "Escape") close();
  });
  menu.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget instanceof Node && !menu.contains(relatedTarget)) menu.open = false;
  });
  return menu;
}
