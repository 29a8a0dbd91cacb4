// Small DOM helpers. Everything is built from nodes, so users' text can never become markup.

import { paint } from "./theme.js";

/** `el("button.primary", {onclick}, "Go")`. Dashed and `role` keys are attributes, the others properties. */
export function el(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  if (classes.length) node.className = classes.join(" ");
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-") || key === "role") node.setAttribute(key, value);
    else node[key] = value;
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

/** Nodes for a `Text`: a string, a span, or a list of those. */
export function rich(text) {
  return [text ?? ""].flat().map((part) => {
    if (typeof part !== "object") return String(part);
    const node = el(`span.ks-${part.style}`, part.tip ? { title: part.tip } : {}, part.text);
    if (part.color) node.style.setProperty(part.style === "mark" ? "--mark" : "color", paint(part.color));
    return node;
  });
}

/** Make `nodes` the children of `parent`, moving as few as possible: a move ends a drag and drops focus. */
export function place(parent, nodes) {
  for (const child of [...parent.children]) if (!nodes.includes(child)) child.remove();
  nodes.forEach((node, i) => parent.children[i] === node || parent.insertBefore(node, parent.children[i] ?? null));
}

/** Deep equality. Blobs are shared between replies, so typed arrays compare by identity. */
export function same(a, b) {
  if (Object.is(a, b)) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object" || ArrayBuffer.isView(a)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => same(a[key], b[key]));
}

/** Keeps one widget a key across replies. `make(spec)` returns `{node, update(spec), dispose?()}`. */
export class Widgets extends Map {
  reconcile(specs, keyOf, make) {
    const keys = new Set(specs.map(keyOf));
    for (const [key, widget] of this) {
      if (keys.has(key)) continue;
      widget.dispose?.();
      this.delete(key);
    }
    return specs.map((spec) => {
      if (!this.has(keyOf(spec))) this.set(keyOf(spec), make(spec));
      return this.get(keyOf(spec));
    });
  }
}

export function save(name, href) {
  el("a", { download: name, href }).click();
}

export function saveBytes(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  save(name, href);
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A class served over plain HTTP has no clipboard API.
    const box = document.body.appendChild(el("textarea", { value: text }));
    box.select();
    document.execCommand("copy");
    box.remove();
  }
}

export function toast(text) {
  document.querySelector(".ks-toast")?.remove();
  const node = document.body.appendChild(el(".ks-toast", { role: "status" }, text));
  setTimeout(() => node.remove(), 5000);
}
