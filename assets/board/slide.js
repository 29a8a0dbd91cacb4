// "Make a slide": tick panels and controls, and copy the link that shows them alone, or its iframe.

/** @import {Board} from "./board.js" */
/** @import {Control, Panel, Reply, ToolMaker} from "./types.js" */

import { copy, el, rich } from "./dom.js";
import { leftOut } from "./link.js";

const FRAME = 'width="960" height="540" style="border: 0" title="Kernelscope"';
const MOST_THAT_FIT = 4;

/**
 * Whether a link's settings choose a slide, as kernelscope/board/slide.py reads them.
 * @param {Record<string, string>} settings
 */
export function isSlide({ panels, controls }) {
  return Boolean(panels || controls);
}

/** @type {ToolMaker} */
export function makeSlide(board) {
  /** @type {Pick<Reply, "panels" | "controls">} */
  let latest = { panels: [], controls: [] };
  return {
    name: "slide",
    label: "Make a slide…",
    tip: "A link to some of these panels and sliders alone, for a projector or an iframe.",
    offered: () => Boolean(board.host.linkTo),
    press: () => board.onceAnswered(() => openDialog(board, latest)),
    receive(reply) {
      latest = reply;
    },
  };
}

/**
 * @param {Board} board
 * @param {Pick<Reply, "panels" | "controls">} view
 */
function openDialog(board, view) {
  // Tabs would lead to other panels, and a comma would split a name.
  const controls = view.controls.filter(({ type, key }) => !["tabs", "remark"].includes(type) && !key.includes(","));
  const figures = view.panels.filter(({ type }) => type === "figure");
  const suggested = (figures.length ? figures : view.panels).slice(0, 2);
  const slider = controls.find(({ type, group }) => type === "slider" && !group?.folded);
  const panelTicks = view.panels.map((panel) => tick(panel.id, panelName(panel), suggested.includes(panel)));
  const controlTicks = controls.map((control) => tick(control.key, controlName(control), control === slider));

  const link = el("input.ks-code", { readOnly: true, "aria-label": "The slide's link", onfocus: () => link.select() });
  const status = el("p", { role: "status" });
  const preview = el("a.ks-button", { target: "_blank", rel: "noopener" }, "Preview");
  const copiers = [
    copier("Copy link", () => link.value),
    copier("Copy iframe code", () => `<iframe src="${link.value.replaceAll("&", "&amp;")}" ${FRAME}></iframe>`),
  ];

  /**
   * @param {string} label
   * @param {() => string} text
   */
  function copier(label, text) {
    async function onclick() {
      status.textContent = (await copy(text())) ? "Copied." : "The browser refused. Copy the link from its box.";
    }
    return el("button.ks-button.ks-primary", { onclick }, label);
  }

  function update() {
    const [panels, keys] = [ticked(panelTicks), ticked(controlTicks)];
    const chosen = { panels: panels.join(","), ...(keys.length ? { controls: keys.join(",") } : {}) };
    const { url, omitted } = board.link.address({ ...board.link.settings, ...chosen });
    link.value = panels.length ? url : "";
    preview.href = url;
    preview.hidden = !panels.length;
    for (const button of copiers) button.disabled = !panels.length;
    const crowded = panels.length > MOST_THAT_FIT ? `More than ${MOST_THAT_FIT} panels will be small.` : "";
    status.textContent = panels.length ? `${crowded} ${leftOut(omitted)}`.trim() : "Tick at least one panel.";
  }

  const dialog = el(
    "dialog.ks-dialog",
    { "aria-label": "Make a slide", onchange: update, onclose: () => dialog.remove() },
    el("h2", {}, "Make a slide"),
    el("p", {}, "The link shows what you tick, as it now stands, with no menus. Uploads are not part of a link."),
    el(".ks-ticks", {}, list("Panels", panelTicks), list("Sliders and other controls", controlTicks)),
    link,
    status,
    el("footer", {}, copiers, preview, el("button.ks-button", { onclick: () => dialog.close() }, "Close")),
  );
  update();
  board.root.append(dialog);
  dialog.showModal();
}

/**
 * @param {string} value
 * @param {(string | HTMLElement)[]} name
 * @param {boolean} checked
 */
function tick(value, name, checked) {
  const box = el("input", { type: "checkbox", value, checked });
  return { box, node: el("label.ks-toggle", {}, box, el("span", {}, name)) };
}

/** @param {ReturnType<typeof tick>[]} ticks */
function ticked(ticks) {
  return ticks.filter(({ box }) => box.checked).map(({ box }) => box.value);
}

/**
 * @param {string} title
 * @param {ReturnType<typeof tick>[]} ticks
 */
function list(title, ticks) {
  const nodes = ticks.map(({ node }) => node);
  return el("fieldset", { hidden: !ticks.length }, el("legend", {}, title), el("div", {}, nodes));
}

/** @param {Panel} panel */
function panelName({ title, type }) {
  return [el("span", {}, rich(title)).textContent || `Untitled ${type === "prose" ? "text" : type}`];
}

/** @param {Control} control */
function controlName(control) {
  const symbol = control.type === "slider" && control.symbol ? `${control.symbol} ` : "";
  const group = control.group ? el("span.ks-muted", {}, ` · ${control.group.title}`) : "";
  return [symbol, ...rich(control.label), group];
}
