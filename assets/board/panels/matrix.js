// A small matrix in brackets, whose cells can be typed in, and light up other cells when pointed at.

import { el } from "./dom.js";

export function matrix({ id }, board) {
  let spec;
  let shape;
  const node = el(".ks-matrix.ks-scrolls");

  function light(cells) {
    for (const lit of board.root.querySelectorAll(".ks-lit")) lit.classList.remove("ks-lit");
    for (const [panel, i, j] of cells ?? []) {
      board.root.querySelector(`[data-panel="${CSS.escape(panel)}"] [data-cell="${i},${j}"]`)?.classList.add("ks-lit");
    }
    board.root.classList.toggle("ks-lighting", Boolean(cells));
  }

  function cell(i, j) {
    const at = `${i},${j}`;
    const box = el(spec.editable ? "input.ks-cell" : "span.ks-cell", { "data-cell": at });
    box.style.gridArea = `${i + 2} / ${j + 3}`;
    box.onpointerenter = box.onfocus = () => light(spec.lights[at] && [[id, i, j], ...spec.lights[at]]);
    box.onpointerleave = box.onblur = () => light(null);
    if (spec.editable) {
      box.ariaLabel = `Row ${i + 1}, column ${j + 1}`;
      box.oninput = () => (box.dataset.typing = "yes");
      box.onchange = () => {
        delete box.dataset.typing;
        board.edit(`${id}:${at}`, box.value);
      };
      box.addEventListener("focus", () => box.select());
    } else if (spec.click || spec.lights[at]) {
      box.tabIndex = 0;
      box.onclick = () => spec.click && board.event({ target: id, type: "click", key: [i, j] });
      box.onkeydown = (event) => event.key === "Enter" && box.click();
    }
    return box;
  }

  function build(height, width) {
    const placed = (selector, area, text) => el(selector, { style: `grid-area: ${area}` }, text);
    const grid = el(
      ".ks-grid", { style: `--width: ${width}; --height: ${height}` },
      spec.columns.map((text, j) => placed("span.ks-label", `1 / ${j + 3}`, text)),
      spec.rows.map((text, i) => placed("span.ks-label", `${i + 2} / 1`, text)),
      placed(".ks-bracket", `2 / 2 / span ${height}`),
      placed(".ks-bracket.ks-right", `2 / ${width + 3} / span ${height}`),
      spec.cells.flatMap((row, i) => row.map((_, j) => cell(i, j))),
    );
    node.replaceChildren(grid);
  }

  return {
    node,
    update(next) {
      spec = next;
      const size = [spec.cells.length, spec.cells[0]?.length ?? 0];
      const form = JSON.stringify([size, spec.rows, spec.columns, spec.editable, spec.click, Object.keys(spec.lights)]);
      if (form !== shape) build(...size);
      shape = form;
      const marked = spec.marked.map(String);
      for (const box of node.querySelectorAll(".ks-cell")) {
        const [i, j] = box.dataset.cell.split(",");
        if (!spec.editable) box.textContent = spec.cells[i][j];
        else if (!box.dataset.typing && !board.awaits(`${id}:${i},${j}`) && box.value !== spec.cells[i][j]) {
          box.value = spec.cells[i][j];
        }
        box.classList.toggle("ks-marked", marked.includes(box.dataset.cell));
      }
    },
  };
}
