// What stands around a published board: the menu, the heading, and the dialog about the full app.

/** @import {Heading, MathTree, Page} from "./types.js" */

import { el, setText } from "../../dom.js";
import { same } from "../../values.js";

export class PageFrame {
  #title = el("h1");
  #summary = el("p");
  #formula = el(".ks-formula");
  /** @type {MathTree} */
  #tree = "";
  #address = el("p");

  /**
   * @param {Page} page
   * @param {() => void} explain Opens the dialog for the view on show.
   */
  constructor(page, explain) {
    this.page = page;
    const links = page.menu.map(([file, title]) =>
      el("a", { href: file, ariaCurrent: file === page.file ? "page" : null }, title),
    );
    const about = el("button", { "aria-haspopup": "dialog", onclick: explain }, "What needs the full app?");
    const nav = el("nav", { "aria-label": "Pages" }, links.length ? links : el("b", {}, "Kernelscope"), about);
    const heading = el(".ks-heading", {}, el("div", {}, this.#title, this.#summary), this.#formula);
    this.header = el("header.ks-header", {}, nav, heading);
    this.dialog = el(
      "dialog.ks-about",
      { "aria-label": "What needs the full app" },
      el("h2", {}, "What needs the full app"),
      el(
        "p",
        {},
        "This page needs no server. Kernelscope computed its pictures ahead, and the controls step through them.",
      ),
      el("p", {}, "Only the full app can:"),
      el(
        "ul",
        {},
        el("li", {}, "take any value, and move all the controls together (here, moving one may put another back)"),
        el("li", {}, "take your own tables, series, graphs, texts and videos"),
        el("li", {}, "answer clicks and drags on a figure"),
        el("li", {}, "give you Python code, and a figure's numbers in full (here they have about four digits)"),
      ),
      this.#address,
      el("form", { method: "dialog" }, el("button", {}, "Close")),
    );
    this.dialog.addEventListener("click", ({ target }) => target === this.dialog && this.dialog.close());
  }

  /** @param {Heading} heading */
  show({ title, summary, formula }) {
    setText(this.#title, title);
    setText(this.#summary, summary);
    document.title = title === "Kernelscope" ? title : `${title} · Kernelscope`;
    if (same(formula, this.#tree)) return;
    this.#tree = formula;
    this.#formula.replaceChildren(mathNode(formula));
  }

  /** @param {string} href A view of the app. */
  explain(href) {
    const { app } = this.page;
    const there = app
      ? [el("a", { href: app + href }, "Open this view in the full app")]
      : ["In a running Kernelscope, this view is at ", el("code", {}, `/${href}`)];
    this.#address.replaceChildren(...there);
    this.dialog.showModal();
  }
}

/**
 * @param {MathTree} tree
 * @returns {Element | string}
 */
function mathNode(tree) {
  if (typeof tree === "string") return tree;
  const [tag, attributes, ...children] = tree;
  const node = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(.../** @type {MathTree[]} */ (children).map(mathNode));
  return node;
}
