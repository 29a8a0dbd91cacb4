// The import sheet: notes and first rows, with menus among them.

/** @import {Board} from "../board.js" */
/** @import {ChoiceControl, SheetColumn, SheetPanel} from "../types.js" */
/** @import {PanelBody} from "./grid.js" */

import { menu } from "../controls/simple.js";
import { el, rich } from "../dom.js";

/** @type {(first: SheetPanel, board: Board) => PanelBody<SheetPanel>} */
export function sheet({ id }, board) {
  const node = el(".ks-sheet.ks-scrolls");
  const done = el("button.ks-button.ks-primary", { onclick: () => board.emit({ target: id, type: "click" }) }, "Done");
  // It may open above where the visitor is looking.
  requestAnimationFrame(() => node.parentElement?.scrollIntoView({ block: "nearest" }));

  /** @param {ChoiceControl | null} spec */
  function control(spec) {
    if (!spec) return "";
    const widget = menu(spec, board);
    widget.update(spec, false);
    widget.node.dataset.key = spec.key;
    return widget.node;
  }

  /** @param {SheetColumn[]} columns */
  function table(columns) {
    /** @type {(title: string, cell: (column: SheetColumn) => string | HTMLElement) => HTMLElement} */
    const heading = (title, cell) =>
      el("tr", {}, el("th", {}, title), ...columns.map((column) => el("th", { dir: "auto" }, cell(column))));
    const head = el(
      "thead",
      {},
      heading("", ({ name }) => name),
      columns.some(({ kind }) => kind) && heading("Type", ({ kind }) => control(kind)),
      columns.some(({ role }) => role) && heading("Role", ({ role }) => control(role)),
    );
    const rows = Array.from({ length: Math.max(0, ...columns.map(({ cells }) => cells.length)) }, (_, row) =>
      el("tr", {}, el("td"), ...columns.map(({ cells }) => el("td", { dir: "auto" }, cells[row]))),
    );
    return el(".ks-table", {}, el("table", {}, head, el("tbody", {}, rows)));
  }

  return {
    node,
    tools: done,
    update({ notes, tables, menus, closes }) {
      const focused = node.querySelector("label:focus-within")?.getAttribute("data-key");
      const offsets = [...node.querySelectorAll(".ks-table")].map((each) => each.scrollLeft);
      const lines = notes.map((note) =>
        el("li", { className: `ks-${note.tone}` }, el("span", {}, rich(note.text)), control(note.menu)),
      );
      node.replaceChildren(
        lines.length ? el("ul", {}, lines) : "",
        ...tables.map(({ title, columns }) => el("div", {}, rich(title), table(columns))),
        el(".ks-sheet-menus", {}, menus.map(control)),
      );
      for (const [i, each] of node.querySelectorAll(".ks-table").entries()) each.scrollLeft = offsets[i] ?? 0;
      if (focused) [...node.querySelectorAll("label")].find(({ dataset }) => dataset.key === focused)?.focus();
      done.hidden = !closes;
    },
  };
}
