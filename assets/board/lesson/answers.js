// What a student has answered. It is kept in the browser alone, so it works the same with no server.

/** @import {Reached, StepKind, StepRecord} from "../types.js" */

/**
 * One step's line on the sheet.
 * @typedef {object} Entry
 * @property {StepKind} kind
 * @property {string} question
 * @property {string} [guess] The first. Asking again does not change it.
 * @property {boolean} [right]
 * @property {Reached} [reached]
 * @property {string} [text]
 * @property {boolean} [revealed] Whether the solution or the model answer has been shown.
 * @property {boolean} [helped] Whether it had been by the time of `reached` or `text`.
 */

/** @typedef {{name: string, title: string, kinds: StepKind[], steps: Record<number, Entry>}} LessonAnswers */
/** @typedef {{student: string, lessons: LessonAnswers[]}} Sheet */

// A sheet of another shape takes another key, so two releases on one address leave each other's alone.
const KEY = "kernelscope.answers.1";
/** @type {{sheet: Sheet | null}} For as long as the page lasts, if the browser refuses storage. */
const unstored = { sheet: null };

/** @returns {Sheet} Read afresh each time, as another tab may have added to it. */
export function readSheet() {
  if (unstored.sheet) return unstored.sheet;
  try {
    const sheet = JSON.parse(localStorage.getItem(KEY) ?? "");
    const whole = sheet.lessons.every((/** @type {LessonAnswers} */ each) => each.kinds.length && each.steps);
    if (whole && typeof sheet.student === "string") return sheet;
  } catch {}
  return { student: "", lessons: [] };
}

/** Whether the sheet will outlast a reload. */
export function isStored() {
  return !unstored.sheet;
}

/** @param {(sheet: Sheet) => void} change */
export function changeSheet(change) {
  const sheet = readSheet();
  change(sheet);
  try {
    localStorage.setItem(KEY, JSON.stringify(sheet));
    unstored.sheet = null;
  } catch {
    unstored.sheet = sheet;
  }
}

/**
 * The entry of a step, unless the lesson has since been given another kind of step there.
 * @param {LessonAnswers | undefined} lesson
 * @param {number} step
 */
export function entryAt(lesson, step) {
  const entry = lesson?.steps[step];
  return entry?.kind === lesson?.kinds[step - 1] ? entry : undefined;
}

/** @param {StepRecord} record */
export function entryOf({ lesson: name, kinds, step }) {
  const lesson = readSheet().lessons.find((each) => each.name === name);
  return entryAt(lesson && { ...lesson, kinds }, step);
}

/** @param {Entry | undefined} entry */
export function isDone(entry) {
  return Boolean(entry?.guess || entry?.reached || entry?.text?.trim());
}

/** @param {StepRecord} record The step has just been revealed. */
export function noteReveal(record) {
  changeEntry(record, (entry) => {
    if (entry.kind !== "prediction") entry.revealed = true;
    else if (!entry.guess || entry.question !== record.question) {
      Object.assign(entry, { question: record.question, guess: record.chosen, right: record.right });
    }
  });
}

/**
 * The latest settings count, but never in place of some that were found unaided.
 * @param {StepRecord} record
 * @param {Reached} reached
 */
export function noteGoal(record, reached) {
  changeEntry(record, (entry) => {
    if (entry.reached && entry.revealed && !entry.helped) return;
    Object.assign(entry, { question: record.question, reached, helped: entry.revealed });
  });
}

/**
 * @param {StepRecord} record
 * @param {string} text
 */
export function noteText(record, text) {
  changeEntry(record, (entry) => Object.assign(entry, { question: record.question, text, helped: entry.revealed }));
}

/**
 * @param {StepRecord} record
 * @param {(entry: Entry) => void} change
 */
function changeEntry({ lesson: name, title, kinds, step, question }, change) {
  changeSheet((sheet) => {
    const at = sheet.lessons.findIndex((each) => each.name === name);
    const lesson = { name, title, kinds, steps: sheet.lessons[at]?.steps ?? {} };
    sheet.lessons[at < 0 ? sheet.lessons.length : at] = lesson;
    lesson.steps[step] = entryAt(lesson, step) ?? { kind: kinds[step - 1], question };
    change(lesson.steps[step]);
  });
}
