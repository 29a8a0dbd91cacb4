// The controls that hold no state of their own: choices, toggles, buttons and remarks.

/** @import {Board} from "../board.js" */
/** @import {ButtonControl, ChoiceControl, RemarkControl, RichText, ToggleControl} from "../types.js" */
/** @import {ControlWidget} from "./column.js" */

import { el, pageLink, rich, setText } from "../dom.js";
import { same } from "../values.js";

/** @type {(first: ChoiceControl, board: Board) => ControlWidget<ChoiceControl>} */
export function menu({ key }, board) {
  /** @type {ChoiceControl["options"]} */
  let options = [];
  const name = el("span.ks-name");
  const select = el("select");
  select.addEventListener("change", () => board.edit(key, select.value));

  function fill() {
    select.replaceChildren();
    /** @type {HTMLOptGroupElement | undefined} */
    let section;
    for (const [value, label, heading] of options) {
      if (heading && section?.label !== heading) section = select.appendChild(el("optgroup", { label: heading }));
      const parent = heading && section ? section : select;
      parent.append(el("option", { value }, label));
    }
  }

  return {
    node: el("label", {}, name, select),
    update(spec, pending) {
      setText(name, spec.label);
      select.ariaLabel = spec.label;
      if (!same(options, spec.options)) {
        options = spec.options;
        fill();
      }
      if (!pending && select.value !== spec.value) select.value = spec.value;
    },
  };
}

/** @type {(first: ChoiceControl, board: Board) => ControlWidget<ChoiceControl>} */
export function buttons({ key, type }, board) {
  /** @type {ChoiceControl["options"]} */
  let options = [];
  const name = el("span.ks-name");
  const row = el(type === "tabs" ? ".ks-tabs" : ".ks-segments", { role: "group" });

  /** @param {string} value */
  function mark(value) {
    for (const node of row.querySelectorAll("button")) node.ariaPressed = String(node.value === value);
  }

  /** @param {string} value */
  function pick(value) {
    mark(value);
    board.edit(key, value);
  }

  return {
    node: el("div", {}, type !== "tabs" && name, row),
    update(spec, pending) {
      setText(name, spec.label);
      row.ariaLabel = spec.label;
      if (!same(options, spec.options)) {
        options = spec.options;
        const nodes = options.map(([value, label]) => el("button", { value, onclick: () => pick(value) }, label));
        row.replaceChildren(...nodes);
      }
      if (!pending) mark(spec.value);
    },
  };
}

/** @type {(first: ToggleControl, board: Board) => ControlWidget<ToggleControl>} */
export function toggle({ key }, board) {
  const name = el("span");
  const box = el("input", { type: "checkbox" });
  box.addEventListener("change", () => board.edit(key, box.checked ? 1 : 0));
  return {
    node: el("label.ks-toggle", {}, box, name),
    update(spec, pending) {
      setText(name, spec.label);
      if (!pending) box.checked = spec.value;
    },
  };
}

/** @type {(first: ButtonControl, board: Board) => ControlWidget<ButtonControl>} */
export function button({ key }, board) {
  const node = el("button.ks-button", { onclick: () => board.emit({ target: key, type: "press" }) });
  return {
    node,
    update(spec) {
      setText(node, spec.label);
      node.disabled = Boolean(spec.disabled);
      node.title = spec.tip ?? "";
      node.classList.toggle("ks-primary", Boolean(spec.primary));
    },
  };
}

/** @type {(first: RemarkControl, board: Board) => ControlWidget<RemarkControl>} */
export function remark(_, board) {
  /** @type {RichText[]} */
  let shown = [];
  const node = el("p.ks-remark");
  return {
    node,
    update({ label, href }) {
      if (same(shown, [label, href])) return;
      shown = [label, href];
      node.replaceChildren(...(href ? [pageLink(board, href, rich(label))] : rich(label)));
    },
  };
}
