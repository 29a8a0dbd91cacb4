// A small matrix in brackets, whose cells can be typed in, and light up other cells when pointed at.
// A column is as wide as its longest entry. The type shrinks to fit the panel; at its least size, entries wrap.

/** @import {Board} from "../board.js" */
/** @import {CellAddress, MatrixPanel} from "../types.js" */
/** @import {PanelBody} from "./grid.js" */

import { clickable, el } from "../dom.js";

/** @typedef {{node: HTMLElement, box: HTMLElement, show: (text: string) => void}} Cell `node` holds `box`. */

const FONT_REM = { largest: 1.15, least: 0.7, step: 0.01 };

/** @type {(first: MatrixPanel, board: Board) => PanelBody<MatrixPanel>} */
export function matrix(first, board) {
  const { id } = first;
  let spec = first;
  let builtFor = "";
  /** @type {Cell[][]} */
  let cells = [];
  const grid = el(".ks-grid");
  const node = el(".ks-matrix.ks-scrolls", {}, grid);
  const fit = () => fitGrid(grid, node);
  // Wrapping can change the height that is observed, which an observer's own callback may not do.
  let nextFit = 0;
  const resizeObserver = new ResizeObserver(() => {
    cancelAnimationFrame(nextFit);
    nextFit = requestAnimationFrame(fit);
  });
  resizeObserver.observe(node, { box: "border-box" });

  /**
   * @param {number} i
   * @param {number} j
   */
  function cell(i, j) {
    const at = `${i},${j}`;
    const made = spec.editable ? editableCell(`${id}:${at}`, board, fit) : plainCell();
    const { box } = made;
    box.dataset.cell = at;
    made.node.style.gridArea = `${i + 2} / ${j + 3}`;
    if (spec.editable) box.ariaLabel = `Row ${i + 1}, column ${j + 1}`;
    else if (spec.click) clickable(box, () => board.emit({ target: id, type: "click", key: [i, j] }));
    else if (spec.lights[at]) box.tabIndex = 0;

    const lightUp = () => light(board.root, spec.lights[at] ? [[id, i, j], ...spec.lights[at]] : []);
    for (const type of ["pointerenter", "focus"]) box.addEventListener(type, lightUp);
    for (const type of ["pointerleave", "blur"]) box.addEventListener(type, () => light(board.root, []));
    return made;
  }

  /** The grid's first row and column hold the labels, and its second and last columns the brackets. */
  function build() {
    const height = spec.cells.length;
    const width = spec.cells[0]?.length ?? 0;
    node.style.cssText = `--width: ${width}; --height: ${height}`;
    cells = spec.cells.map((row, i) => row.map((_, j) => cell(i, j)));
    grid.replaceChildren(
      ...spec.columns.map((text, j) => placed("span.ks-label", `1 / ${j + 3}`, text)),
      ...spec.rows.map((text, i) => placed("span.ks-label", `${i + 2} / 1`, text)),
      placed(".ks-bracket", `2 / 2 / span ${height}`),
      placed(".ks-bracket.ks-right", `2 / ${width + 3} / span ${height}`),
      ...cells.flat().map((each) => each.node),
    );
  }

  return {
    node,
    dispose() {
      resizeObserver.disconnect();
      cancelAnimationFrame(nextFit);
    },
    update(next) {
      spec = next;
      const widths = spec.cells.map((row) => row.length);
      const { rows, columns, editable, click, lights } = spec;
      const form = JSON.stringify([widths, rows, columns, editable, click, Object.keys(lights)]);
      if (form !== builtFor) build();
      builtFor = form;
      const marked = new Set(spec.marked.map(([i, j]) => `${i},${j}`));
      for (const [i, row] of cells.entries()) {
        for (const [j, { box, show }] of row.entries()) {
          show(spec.cells[i][j]);
          box.classList.toggle("ks-marked", marked.has(`${i},${j}`));
        }
      }
      fit();
    },
  };
}

/** @returns {Cell} */
function plainCell() {
  const box = el("span.ks-cell");
  return {
    node: box,
    box,
    show(text) {
      if (box.textContent === text) return;
      // A number that must wrap does so after a thousands separator or a fraction bar, if it can.
      const pieces = text.split(/(?<=[,/])/);
      box.replaceChildren(...pieces.flatMap((piece, i) => (i ? [el("wbr"), piece] : [piece])));
    },
  };
}

/**
 * An input neither grows with its text nor wraps it. Its wrapper holds a copy, as `data-text`, which does both.
 * @param {string} key
 * @param {Board} board
 * @param {() => void} resized
 * @returns {Cell}
 */
function editableCell(key, board, resized) {
  let typing = false;
  const box = el("input.ks-cell", { spellcheck: false, autocomplete: "off" });
  const node = el(".ks-entry", {}, box);
  box.addEventListener("focus", () => box.select());
  box.addEventListener("input", () => {
    typing = true;
    node.dataset.text = box.value;
    resized();
  });
  box.addEventListener("blur", () => {
    typing = false;
  });
  box.addEventListener("change", () => {
    typing = false;
    board.edit(key, box.value);
  });
  return {
    node,
    box,
    show(text) {
      if (typing || board.isPending(key) || box.value === text) return;
      box.value = text;
      node.dataset.text = text;
    },
  };
}

/**
 * @param {"span.ks-label" | `.ks-bracket${string}`} selector
 * @param {string} area
 * @param {string} [text]
 */
function placed(selector, area, text) {
  const node = el(selector, {}, text);
  node.style.gridArea = area;
  return node;
}

/**
 * Light up these cells of a board, and no others.
 * @param {HTMLElement} root
 * @param {CellAddress[]} addresses
 */
function light(root, addresses) {
  for (const lit of root.querySelectorAll(".ks-lit")) lit.classList.remove("ks-lit");
  for (const [panel, i, j] of addresses) {
    root.querySelector(`[data-panel="${CSS.escape(panel)}"] [data-cell="${i},${j}"]`)?.classList.add("ks-lit");
  }
  root.classList.toggle("ks-lighting", addresses.length > 0);
}

/**
 * Fit `grid` in `room`. A number that is cut off at the side reads as another number, so it wraps instead.
 * @param {HTMLElement} grid
 * @param {HTMLElement} room
 */
function fitGrid(grid, room) {
  const { scrollTop } = room;
  room.classList.remove("ks-wrapped");
  fitType(grid, room);
  room.classList.toggle("ks-wrapped", room.scrollWidth > room.clientWidth);
  room.scrollTop = scrollTop;
}

/**
 * Give `grid` the largest type at which it fits in `room`. Its borders do not shrink, so it may take a few tries.
 * @param {HTMLElement} grid
 * @param {HTMLElement} room
 */
function fitType(grid, room) {
  let size = FONT_REM.largest;
  while (true) {
    grid.style.fontSize = `${size}rem`;
    const wanted = grid.getBoundingClientRect();
    const available = room.getBoundingClientRect();
    const ratio = Math.min(available.width / wanted.width, available.height / wanted.height);
    if (ratio >= 1 || Number.isNaN(ratio) || size === FONT_REM.least) return;
    size = Math.max(size * ratio - FONT_REM.step, FONT_REM.least);
  }
}
