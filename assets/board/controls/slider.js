// A slider that reports while it is dragged, takes a typed value and can be played as a sweep.

import { el } from "./dom.js";

const FEWEST_STEPS_TO_PLAY = 8;

export function slider({ key, whole }, board) {
  let spec;
  let dragging = false;
  const name = el("span.ks-name");
  const range = el("input", { type: "range", step: whole ? 1 : "any" });
  const box = el("input.ks-value", { type: "text", spellcheck: false, autocomplete: "off" });
  const play = el("button.ks-play", { title: "Play as a sweep", onclick: () => board.sweep.toggle(key, widget) });

  // A real slider's track runs from 0 to 1, so that an arrow key moves it a hundredth of the way.
  const valueAt = (t) => (spec.log ? spec.low * (spec.high / spec.low) ** t : spec.low + t * (spec.high - spec.low));
  const positionOf = (value) =>
    spec.log ? Math.log(value / spec.low) / Math.log(spec.high / spec.low) : (value - spec.low) / (spec.high - spec.low);

  function read() {
    const t = range.valueAsNumber;
    if (whole) return t;
    if (t >= 1) return spec.infinite ? Infinity : spec.high;
    if (t <= 0 || spec.high <= spec.low) return spec.low;
    const step = 10 ** Math.floor(Math.log10(valueAt(t + 0.005) - valueAt(t)));
    return Math.min(Math.max(Number((Math.round(valueAt(t) / step) * step).toPrecision(14)), spec.low), spec.high);
  }

  function display(value) {
    widget.value = value;
    const digits = Math.abs(value) > 1e3 * (spec.high - spec.low) ? 10 : 4;
    const short = whole ? value : Number(value.toPrecision(digits));
    const extreme = short && (Math.abs(short) < 1e-4 || Math.abs(short) >= 1e7) && digits === 4;
    const text = value === Infinity ? "∞" : extreme ? short.toExponential() : String(short);
    if (!box.dataset.typing) box.value = text;
    range.setAttribute("aria-valuetext", text);
    range.style.setProperty("--filled", `${100 * Math.min(Math.max(positionOf(value) || 0, 0), 1)}%`);
  }

  range.onpointerdown = () => {
    board.sweep.pause();
    dragging = true;
  };
  range.oninput = () => {
    const value = read();
    board.sweep.pause();
    display(value);
    if (!(dragging && board.sweep.scrub(key, value))) board.edit(key, value);
  };
  range.onpointerup = range.onpointercancel = () => {
    dragging = false;
    if (board.sweep.scrubbing) board.edit(key, widget.value);
    board.sweep.scrubbing = false;
  };
  box.onfocus = () => {
    board.sweep.pause();
    box.select();
  };
  box.oninput = () => (box.dataset.typing = "yes");
  box.onblur = () => delete box.dataset.typing;
  box.onchange = () => {
    delete box.dataset.typing;
    board.edit(key, box.value);
  };

  const widget = {
    node: el(".ks-slider", {}, el(".ks-row", {}, name, play, box), range),
    set(value) {
      range.value = whole ? value : Math.min(Math.max(positionOf(value) || 0, 0), 1);
      display(value);
    },
    playing: (on) => play.setAttribute("aria-pressed", on),
    update(next, settled) {
      if (dragging) return;
      spec = next;
      const label = [spec.label, spec.symbol].filter(Boolean).join(" ");
      if (range.ariaLabel !== label) {
        name.replaceChildren(...[spec.symbol && el("span.ks-symbol", {}, spec.symbol), spec.label].filter(Boolean));
        range.ariaLabel = label;
        box.ariaLabel = `${label}, typed`;
        play.ariaLabel = `Play ${label} as a sweep`;
      }
      Object.assign(range, whole ? { min: spec.low, max: spec.high } : { min: 0, max: 1 });
      play.hidden = whole && spec.high - spec.low < FEWEST_STEPS_TO_PLAY;
      range.disabled = spec.high <= spec.low;
      // Leave a thumb that already shows this value alone: rounding would undo small key presses.
      if (settled && !(board.sweep.showing && board.sweep.key === key)) {
        if (read() === spec.value) display(spec.value);
        else widget.set(spec.value);
      }
    },
  };
  return widget;
}
