// The panels that only a lesson has: a step's text, the box for an open answer, and the live values.

/** @import {Board} from "../board.js" */
/** @import {PanelBody} from "../panels/grid.js" */
/** @import {LivePanel, StepPanel, WritingPanel} from "../types.js" */

import { el, rich } from "../dom.js";
import { prose } from "../panels/simple.js";
import { same } from "../values.js";
import { entryOf, isStored, noteText } from "./answers.js";

const LONGEST_ANSWER = 10_000;

/** @type {() => PanelBody<StepPanel>} */
export function step() {
  const { node, update } = prose();
  return {
    node,
    update(spec) {
      update({ ...spec, type: "prose" });
      node.scrollTop = 0;
    },
  };
}

/** @type {(first: WritingPanel, board: Board) => PanelBody<WritingPanel>} */
export function writing({ record }, board) {
  const placeholder = "Write here. It goes on your answer sheet as you type.";
  const box = el("textarea", { placeholder, maxLength: LONGEST_ANSWER, dir: "auto" });
  const warning = el("p.ks-error", { hidden: true }, "This browser will not keep it. Save your answer sheet.");
  box.addEventListener("input", () => {
    noteText(record, box.value);
    warning.hidden = isStored();
    board.lesson.count();
  });
  function redraw() {
    const text = entryOf(record)?.text ?? "";
    if (box.value !== text) box.value = text;
  }
  box.addEventListener("focus", redraw); // another tab may have gone on with it
  return {
    node: el(".ks-writing", {}, box, warning),
    redraw,
    update(spec) {
      record = spec.record;
      box.ariaLabel = `Your answer: ${record.question}`;
      redraw();
    },
  };
}

/** @type {(first: LivePanel, board: Board) => PanelBody<LivePanel>} */
export function live(_, board) {
  /** @type {LivePanel["note"] | undefined} */
  let shown;
  const note = el("span.ks-muted", { role: "status" });
  const back = el("button.ks-put-back", { onclick: () => board.lesson.putBack() }, "Put back");
  return {
    node: el(".ks-live", {}, note, back),
    update(spec) {
      if (!same(spec.note, shown)) note.replaceChildren(...rich(spec.note));
      shown = spec.note;
      back.hidden = !spec.moved;
    },
  };
}
