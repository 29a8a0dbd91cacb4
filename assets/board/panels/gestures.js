// Clicks anywhere on a figure's axes, and dragging its points, by pointer and by keyboard.

/** @import {Marker, Pixel, Plot} from "../plotly/adapter.js" */
/** @import {BoardEvent, FigurePanel} from "../types.js" */

import { el } from "../dom.js";

/**
 * What gestures need of their figure.
 * @typedef {object} GestureTarget
 * @property {() => FigurePanel} spec
 * @property {() => void} catchUp Called before markers are looked for.
 * @property {(event: Omit<BoardEvent, "target">) => void} emit
 * @property {(text: string) => void} explain
 * @property {(dragging: boolean) => void} setDragging
 */

// In pixels.
const REACH = { click: 22, drag: 13 };
const LEAST_DRAG = 4;
const KEY_STEP = { coarse: 12, fine: 2 };

/** @type {Record<string, Pixel | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CLICK_KEYS = ["Enter", " "];
const REMOVE_KEYS = ["Delete", "Backspace"];

/** @param {FigurePanel} spec */
export function takesGestures({ click, drag }) {
  return click || drag !== null;
}

/**
 * Returns a function that ends any drag, and with it the listeners that are not on `node`.
 * @param {HTMLElement} node
 * @param {Plot} plot
 * @param {GestureTarget} figure
 */
export function addGestures(node, plot, figure) {
  const gestures = new Gestures(plot, figure);
  addKeyboard(node, gestures);
  return addPointer(node, gestures);
}

/** What can be done at a pixel of the plot, with either device. */
class Gestures {
  /**
   * @param {Plot} plot
   * @param {GestureTarget} figure
   */
  constructor(plot, figure) {
    this.plot = plot;
    this.figure = figure;
  }

  get enabled() {
    return takesGestures(this.figure.spec());
  }

  /**
   * The draggable marker at a pixel.
   * @param {Pixel} at
   */
  handleAt(at) {
    const { drag } = this.figure.spec();
    return drag === null ? null : this.plot.markerAt(at, REACH.drag, drag);
  }

  /** @param {Pixel} at */
  click(at) {
    const point = this.figure.spec().click && this.plot.coordinates(at);
    if (point) this.figure.emit({ type: "click", ...point, ...this.plot.markerAt(at, REACH.click) });
  }

  /**
   * @param {Marker} handle
   * @param {Pixel} to
   * @param {Pixel} [from] Where the drag began: the point stays on those axes.
   */
  move(handle, to, from) {
    const point = this.plot.coordinates(to, from);
    if (point) this.figure.emit({ type: "move", ...handle, ...point });
  }

  /**
   * Returns whether there was a point to remove.
   * @param {Pixel} at
   */
  remove(at) {
    const handle = this.handleAt(at);
    if (handle) this.figure.emit({ type: "remove", ...handle });
    return handle !== null;
  }
}

/**
 * @param {HTMLElement} node
 * @param {Gestures} gestures
 */
function addPointer(node, gestures) {
  const { plot, figure } = gestures;
  /** @type {{start: Pixel, handle: Marker | null, moved: boolean, listeners: AbortController} | null} */
  let press = null;

  /** @param {PointerEvent} event */
  function onDown(event) {
    if (!gestures.enabled || event.button !== 0 || !plot.isOnCanvas(event.target)) return;
    endPress();
    figure.catchUp();
    const start = plot.pixelOf(event);
    press = { start, handle: gestures.handleAt(start), moved: false, listeners: new AbortController() };
    // On the window, as the pointer may leave the figure, and Plotly covers the page while it zooms.
    const options = { signal: press.listeners.signal, capture: true };
    window.addEventListener("pointermove", onMove, options);
    window.addEventListener("pointerup", onUp, options);
    window.addEventListener("pointercancel", endPress, options);
  }

  /** @param {PointerEvent} event */
  function onMove(event) {
    if (!press) return;
    const { start, handle } = press;
    const at = plot.pixelOf(event);
    if (!press.moved) {
      if (Math.hypot(at[0] - start[0], at[1] - start[1]) < LEAST_DRAG) return;
      press.moved = true;
      if (handle) figure.setDragging(true);
    }
    if (handle) gestures.move(handle, at, start);
  }

  function onUp() {
    if (press && !press.moved && !press.handle) gestures.click(press.start);
    endPress();
  }

  function endPress() {
    press?.listeners.abort();
    if (press?.handle && press.moved) figure.setDragging(false);
    press = null;
  }

  /**
   * While a point is held, Plotly must not start a zoom box, nor the page scroll.
   * @param {Event} event
   */
  function claimIfHeld(event) {
    if (!press?.handle) return;
    event.stopPropagation();
    event.preventDefault();
  }

  /** @param {MouseEvent} event */
  function onRemove(event) {
    figure.catchUp();
    if (gestures.remove(plot.pixelOf(event))) event.preventDefault();
  }

  /** @param {PointerEvent} event */
  function pointerShape(event) {
    if (!gestures.enabled) return "";
    if (gestures.handleAt(plot.pixelOf(event))) return "grab";
    return figure.spec().click ? "click" : "";
  }

  const beforePlotly = { capture: true, passive: false };
  node.addEventListener("pointerdown", onDown, beforePlotly);
  node.addEventListener("mousedown", claimIfHeld, beforePlotly);
  node.addEventListener("touchstart", claimIfHeld, beforePlotly);
  node.addEventListener("dblclick", onRemove, beforePlotly);
  node.addEventListener("contextmenu", onRemove, beforePlotly);
  node.addEventListener("pointermove", (event) => {
    node.dataset.pointer = pointerShape(event);
  });
  return endPress;
}

/**
 * @param {HTMLElement} node
 * @param {Gestures} gestures
 */
function addKeyboard(node, gestures) {
  const { plot, figure } = gestures;
  const cursor = node.appendChild(el(".ks-cursor", { hidden: true }));
  /** @type {Pixel | null} */
  let at = null;
  /** @type {Marker | null} */
  let carried = null;

  function showCursor() {
    const canDrag = figure.spec().drag !== null;
    const dragging = canDrag ? " Enter on a point picks it up or puts it down, and Delete removes it." : "";
    figure.explain(`Arrow keys move the cursor, finely with Shift. Enter clicks.${dragging}`);
    cursor.hidden = false;
  }

  /**
   * Act on a key, and return where the cursor then is.
   * @param {KeyboardEvent} event
   * @param {Pixel} from
   * @returns {Pixel}
   */
  function act({ key, shiftKey }, from) {
    const arrow = ARROWS[key];
    if (arrow) {
      const step = shiftKey ? KEY_STEP.fine : KEY_STEP.coarse;
      /** @type {Pixel} */
      const next = [from[0] + step * arrow[0], from[1] + step * arrow[1]];
      const to = plot.coordinates(next) ? next : from;
      if (carried) gestures.move(carried, to);
      return to;
    }
    if (REMOVE_KEYS.includes(key)) {
      gestures.remove(from);
      carried = null;
    } else if (carried) {
      carried = null;
    } else {
      carried = gestures.handleAt(from);
      if (!carried) gestures.click(from);
    }
    return from;
  }

  node.addEventListener("blur", () => {
    cursor.hidden = true;
    carried = null;
  });
  node.addEventListener("keydown", (event) => {
    const known = ARROWS[event.key] || CLICK_KEYS.includes(event.key) || REMOVE_KEYS.includes(event.key);
    if (!known || event.target !== node || !gestures.enabled) return;
    figure.catchUp();
    // A figure that has shrunk may have left the cursor outside its axes.
    if (!at || !plot.coordinates(at)) at = plot.centre();
    if (!at) return;
    event.preventDefault();
    if (cursor.hidden) showCursor();
    else at = act(event, at);
    cursor.style.translate = `${plot.node.offsetLeft + at[0]}px ${plot.node.offsetTop + at[1]}px`;
    cursor.classList.toggle("ks-carrying", carried !== null);
  });
}
