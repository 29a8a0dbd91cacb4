// The column of controls, and the tabs above the panels.

/** @import {Board} from "../board.js" */
/** @import {Control, Group} from "../types.js" */

import { el, place, rich, setText, Widgets } from "../dom.js";
import { button, buttons, menu, remark, toggle } from "./simple.js";
import { slider } from "./slider.js";
import { textBox } from "./text.js";

/**
 * What a control's builder returns.
 * @template {Control} Spec
 * @typedef {object} ControlWidget
 * @property {HTMLElement} node
 * @property {(spec: Spec, pending: boolean) => void} update While the visitor's last change is `pending`, the
 *   control keeps what they set.
 * @property {() => string} [error] An error that outlasts the reply that brought it.
 */

/** @typedef {{key: string, group: Group | null, nodes: HTMLElement[]}} Run Neighbours that share a group. */

const BUILDERS = { slider, menu, buttons, tabs: buttons, toggle, text: textBox, button, remark };

export class ControlColumn {
  node = el(".ks-controls");
  tabs = el(".ks-tabbar");
  /** @type {Widgets<ControlWidget<Control>>} */
  #controls = new Widgets();
  /** @type {Widgets<ReturnType<typeof section>>} */
  #sections = new Widgets();

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /** @param {Control[]} specs */
  show(specs) {
    const controls = this.#controls.reconcile(specs, identity, (spec) => framed(spec, this.board));
    const tabs = [];
    /** @type {Run[]} */
    const runs = [];
    for (const [i, spec] of specs.entries()) {
      if (spec.type === "tabs") tabs.push(controls[i].node);
      else runFor(spec.group, runs).nodes.push(controls[i].node);
    }
    const sections = this.#sections.reconcile(runs, (run) => run.key, section);
    for (const [i, run] of runs.entries()) sections[i].update(run);
    const nodes = sections.map(({ node }) => node);
    place(this.node, nodes);
    place(this.tabs, tabs);
    for (const [i, spec] of specs.entries()) controls[i].update(spec, this.board.isPending(spec.key));
  }
}

/**
 * A control is built again when this changes.
 * @param {Control} spec
 */
function identity(spec) {
  const whole = spec.type === "slider" && Boolean(spec.whole);
  const multiline = spec.type === "text" && (spec.lines ?? 1) > 1;
  return `${spec.type} ${spec.key} ${whole} ${multiline}`;
}

/**
 * The last of `runs` if it is of this group, and otherwise a new one after it.
 * @param {Group | null} group
 * @param {Run[]} runs
 */
function runFor(group, runs) {
  const last = runs.at(-1);
  if (last && last.group?.title === group?.title) return last;
  const namesakes = runs.filter((run) => run.group?.title === group?.title).length;
  /** @type {Run} */
  const run = { key: `${group?.title} ${group?.color} ${namesakes}`, group, nodes: [] };
  runs.push(run);
  return run;
}

/**
 * A run of controls, under a title that folds if they have a group.
 * @param {Run} first
 */
function section({ group }) {
  const body = el(".ks-run");
  const dot = group?.color ? { text: "● ", style: "plain", color: group.color } : "";
  const details = group && el("details.ks-group", {}, el("summary", {}, rich([dot, group.title])), body);
  /** @type {boolean | undefined} */
  let folded;
  return {
    node: details ?? body,
    /** @param {Run} run */
    update(run) {
      place(body, run.nodes);
      // The visitor's folding holds until the view changes its mind.
      if (details && run.group?.folded !== folded) {
        folded = run.group?.folded;
        details.open = !folded;
      }
    },
  };
}

/**
 * A control with its sentence of help and its error.
 * @param {Control} first
 * @param {Board} board
 * @returns {ControlWidget<Control>}
 */
function framed(first, board) {
  // A widget's identity includes its type, so it only ever gets specs of that type.
  const build = /** @type {(spec: Control, board: Board) => ControlWidget<Control>} */ (BUILDERS[first.type]);
  const inner = build(first, board);
  const help = el(".ks-help");
  const error = el(".ks-error", { role: "alert" });
  return {
    node: el(`.ks-control.ks-is-${first.type}`, { "data-key": first.key }, inner.node, error, help),
    update(spec, pending) {
      inner.update(spec, pending);
      inner.node.classList.toggle("ks-locked", Boolean(spec.locked));
      if (inner.node.inert !== Boolean(spec.locked)) inner.node.inert = Boolean(spec.locked);
      setText(help, spec.help ?? "");
      setText(error, spec.error || inner.error?.() || "");
    },
  };
}
