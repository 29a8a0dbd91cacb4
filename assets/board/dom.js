// Small DOM helpers. Everything is built from nodes, so users' text can never become markup.

/** @import {Board} from "./board.js" */
/** @import {Bytes, RichText} from "./types.js" */

import { cssColor } from "./theme.js";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * The element that a selector such as "input.ks-value" makes.
 * @template {string} S
 * @typedef {S extends `${infer Tag}.${string}` ? ElementOf<Tag>
 *   : S extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[S] : HTMLDivElement} ElementOf
 */

/**
 * `el("button.primary", {onclick}, "Go")`. Dashed keys are attributes, `on…` keys listeners, the rest properties.
 * A handler is never assigned as a property, where returning false would cancel its event, Tab included.
 * @template {string} S
 * @param {S} selector
 * @param {Partial<ElementOf<S>> & Record<`${string}-${string}`, string>} [properties]
 * @param {...(Child | Child[])} children
 * @returns {ElementOf<S>}
 */
export function el(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  if (classes.length) node.className = classes.join(" ");
  for (const [key, value] of Object.entries(/** @type {Record<string, unknown>} */ (properties ?? {}))) {
    if (key.includes("-")) node.setAttribute(key, String(value));
    else if (key.startsWith("on")) node.addEventListener(key.slice(2), /** @type {EventListener} */ (value));
    else Reflect.set(node, key, value);
  }
  for (const child of children.flat()) {
    if (child) node.append(child);
  }
  return /** @type {ElementOf<S>} */ (node);
}

/**
 * The nodes of a string, a span, or a list of those.
 * @param {RichText} text
 */
export function rich(text) {
  return [text ?? ""].flat().map((part) => {
    if (typeof part !== "object") return String(part);
    const node = el("span", { className: `ks-${part.style}` }, part.text);
    if (part.tip) node.title = part.tip;
    if (part.color) node.style.setProperty(part.style === "mark" ? "--mark" : "color", cssColor(part.color));
    return node;
  });
}

/**
 * A link to another page of the app, which is followed without a reload if the host can do that.
 * @param {Board} board
 * @param {string} href
 * @param {(string | HTMLElement)[]} children
 */
export function pageLink(board, href, children = []) {
  /** @param {MouseEvent} event */
  function onclick(event) {
    if (!board.host.navigate || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    board.host.navigate(href);
  }
  return el("a", { href, onclick }, children);
}

/**
 * Change a node's text only if it differs, which spares a layout and keeps a selection.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Make `nodes` the children of `parent`, moving as few as possible: a move ends a drag and drops focus.
 * @param {Element} parent
 * @param {Element[]} nodes
 */
export function place(parent, nodes) {
  for (const child of [...parent.children]) {
    if (!nodes.includes(child)) child.remove();
  }
  for (const [i, node] of nodes.entries()) {
    if (parent.children[i] !== node) parent.insertBefore(node, parent.children[i] ?? null);
  }
}

/**
 * Make a node work as a button, by keyboard too.
 * @param {HTMLElement} node
 * @param {() => void} action
 */
export function clickable(node, action) {
  node.tabIndex = 0;
  node.classList.add("ks-clickable");
  node.addEventListener("click", action);
  node.addEventListener("keydown", (event) => {
    if (event.target !== node || (event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    action();
  });
}

/**
 * Keeps one widget a key across replies.
 * @template {{node: HTMLElement, dispose?: () => void}} Widget
 */
export class Widgets {
  /** @type {Map<string, Widget>} */
  #byKey = new Map();

  /**
   * The widget of each spec, made if its key is new. Those of other keys are disposed of.
   * @template Spec
   * @param {Spec[]} specs
   * @param {(spec: Spec, index: number) => string} keyOf
   * @param {(spec: Spec, index: number) => Widget} make
   */
  reconcile(specs, keyOf, make) {
    const keys = specs.map(keyOf);
    for (const [key, widget] of this.#byKey) {
      if (keys.includes(key)) continue;
      widget.dispose?.();
      this.#byKey.delete(key);
    }
    return specs.map((spec, i) => {
      const widget = this.#byKey.get(keys[i]) ?? make(spec, i);
      this.#byKey.set(keys[i], widget);
      return widget;
    });
  }

  all() {
    return [...this.#byKey.values()];
  }

  clear() {
    for (const widget of this.all()) widget.dispose?.();
    this.#byKey.clear();
  }
}

/**
 * @param {string} name
 * @param {string} href
 */
export function save(name, href) {
  el("a", { download: name, href }).click();
}

/**
 * @param {string} name
 * @param {Bytes} bytes
 */
export function saveBytes(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  save(name, href);
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Returns whether the browser allowed it.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A class served over plain HTTP has no clipboard API.
    const focused = document.activeElement;
    const reachable = focused?.closest(":modal") ?? document.body; // all else is inert
    const box = reachable.appendChild(el("textarea", { value: text }));
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return copied;
  }
}
