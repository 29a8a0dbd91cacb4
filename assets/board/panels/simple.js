// The panels that are built afresh from each spec: prose, code, tables and cards.

/** @import {Board} from "../board.js" */
/** @import {Card, CardsPanel, CodePanel, ProsePanel, TablePanel} from "../types.js" */
/** @import {PanelBody} from "./grid.js" */

import { clickable, copy, el, pageLink, rich } from "../dom.js";

/** @type {() => PanelBody<ProsePanel>} */
export function prose() {
  const node = el(".ks-prose.ks-scrolls");
  return {
    node,
    update({ paragraphs }) {
      node.replaceChildren(...paragraphs.map((text) => el("p", { dir: "auto" }, rich(text))));
    },
  };
}

/** @type {(first: CodePanel, board: Board) => PanelBody<CodePanel>} */
export function code(_, board) {
  const node = el("pre.ks-code.ks-scrolls");
  async function onclick() {
    await copy(node.textContent);
    board.toast.show("Copied.");
  }
  return {
    node,
    tools: el("button.ks-tool", { onclick }, "Copy"),
    update({ source }) {
      node.textContent = source;
    },
  };
}

/** @type {(first: TablePanel, board: Board) => PanelBody<TablePanel>} */
export function table({ id }, board) {
  const head = el("thead");
  const body = el("tbody");
  return {
    node: el(".ks-table.ks-scrolls", {}, el("table", {}, head, body)),
    update({ header, rows, keys, selected }) {
      const headings = header.map((cell) => el("th", {}, rich(cell)));
      head.replaceChildren(headings.length ? el("tr", {}, headings) : "");
      const lines = rows.map((cells, index) => {
        const line = el("tr", {}, ...cells.map((cell) => el("td", { dir: "auto" }, rich(cell))));
        if (keys.length) {
          line.ariaSelected = String(keys[index] === selected);
          clickable(line, () => board.emit({ target: id, type: "click", index, key: keys[index] }));
        }
        return line;
      });
      replaceKeepingFocus(body, lines);
    },
  };
}

/**
 * Large choices: each card is a link to another page, or a click on the panel.
 * @type {(first: CardsPanel, board: Board) => PanelBody<CardsPanel>}
 */
export function cards({ id }, board) {
  const node = el(".ks-cards.ks-scrolls");

  /**
   * @param {Card} card
   * @param {number} index
   */
  function card({ title, text, href, key, tone }, index) {
    const choice = href
      ? pageLink(board, href)
      : el("button", { onclick: () => board.emit({ target: id, type: "click", index, key }) });
    choice.className = `ks-card ks-${tone}`;
    choice.append(el("b", {}, rich(title)), text ? el("span", {}, rich(text)) : "");
    return choice;
  }

  return {
    node,
    update({ items, columns }) {
      node.style.setProperty("--across", String(columns));
      replaceKeepingFocus(node, items.map(card));
    },
  };
}

/**
 * Replace a node's children. If one had the focus, the one now in its place, or else the last, takes it.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
function replaceKeepingFocus(parent, children) {
  const focused = document.activeElement ? [...parent.children].indexOf(document.activeElement) : -1;
  parent.replaceChildren(...children);
  if (focused >= 0) (children[focused] ?? children.at(-1))?.focus();
}
