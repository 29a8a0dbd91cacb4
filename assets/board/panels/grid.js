// The grid of panels: their frames, and the bodies that are not figures. A body is `{node, update(spec)}`.

import { Widgets, copy, el, place, rich, same, toast } from "./dom.js";
import { figure } from "./figure.js";
import { matrix } from "./matrix.js";
import { theme } from "./theme.js";

const BODIES = { figure, matrix, prose, code, table, gallery, cards };

export class Panels {
  node = el(".ks-panels");
  widgets = new Widgets();

  constructor(board) {
    this.board = board;
  }

  show(specs) {
    const widgets = this.widgets.reconcile(specs, (spec) => `${spec.type} ${spec.id}`, (spec) => frame(spec, this.board));
    place(this.node, widgets.map((widget) => widget.node));
    // All frames first: a figure measures the room that its frame leaves.
    const changed = specs.map((spec, i) => widgets[i].update(spec));
    specs.forEach((spec, i) => changed[i] && widgets[i].body.update(spec));
  }
}

function frame(first, board) {
  let shown = {};
  const body = BODIES[first.type](first, board);
  const title = el("h2");
  const facts = el(".ks-facts");
  const caption = el("p.ks-caption");
  const head = el("header", {}, title, facts, body.tools);
  const node = el(`section.ks-panel.ks-of-${first.type}`, { "data-panel": first.id }, head, caption, body.node);
  return {
    node,
    body,
    dispose: body.dispose,
    update(fresh) {
      const spec = { ...fresh, theme: theme.name };
      const differs = (part) => spec.theme !== shown.theme || !same(spec[part], shown[part]);
      if (differs("title")) title.replaceChildren(...rich(spec.title));
      if (differs("caption")) caption.replaceChildren(...rich(spec.caption));
      if (differs("facts")) facts.replaceChildren(...spec.facts.map(chip));
      if (differs("size")) node.style.cssText = `--columns: ${spec.size[0]}; --rows: ${spec.size[1]}`;
      node.classList.toggle("ks-large", Boolean(spec.large));
      head.hidden = !title.textContent && !spec.facts.length && !body.tools;
      const changed = !same(spec, shown);
      shown = spec;
      return changed;
    },
  };
}

function chip({ name, label, value, tone, tip }) {
  return el(`span.ks-fact.ks-${tone}`, { title: tip, "data-fact": name }, label && `${label} `, el("b", {}, value));
}

/** Make a node work as a button, by keyboard too. */
function clickable(node, action) {
  node.tabIndex = 0;
  node.classList.add("ks-clickable");
  node.onclick = action;
  node.onkeydown = (event) => {
    if (event.target !== node || (event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    action();
  };
  return node;
}

function prose() {
  const node = el(".ks-prose.ks-scrolls");
  const paragraph = (text) => el("p", { dir: "auto" }, rich(text));
  return { node, update: (spec) => node.replaceChildren(...spec.paragraphs.map(paragraph)) };
}

function code() {
  const node = el("pre.ks-code.ks-scrolls");
  const onclick = () => copy(node.textContent).then(() => toast("Copied."));
  return { node, tools: el("button.ks-tool", { onclick }, "Copy"), update: (spec) => (node.textContent = spec.source) };
}

function table({ id }, board) {
  const node = el(".ks-scrolls");
  return {
    node,
    update({ header, rows, keys, selected }) {
      const focused = [...node.querySelectorAll("tbody tr")].indexOf(document.activeElement);
      const lines = rows.map((cells, index) => {
        const line = el("tr", {}, cells.map((cell) => el("td", { dir: "auto" }, rich(cell))));
        if (!keys.length) return line;
        line.ariaSelected = keys[index] === selected;
        return clickable(line, () => board.event({ target: id, type: "click", index, key: keys[index] }));
      });
      const top = header.length > 0 && el("thead", {}, el("tr", {}, header.map((cell) => el("th", {}, rich(cell)))));
      node.replaceChildren(el("table", {}, top, el("tbody", {}, lines)));
      lines[focused]?.focus();
    },
  };
}

function gallery({ id }, board) {
  const node = el(".ks-gallery.ks-scrolls");
  const tiles = new Widgets();
  const tile = ({ mime }) => {
    let shown;
    const video = mime.startsWith("video/");
    const media = video ? el("video", { autoplay: true, loop: true, muted: true, playsInline: true }) : el("img", { alt: "" });
    const caption = el("figcaption");
    const dispose = () => URL.revokeObjectURL(media.src);
    const widget = { node: el("figure", {}, media, caption), dispose };
    widget.update = (item, index) => {
      if (shown !== item.content) {
        dispose();
        media.src = URL.createObjectURL(new Blob([(shown = item.content)], { type: item.mime }));
      }
      caption.replaceChildren(...rich(item.caption));
      caption.title = caption.textContent;
      widget.node.ariaSelected = item.selected;
      if (item.key) clickable(widget.node, () => board.event({ target: id, type: "click", index, key: item.key }));
      else widget.node.onclick = widget.node.onkeydown = null;
    };
    return widget;
  };
  return {
    node,
    dispose: () => tiles.reconcile([], String),
    update({ items, columns }) {
      node.style.setProperty("--across", columns);
      const numbered = items.map((item, index) => ({ ...item, index }));
      const widgets = tiles.reconcile(numbered, (item) => `${item.index} ${item.mime}`, tile);
      place(node, widgets.map((widget) => widget.node));
      widgets.forEach((widget, index) => widget.update(items[index], index));
    },
  };
}

/** Large choices: each card is a link to another page, or a click on the panel. */
function cards({ id }, board) {
  const node = el(".ks-cards.ks-scrolls");
  const card = ({ title, text, href, key, tone }, index) => {
    const parts = [el("b", {}, rich(title)), text && el("span", {}, rich(text))];
    const selector = `.ks-card.ks-${tone ?? "plain"}`;
    if (href) return el(`a${selector}`, { href, onclick: (event) => visit(event, href) }, parts);
    return el(`button${selector}`, { onclick: () => board.event({ target: id, type: "click", index, key }) }, parts);
  };
  return {
    node,
    update({ items, columns }) {
      node.style.setProperty("--across", columns);
      node.replaceChildren(...items.map(card));
    },
  };
}

/** Go through Streamlit's own navigation, as a plain link would start a new session and lose uploads. */
function visit(event, href) {
  if (event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  history.pushState({}, "", href);
  window.dispatchEvent(new PopStateEvent("popstate"));
}
