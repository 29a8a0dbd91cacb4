// The grid of panels, and the frame around each: its title, facts and caption.

/** @import {Board} from "../board.js" */
/** @import {Fact, Panel} from "../types.js" */

import { el, place, rich, Widgets } from "../dom.js";
import { live, step, writing } from "../lesson/panels.js";
import { same } from "../values.js";
import { figure } from "./figure.js";
import { gallery } from "./gallery.js";
import { matrix } from "./matrix.js";
import { sheet } from "./sheet.js";
import { cards, code, prose, table } from "./simple.js";

/**
 * What a panel's builder returns.
 * @template {Panel} Spec
 * @typedef {object} PanelBody
 * @property {HTMLElement} node
 * @property {(spec: Spec) => void} update Called when the spec has changed, or may no longer be what is shown.
 * @property {HTMLElement} [tools] Buttons for the frame's header.
 * @property {() => void} [redraw] For a body whose colours do not follow the theme through CSS.
 * @property {() => void} [dispose]
 */

const BUILDERS = { figure, matrix, prose, code, table, gallery, cards, sheet, step, writing, live };

export class PanelGrid {
  node = el(".ks-panels");
  /** @type {Widgets<ReturnType<typeof framed>>} */
  #panels = new Widgets();

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /** @param {Panel[]} all Those with no room are folded away. */
  show(all) {
    const specs = all.filter(({ size }) => size[0] > 0);
    const panels = this.#panels.reconcile(
      specs,
      (spec) => `${spec.type} ${spec.id}`,
      (spec) => framed(spec, this.board),
    );
    const nodes = panels.map(({ node }) => node);
    place(this.node, nodes);
    this.board.fullScreen.leaveIfGone();
    // All frames first: a body measures the room that its frame leaves.
    const changed = specs.map((spec, i) => panels[i].updateFrame(spec));
    for (const [i, spec] of specs.entries()) {
      // Typing changes a panel behind its spec's back, and a refused entry leaves the spec as it was.
      const mayBeTypedIn = spec.type === "matrix" && spec.editable;
      if (changed[i] || mayBeTypedIn) panels[i].body.update(spec);
    }
  }

  redraw() {
    for (const { body } of this.#panels.all()) body.redraw?.();
  }

  dispose() {
    this.#panels.clear();
  }
}

/**
 * @param {Panel} first
 * @param {Board} board
 */
function framed(first, board) {
  /** @type {Panel | undefined} */
  let shown;
  // A panel's key includes its type, so it only ever gets specs of that type.
  const build = /** @type {(spec: Panel, board: Board) => PanelBody<Panel>} */ (BUILDERS[first.type]);
  const body = build(first, board);
  const title = el("h2");
  const facts = el(".ks-facts");
  const caption = el("p.ks-caption");
  const header = el("header", {}, title, facts, body.tools);
  const node = el(`section.ks-panel.ks-of-${first.type}`, { "data-panel": first.id }, header, caption, body.node);
  return {
    node,
    body,
    dispose: body.dispose,
    /**
     * Returns whether anything in the panel has changed.
     * @param {Panel} spec
     */
    updateFrame(spec) {
      if (same(spec, shown)) return false;
      if (!same(spec.title, shown?.title)) title.replaceChildren(...rich(spec.title));
      if (!same(spec.caption, shown?.caption)) caption.replaceChildren(...rich(spec.caption));
      if (!same(spec.facts, shown?.facts)) facts.replaceChildren(...spec.facts.filter((f) => !f.folded).map(chip));
      if (!same(spec.size, shown?.size)) node.style.cssText = `--columns: ${spec.size[0]}; --rows: ${spec.size[1]}`;
      node.classList.toggle("ks-large", Boolean(spec.large));
      header.hidden = !title.textContent && !spec.facts.length && !body.tools;
      shown = spec;
      return true;
    },
  };
}

/** @param {Fact} fact */
function chip({ name, label, value, tone, tip, folded }) {
  const node = el("span.ks-fact", { title: tip, "data-fact": name }, label && `${label} `, el("b", {}, value));
  node.classList.add(`ks-${tone}`);
  node.hidden = Boolean(folded);
  return node;
}
