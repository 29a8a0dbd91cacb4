// The answer sheet on the screen: the student's name, what they have answered, and Save.

/** @import {StepKind} from "../types.js" */
/** @import {Entry, LessonAnswers} from "./answers.js" */

import { el, saveBytes, setText } from "../dom.js";
import { changeSheet, entryAt, isDone, isStored, readSheet } from "./answers.js";
import { score, sheetFile } from "./sheet-file.js";

const KEPT = "It is kept in this browser, and goes nowhere until you save it and hand the file in.";
const NOT_KEPT = "This browser will not keep it, so save it before you reload or leave.";
const EMPTY = "Nothing yet. Your first guesses, the goals that you reach and what you write are gathered here.";
const UNDONE = { prediction: "No guess yet.", goal: "Goal not reached yet.", open: "No answer yet." };

export class SheetDialog {
  #student = el("input", { type: "text", autocomplete: "name", maxLength: 100, dir: "auto" });
  #lessons = el(".ks-answer-list", { tabIndex: 0, role: "group", ariaLabel: "Your answers" });
  #keeping = el("p.ks-muted");
  #save = el("button.ks-button.ks-primary", { onclick: () => this.#download() }, "↓ Save to hand in");
  #clear = el("button.ks-button", { onclick: () => this.#askToClear() });
  #clearing = false;
  node = el(
    "dialog.ks-answers",
    { ariaLabel: "Answer sheet" },
    el("h2", {}, "Answer sheet"),
    el("label", {}, "Your name", this.#student),
    this.#lessons,
    this.#keeping,
    el("footer", {}, this.#save, this.#clear, el("button.ks-button", { onclick: () => this.node.close() }, "Close")),
  );

  /** @param {() => void} onClear */
  constructor(onClear) {
    this.onClear = onClear;
    this.#student.addEventListener("input", () => {
      changeSheet((sheet) => Object.assign(sheet, { student: this.#student.value }));
    });
  }

  /** @param {HTMLElement} parent */
  open(parent) {
    parent.append(this.node);
    this.#fill();
    this.node.showModal();
  }

  #fill() {
    const { student, lessons } = readSheet();
    this.#student.value = student;
    this.#lessons.replaceChildren(...(lessons.length ? lessons.map(lessonSection) : [el("p", {}, EMPTY)]));
    this.#save.disabled = !lessons.length;
    this.#clear.disabled = !lessons.length && !student;
    this.#clearing = false;
    setText(this.#clear, "Clear");
    setText(this.#keeping, isStored() ? KEPT : NOT_KEPT);
  }

  #download() {
    const { name, text } = sheetFile(readSheet());
    saveBytes(name, new TextEncoder().encode(text));
  }

  #askToClear() {
    if (!this.#clearing) {
      this.#clearing = true;
      setText(this.#clear, "Erase every answer?");
      return;
    }
    changeSheet((sheet) => Object.assign(sheet, { student: "", lessons: [] }));
    this.#student.focus();
    this.#fill();
    this.onClear();
  }
}

/** @param {LessonAnswers} lesson */
function lessonSection(lesson) {
  const steps = lesson.kinds.map((kind, i) => stepItem(kind, entryAt(lesson, i + 1)));
  return el("section", {}, el("h3", {}, lesson.title), el("p.ks-muted", {}, score(lesson)), el("ol", {}, steps));
}

/**
 * @param {StepKind} kind
 * @param {Entry | undefined} entry
 */
function stepItem(kind, entry) {
  if (!entry || !isDone(entry)) return el("li.ks-muted", {}, UNDONE[kind]);
  const { question, guess, right, reached, text, helped } = entry;
  const verdict = kind !== "open" && el(right === false ? "b.ks-warn" : "b.ks-good", {}, right === false ? "✗ " : "✓ ");
  const answer = el("p", { dir: "auto" }, verdict, guess ?? text ?? reached?.said);
  return el("li", {}, el("p.ks-muted", {}, question), answer, helped && el("small", {}, "After seeing the answer."));
}
