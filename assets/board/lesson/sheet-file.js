// The answer sheet as the file that is handed in: text that a lecturer reads, and TOML that a script can.

/** @import {Entry, LessonAnswers, Sheet} from "./answers.js" */

import { entryAt, isDone } from "./answers.js";
import { tomlLines } from "./toml.js";

const FORMAT_VERSION = 1;
const TALLIES = { prediction: "predictions right", goal: "goals reached", open: "questions answered" };

/** @param {Sheet} sheet */
export function sheetFile({ student, lessons }) {
  const saved = new Date().toISOString().replace(/\.\d+/, "");
  const blocks = [["# Kernelscope answer sheet", ...tomlLines({ format_version: FORMAT_VERSION, student, saved })]];
  for (const lesson of lessons) {
    blocks.push(["[[lesson]]", ...tomlLines({ title: lesson.title, name: lesson.name, score: score(lesson) })]);
    for (const [i, kind] of lesson.kinds.entries()) {
      const entry = entryAt(lesson, i + 1);
      blocks.push(["[[lesson.step]]", ...tomlLines({ step: i + 1, kind, done: isDone(entry), ...details(entry) })]);
    }
  }
  const name = ["answers", ...(student.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [])].join("-").slice(0, 60);
  return { name: `${name}.txt`, text: `${blocks.map((lines) => lines.join("\n")).join("\n\n")}\n` };
}

/**
 * Such as "2 of 3 predictions right, 1 of 1 goals reached".
 * @param {LessonAnswers} lesson
 */
export function score(lesson) {
  const tallies = Object.entries(TALLIES).map(([kind, words]) => {
    const entries = lesson.kinds.flatMap((each, i) => (each === kind ? [entryAt(lesson, i + 1)] : []));
    const good = entries.filter((entry) => isDone(entry) && entry?.right !== false);
    return entries.length ? `${good.length} of ${entries.length} ${words}` : "";
  });
  return tallies.filter(Boolean).join(", ");
}

/** @param {Entry | undefined} entry */
function details(entry) {
  if (!entry) return {};
  const { question, guess, right, reached, text, helped, revealed } = entry;
  const seen = isDone(entry) ? helped : revealed;
  const { values, controls, link } = reached ?? {};
  return { question, guess, right, values, controls, link, answer: text || undefined, saw_answer_first: seen };
}
