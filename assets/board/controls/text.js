// A text box. Text that the view refuses stays, with its reason, until it is edited or its setting changes.

/** @import {Board} from "../board.js" */
/** @import {TextControl} from "../types.js" */
/** @import {ControlWidget} from "./column.js" */

import { el, setText } from "../dom.js";

/** @type {(first: TextControl, board: Board) => ControlWidget<TextControl>} */
export function textBox({ key, lines, code, live, rows }, board) {
  const multiline = (lines ?? 1) > 1;
  // An expression is one line however it wraps. In a matrix or in prose, Enter breaks the line.
  const isExpression = code && !rows;
  let typing = false;
  let accepted = "";
  let refusal = "";
  let revision = board.revision;
  const name = el("span.ks-name");
  /** @type {HTMLElement & {value: string}} */
  const box = el(multiline ? "textarea" : "input", { spellcheck: false, dir: "auto" });
  box.classList.toggle("ks-code", Boolean(code));

  function send() {
    if (!typing) return;
    typing = false;
    refusal = "";
    board.edit(key, box.value);
  }

  box.addEventListener("blur", send);
  box.addEventListener("input", () => {
    typing = true;
    if (live) send();
  });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    const sends = !multiline || event.ctrlKey || event.metaKey || (isExpression && !event.shiftKey);
    if (!sends) return;
    event.preventDefault();
    send();
  });
  const apply = multiline && !live && el("button.ks-apply", { onclick: send }, "Apply");

  return {
    node: el("div", {}, el(".ks-row", {}, name, apply), box),
    error: () => refusal,
    update(spec, pending) {
      setText(name, spec.label);
      box.ariaLabel = spec.label;
      if (box instanceof HTMLTextAreaElement) box.rows = spec.lines ?? 1;
      if (revision !== board.revision) refusal = "";
      revision = board.revision;
      if (pending || typing) return;
      if (spec.error) {
        refusal = spec.error;
      } else if (spec.value !== accepted) {
        accepted = spec.value;
        refusal = "";
      }
      if (!refusal && box.value !== spec.value) box.value = spec.value;
      box.ariaInvalid = String(refusal !== "");
    },
  };
}
