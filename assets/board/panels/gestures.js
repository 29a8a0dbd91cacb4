// Clicks anywhere on a figure's axes, and dragging its points, by pointer and by keyboard.

import { el, toast } from "./dom.js";

const REACH = { click: 22, drag: 13 }; // pixels
const KEY_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function gestures(node, plot, figure) {
  const draggable = () => Number.isInteger(figure.spec()?.drag);
  const active = () => plot._fullLayout && (figure.spec().click || draggable());
  const local = (event) => {
    const box = plot.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  const inside = (axis, pixel) => pixel >= axis._offset - 4 && pixel <= axis._offset + axis._length + 4;
  const subplots = () => Object.values(plot._fullLayout._plots);
  const subplotAt = ([x, y]) => subplots().find(({ xaxis, yaxis }) => inside(xaxis, x) && inside(yaxis, y));

  function coordinates({ xaxis, yaxis }, [x, y]) {
    const along = (axis, pixel) => axis.p2c(Math.min(Math.max(pixel - axis._offset, 0), axis._length));
    return { x: along(xaxis, x), y: along(yaxis, y) };
  }

  /** The nearest marker within `reach`, of any trace or only of the trace `only`. */
  function markerAt(at, reach, only) {
    const subplot = subplotAt(at);
    let best = null;
    for (const cells of subplot ? plot.calcdata : []) {
      const { trace } = cells[0];
      const wanted = only === undefined ? trace.hoverinfo !== "skip" : trace.index === only;
      if (!wanted || trace.visible !== true || !trace.mode?.includes("markers") || trace.xaxis + trace.yaxis !== subplot.id) continue;
      cells.forEach((cell, index) => {
        const [x, y] = [subplot.xaxis.c2p(cell.x) + subplot.xaxis._offset, subplot.yaxis.c2p(cell.y) + subplot.yaxis._offset];
        const distance = Math.hypot(x - at[0], y - at[1]);
        if (distance <= Math.max(reach, cell.mrc ?? 0) && !(best?.distance < distance)) {
          best = { distance, marker: { trace: trace.index, index, key: trace.customdata?.[index] ?? null } };
        }
      });
    }
    return best?.marker;
  }

  const handleAt = (at) => draggable() && markerAt(at, REACH.drag, figure.spec().drag);

  function click(at) {
    const subplot = subplotAt(at);
    if (subplot && figure.spec().click) figure.send({ type: "click", ...coordinates(subplot, at), ...markerAt(at, REACH.click) });
  }

  function remove(at) {
    const handle = handleAt(at);
    if (handle) figure.send({ type: "remove", ...handle });
    return handle;
  }

  let held = null;
  node.addEventListener("pointerdown", (down) => {
    if (!active() || down.button || !plot.contains(down.target) || down.target.closest(".legend")) return;
    figure.settle();
    const start = local(down);
    const subplot = subplotAt(start);
    let moved = false;
    held = handleAt(start);
    const listening = new AbortController();
    const on = (type, handler) => window.addEventListener(type, handler, { signal: listening.signal, capture: true });
    const end = () => {
      listening.abort();
      if (held && moved) figure.freeze(false);
      held = null;
    };
    on("pointermove", (event) => {
      const at = local(event);
      if (!moved && Math.hypot(at[0] - start[0], at[1] - start[1]) < 4) return;
      if (held && !moved) figure.freeze(true);
      moved = true;
      if (held) figure.send({ type: "move", ...held, ...coordinates(subplot, at) });
    });
    on("pointerup", () => {
      if (!moved && !held) click(start);
      end();
    });
    on("pointercancel", end);
  }, true);
  // While a point is held, Plotly must not start a zoom box, nor the page scroll.
  for (const type of ["mousedown", "touchstart"]) {
    node.addEventListener(type, (event) => {
      if (!held) return;
      event.stopPropagation();
      event.preventDefault();
    }, { capture: true, passive: false });
  }
  for (const type of ["dblclick", "contextmenu"]) {
    node.addEventListener(type, (event) => active() && remove(local(event)) && event.preventDefault(), true);
  }
  node.addEventListener("pointermove", (event) => {
    node.dataset.pointer = !active() ? "" : handleAt(local(event)) ? "grab" : figure.spec().click ? "click" : "";
  });

  const cursor = node.appendChild(el(".ks-cursor", { hidden: true }));
  let at = null;
  let carried = null;
  node.onblur = () => {
    cursor.hidden = true;
    carried = null;
  };
  node.onkeydown = (event) => {
    if (event.target !== node || !active() || !subplots().length) return;
    const step = KEY_STEPS[event.key];
    if (!step && !["Enter", " ", "Delete", "Backspace"].includes(event.key)) return;
    event.preventDefault();
    figure.settle();
    const { xaxis, yaxis } = subplots()[0];
    if (cursor.hidden) {
      const drags = draggable() ? " Enter on a point picks it up or puts it down, and Delete removes it." : "";
      toast(`Arrow keys move the cursor, finely with Shift. Enter clicks.${drags}`);
      at ??= [xaxis._offset + xaxis._length / 2, yaxis._offset + yaxis._length / 2];
      cursor.hidden = false;
    } else if (step) {
      const next = at.map((pixel, i) => pixel + step[i] * (event.shiftKey ? 2 : 12));
      if (subplotAt(next)) at = next;
      if (carried) figure.send({ type: "move", ...carried, ...coordinates(subplotAt(at), at) });
    } else if (event.key === "Delete" || event.key === "Backspace") {
      remove(at);
      carried = null;
    } else if (carried) carried = null;
    else if (!(carried = handleAt(at))) click(at);
    cursor.style.translate = `${plot.offsetLeft + at[0]}px ${plot.offsetTop + at[1]}px`;
    cursor.classList.toggle("ks-carrying", Boolean(carried));
  };
}
