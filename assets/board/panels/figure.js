// A Plotly figure that is updated in place and keeps its zoom.

/** @import {Board} from "../board.js" */
/** @import {Ranges} from "../plotly/adapter.js" */
/** @import {Figure, FigurePanel} from "../types.js" */
/** @import {PanelBody} from "./grid.js" */

import { el, save } from "../dom.js";
import { dropDown } from "../menu.js";
import { Plot } from "../plotly/adapter.js";
import { same } from "../values.js";
import { addGestures, takesGestures } from "./gestures.js";
import { pictureFile } from "./picture-file.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false, scrollZoom: "gl3d" };
const CATCH_UP_MS = 500;
const LEAST_SIZE = 20; // pixels

/** @type {(first: FigurePanel, board: Board) => PanelBody<FigurePanel>} */
export function figure(first, board) {
  const { id } = first;
  let spec = first;
  /** @type {{figure: Figure, drawn: Figure, width: number, height: number} | undefined} `drawn` is Plotly's last. */
  let shown;
  /** @type {Ranges} What the visitor zoomed in on. */
  let zoom = {};
  /** @type {Ranges} Holds the axes still while a point is dragged. */
  let frozen = {};
  /** Runs while a quick repaint has left Plotly's own state behind the screen. */
  let catchUpTimer = 0;
  let revision = 0;
  let inView = true;
  let disposed = false;

  const plot = new Plot({
    onZoom(ranges) {
      zoom = { ...zoom, ...ranges };
      resetButton.hidden = !isZoomed();
    },
    onDoubleClick: () => setTimeout(resetZoom), // after Plotly's own reset
  });
  const resetButton = el("button.ks-tool.ks-unzoom", { hidden: true, onclick: resetZoom }, "Reset zoom");
  const node = el(".ks-figure", { role: "figure" }, plot.node, resetButton);
  const isZoomed = () => Object.keys(zoom).length > 0;

  /** A copy of the figure, in the theme's colours and with the visitor's ranges. */
  function resolved() {
    const { data, layout } = board.theme.resolve(spec.figure);
    for (const [key, range] of Object.entries({ ...zoom, ...frozen })) {
      const name = /** @type {keyof Ranges} */ (key);
      layout[name] = { ...layout[name], range: [...range], autorange: false };
    }
    return { data, layout };
  }

  const hasRoom = () => node.clientWidth >= LEAST_SIZE && node.clientHeight >= LEAST_SIZE;

  function draw() {
    clearTimeout(catchUpTimer);
    catchUpTimer = 0;
    if (disposed) return;
    if (!hasRoom()) {
      // A hidden figure is drawn when it comes back, even at its old size and within this frame.
      if (shown) shown.width = 0;
      resizeObserver.unobserve(node);
      resizeObserver.observe(node);
      return;
    }
    const { clientWidth: width, clientHeight: height } = node;
    revision += 1;
    const { data, layout } = resolved(); // which Plotly writes in
    const template = board.theme.template(board.root);
    // Plotly keeps the legend and the camera as the visitor left them. The zoom is kept here instead.
    layout.uirevision ??= 1;
    layout.xaxis = { ...layout.xaxis, uirevision: revision };
    layout.yaxis = { ...layout.yaxis, uirevision: revision };
    // On a touch screen a swipe over a figure should scroll the page.
    if (matchMedia("(pointer: coarse)").matches && !layout.scene) layout.dragmode ??= false;
    for (const trace of data) {
      const names = trace.meta?.names;
      if (names) trace.text = names.map((row) => names.map((column) => `${row}<br>${column}`));
    }
    const size = drawingSize({ data, layout }, template.layout.margin, width, height);
    plot.draw(
      { data, layout: { ...layout, ...size, template, datarevision: revision } },
      { ...CONFIG, doubleClick: takesGestures(spec) ? false : "reset" },
    );
    shown = { figure: spec.figure, drawn: resolved(), width, height };
  }

  /** Bring Plotly's own state, which hovering and exporting read, up to date with a quick repaint. */
  function catchUp() {
    if (catchUpTimer) draw();
  }

  function resetZoom() {
    zoom = {};
    resetButton.hidden = true;
    draw();
  }

  const titleText = () => node.parentElement?.querySelector("h2")?.textContent ?? "";

  /** @param {"svg" | "png"} format */
  async function download(format) {
    catchUp();
    const [ink, paper] = ["ink", "paper"].map((name) => board.theme.colors.get(name) ?? "");
    const label = { title: titleText(), kernel: spec.kernel ?? "", ink, paper };
    save(`${id}.${format}`, await pictureFile(await plot.toSvg(), format, label));
  }

  /** @type {(label: string, onclick: () => void) => HTMLElement} */
  const item = (label, onclick) => el("button", { onclick }, label);
  const tip = "Download or enlarge";
  const menu = dropDown(el("summary.ks-tool", { "aria-label": tip, title: tip }, "⋯"), [
    item("Full screen", () => node.parentElement && board.fullScreen.toggle(node.parentElement)),
    item("Download SVG", () => download("svg")),
    item("Download PNG", () => download("png")),
    ...(board.can("csv") ? [item("Download CSV", () => board.emit({ target: id, type: "csv" }))] : []),
  ]);
  const resizeObserver = new ResizeObserver(() => {
    if (hasRoom() && (node.clientWidth !== shown?.width || node.clientHeight !== shown?.height)) draw();
  });
  resizeObserver.observe(node);
  // Out of view, a figure skips its frames, and is drawn at the next pause or when it comes back.
  const viewObserver = new IntersectionObserver((entries) => {
    const wasInView = inView;
    inView = entries[entries.length - 1].isIntersecting;
    if (inView && !wasInView) catchUp();
  });
  viewObserver.observe(node);
  node.addEventListener("pointerenter", catchUp);
  const removeGestures = addGestures(node, plot, {
    spec: () => spec,
    catchUp,
    emit: (event) => board.emit({ target: id, ...event }),
    explain: (text) => board.toast.show(text),
    setDragging(dragging) {
      frozen = dragging ? plot.ranges(["xaxis", "yaxis"]) : {};
      board.notices.setPaused(dragging);
      if (!dragging) draw();
    },
  });

  function describe() {
    const title = titleText();
    if (takesGestures(spec)) {
      node.ariaLabel = `${title}. Arrow keys move a cursor`;
      node.tabIndex = 0;
    } else {
      node.ariaLabel = title;
      node.removeAttribute("tabindex");
    }
  }

  return {
    node,
    tools: el(".ks-figure-tools", {}, menu),
    redraw: draw,
    dispose() {
      disposed = true;
      removeGestures();
      resizeObserver.disconnect();
      viewObserver.disconnect();
      clearTimeout(catchUpTimer);
      plot.dispose();
    },
    update(next) {
      spec = next;
      describe();
      if (same(shown?.figure, spec.figure)) return;
      if (isZoomed() && shown?.figure.layout.uirevision !== spec.figure.layout.uirevision) {
        resetZoom();
      } else if (shown && (!inView || plot.repaint(shown.drawn, resolved()))) {
        shown.figure = spec.figure;
        clearTimeout(catchUpTimer);
        catchUpTimer = setTimeout(draw, CATCH_UP_MS);
      } else {
        draw();
      }
    },
  };
}

/**
 * The size to draw at. A heatmap of fixed proportions takes no more than it fills, so its colour bar fits it.
 * @param {Figure} figure
 * @param {{l: number, t: number, b: number}} margin
 * @param {number} width
 * @param {number} height
 */
function drawingSize({ data, layout: { xaxis, yaxis } }, margin, width, height) {
  const proportioned = data[0]?.type === "heatmap" && yaxis?.scaleanchor && !yaxis.automargin;
  if (!proportioned || !xaxis?.range || !yaxis.range) return { width, height };
  const aspect = Math.abs((xaxis.range[1] - xaxis.range[0]) / (yaxis.range[1] - yaxis.range[0]));
  const marginsAcross = 2 * margin.l;
  const marginsDown = margin.t + margin.b;
  const innerHeight = Math.min((width - marginsAcross) / aspect, height - marginsDown);
  if (!(innerHeight > 60)) return { width, height };
  return { width: innerHeight * aspect + marginsAcross, height: innerHeight + marginsDown };
}
