// A Plotly figure that is updated in place, keeps its zoom, and can be enlarged and downloaded.

import { el, same, save } from "./dom.js";
import { gestures } from "./gestures.js";
import { repaint } from "./repaint.js";
import { restore } from "./rescale.js";
import { painted, template, theme } from "./theme.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false, scrollZoom: "gl3d" };
const SETTLE_MS = 500;

/** The size to draw at. A heatmap of fixed proportions takes no more than it fills, so its colour bar fits it. */
function snug(data, { xaxis, yaxis }, width, height) {
  if (data[0]?.type !== "heatmap" || !yaxis?.scaleanchor || !xaxis.range || !yaxis.range || yaxis.automargin) {
    return { width, height };
  }
  const shape = Math.abs((xaxis.range[1] - xaxis.range[0]) / (yaxis.range[1] - yaxis.range[0]));
  const { l, t, b } = template().layout.margin;
  const [beside, below] = [2 * l, t + b];
  const side = Math.min((width - beside) / shape, height - below);
  return side > 60 ? { width: side * shape + beside, height: side + below } : { width, height };
}

export function figure({ id }, board) {
  let spec;
  let shown; // the figure on the screen, its theme and its size
  let zoom = {}; // the ranges that the visitor chose, by axis
  let frozen = null; // the ranges while a point is dragged
  let settling = null;
  let revision = 0;
  const plot = el(".ks-plot");
  const node = el(".ks-figure", { role: "figure" }, plot);

  function draw() {
    clearTimeout(settling);
    settling = null;
    const [width, height] = [node.clientWidth, node.clientHeight];
    if (!spec || width < 20 || height < 20) return;
    const { data, layout } = painted(spec.figure);
    for (const [name, range] of Object.entries({ ...zoom, ...frozen })) {
      layout[name] = { ...layout[name], range: [...range], autorange: false };
    }
    for (const trace of data) {
      const names = trace.meta?.names;
      if (names) trace.text = names.map((row) => names.map((column) => `${row}<br>${column}`));
    }
    // On a touch screen a swipe over a figure should scroll the page.
    if (matchMedia("(pointer: coarse)").matches && !layout.scene) layout.dragmode ??= false;
    const whole = { uirevision: 1, ...layout, ...snug(data, layout, width, height), template: template(), datarevision: ++revision };
    for (const name of ["xaxis", "yaxis"]) whole[name] = { ...whole[name], uirevision: revision };
    const gestured = spec.click || spec.drag !== null;
    const first = !plot.on;
    restore(plot);
    window.Plotly.react(plot, data, whole, { ...CONFIG, doubleClick: gestured ? false : "reset" });
    if (first) plot.on("plotly_relayout", zoomed).on("plotly_doubleclick", () => setTimeout(unzoom));
    shown = { figure: spec.figure, theme: theme.name, width, height };
  }

  function zoomed(changes) {
    for (const key of Object.keys(changes)) {
      const [, name] = key.match(/^([xy]axis\d*)\.range/) ?? [];
      if (name) zoom[name] = [...plot._fullLayout[name].range];
    }
    reset.hidden = !Object.keys(zoom).length;
  }

  function unzoom() {
    zoom = {};
    reset.hidden = true;
    draw();
  }

  /** Bring Plotly's own state, which hovering and exporting read, up to date with a quick repaint. */
  const settle = () => settling && draw();

  async function download(format) {
    settle();
    const options = { format, width: plot.layout.width, height: plot.layout.height, scale: format === "png" ? 3 : 1 };
    save(`${id}.${format}`, await window.Plotly.toImage(plot, options));
  }

  const item = (label, action) => el("button", { onclick: () => ((menu.open = false), action()) }, label);
  const enlarge = () => (document.fullscreenElement ? document.exitFullscreen() : node.parentElement.requestFullscreen());
  const menu = el(
    "details.ks-menu", {},
    el("summary.ks-tool", { "aria-label": "Download or enlarge", title: "Download or enlarge" }, "⋯"),
    el(
      "div", {},
      item("Full screen", enlarge),
      item("Download SVG", () => download("svg")),
      item("Download PNG", () => download("png")),
      item("Download CSV", () => board.event({ target: id, type: "csv" })),
    ),
  );
  menu.addEventListener("focusout", (event) => event.relatedTarget && !menu.contains(event.relatedTarget) && (menu.open = false));
  menu.onmouseleave = () => (menu.open = false);
  menu.onkeydown = (event) => event.key === "Escape" && (menu.open = false);
  const reset = el("button.ks-tool.ks-unzoom", { hidden: true, onclick: unzoom }, "Reset zoom");
  node.append(reset);

  const resizing = new ResizeObserver(() => {
    if (node.clientWidth !== shown?.width || node.clientHeight !== shown?.height) draw();
  });
  resizing.observe(node);
  node.addEventListener("pointerenter", settle);
  gestures(node, plot, {
    spec: () => spec,
    settle,
    send: (event) => board.event({ target: id, ...event }),
    freeze(on) {
      const { xaxis, yaxis } = plot._fullLayout;
      frozen = on ? { xaxis: [...xaxis.range], yaxis: [...yaxis.range] } : null;
      board.holding = on;
      board.showNotices();
      if (!on) draw();
    },
  });

  return {
    node,
    tools: el(".ks-figure-tools", {}, menu),
    dispose() {
      resizing.disconnect();
      clearTimeout(settling);
      window.Plotly.purge(plot);
    },
    update(next) {
      spec = next;
      const gestured = spec.click || spec.drag !== null;
      node.ariaLabel = `${node.parentElement.querySelector("h2").textContent}${gestured ? ". Arrow keys move a cursor" : ""}`;
      if (gestured) node.tabIndex = 0;
      else node.removeAttribute("tabindex");
      if (shown && shown.figure.layout.uirevision !== spec.figure.layout.uirevision) return unzoom();
      const current = shown?.theme === theme.name;
      if (current && same(shown.figure, spec.figure)) return;
      if (!current || !reset.hidden || !repaint(plot, shown.figure, spec.figure)) return draw();
      shown.figure = spec.figure;
      clearTimeout(settling);
      settling = setTimeout(draw, SETTLE_MS);
    },
  };
}
