// "Copy as lesson step": the present view as a step of a lesson file, which runs as it is pasted.

/** @import {Control, Reply, ToolMaker} from "../types.js" */

import { copy } from "../dom.js";
import { leftOut } from "../link.js";
import { tomlLines } from "./toml.js";

const FEW = 3;
const PASTE = "Step copied. Paste it into a lesson file. It will show built-in data, not your uploads.";

/** @type {ToolMaker} */
export function copyStep(board) {
  /** @type {Reply | undefined} */
  let view;
  /** @type {Set<string>} The controls that the author has moved, which are those that the step is about. */
  const moved = new Set();

  async function copyIt() {
    if (!view) return;
    const { url, omitted } = board.link.address();
    await copy(stepText(url, view, moved));
    board.toast.show(`${PASTE} ${leftOut(omitted)}`.trim());
  }

  return {
    name: "step",
    label: "Copy as lesson step",
    tip: "This view as a step for a lesson file.",
    offered: ({ controls }) => Boolean(board.host.linkTo) && !controls.some(({ key }) => key === "lesson.step"),
    press: () => board.onceAnswered(copyIt),
    receive(reply, request) {
      view = reply;
      for (const key of Object.keys(request?.edits ?? {})) moved.add(key);
    },
  };
}

/**
 * @param {string} link
 * @param {Reply} view
 * @param {Set<string>} moved
 */
function stepText(link, { panels, controls }, moved) {
  const offered = controls.filter(({ type }) => type !== "remark" && type !== "tabs");
  const sliders = offered.filter((control) => control.type === "slider");
  const touched = sliders.filter(({ key }) => moved.has(key));
  const chosen = (touched.length ? touched : sliders.filter(({ group }) => !group?.folded)).slice(0, FEW);
  const ids = panels.map(({ id }) => id);
  const facts = panels.flatMap((panel) => panel.facts.map(({ name }) => `{${name}}`));
  const keys = (/** @type {Control[]} */ list) => list.map(({ key }) => key);
  const move = chosen[0] ? `then = { ${JSON.stringify(chosen[0].key)} = ${chosen[0].high} }, or ` : "";
  const lines = [
    "[[step]]  # for a file that starts with format_version = 2",
    ...tomlLines({ link }),
    ...named("Panels", ids),
    ...tomlLines({ show: ids.slice(0, FEW) }),
    ...named("Controls", keys(offered)),
    ...tomlLines({ controls: keys(chosen) }),
    ...named("Facts", facts),
    ...tomlLines({
      text: "Say what the student sees.",
      question: "ask what will happen.",
      choices: ["this", "that"],
      correct: 1,
    }),
    `# At the reveal: ${move}then = "the link of the view afterwards"`,
    ...tomlLines({ answer: "Say why." }),
  ];
  return `\n${lines.join("\n")}\n`;
}

/**
 * A comment that lists names.
 * @param {string} title
 * @param {string[]} names
 */
function named(title, names) {
  return names.length ? [`# ${title}: ${names.join(", ").replace(/\p{Cc}/gu, " ")}`] : [];
}
