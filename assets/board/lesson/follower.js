// Follows a student through a lesson's replies: fills in the answer sheet, and brings each new step into view.

/** @import {Board} from "../board.js" */
/** @import {Panel, StepRecord} from "../types.js" */

import { el, setText } from "../dom.js";
import { entryOf, isDone, noteGoal, noteReveal } from "./answers.js";
import { SheetDialog } from "./sheet-dialog.js";

export class LessonFollower {
  #dialog = new SheetDialog(() => {
    this.board.panels.redraw();
    this.count();
  });
  #count = el("span.ks-muted");
  #open = el("button.ks-button", { onclick: () => this.#dialog.open(this.board.root) }, "Answer sheet", this.#count);
  node = el(".ks-answers-button", { hidden: true }, this.#open);
  /** @type {StepRecord | undefined} */
  #record;
  #settings = "";

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /** @param {Panel[]} panels Those of a reply. A sweep that plays past a goal has not reached it. */
  follow(panels) {
    const [earlier, record] = [this.#record, panels.find((panel) => panel.type === "step")?.record];
    const reached = panels.find((panel) => panel.type === "live")?.reached;
    const isNew = reached?.link !== this.#settings;
    this.#record = record;
    this.#settings = reached?.link ?? "";
    this.node.hidden = !record;
    this.board.root.classList.toggle("ks-lesson", Boolean(record));
    this.board.root.classList.toggle("ks-revealed", Boolean(record?.guess));
    if (!record) return;
    const sameStep = earlier?.lesson === record.lesson && earlier.step === record.step;
    // A guess that came in someone's link is not this student's.
    const isTheirs = (sameStep && !earlier.guess) || record.kinds[record.step - 1] !== "prediction";
    if (record.guess && isTheirs) noteReveal(record);
    const moved = panels.some((panel) => panel.type === "live" && panel.moved);
    if (reached && moved && isNew) noteGoal(record, reached);
    this.count();
    if (earlier && (!sameStep || earlier.guess !== record.guess)) this.#bringIntoView();
  }

  /** Say how much of this lesson is on the sheet. */
  count() {
    const record = this.#record;
    if (!record) return;
    const done = record.kinds.filter((_, i) => isDone(entryOf({ ...record, step: i + 1 })));
    setText(this.#count, ` · ${done.length} of ${record.kinds.length}`);
  }

  /** Put the controls where the text has them. */
  putBack() {
    const kept = Object.entries(this.board.link.settings).filter(([key]) => !key.startsWith("page."));
    this.#text()?.focus({ preventScroll: true });
    this.board.refresh(Object.fromEntries(kept));
  }

  /** The card that was pressed is gone, so the keyboard goes on from the new text. */
  #bringIntoView() {
    const text = this.#text();
    const onControl = document.activeElement?.closest(".ks-side");
    if (!onControl) text?.focus({ preventScroll: true });
    text?.scrollIntoView({ block: "start" });
  }

  #text() {
    const text = this.board.panels.node.querySelector(".ks-of-step");
    if (!(text instanceof HTMLElement)) return null;
    text.tabIndex = -1;
    return text;
  }
}
