// Paints upright bars that stand where Plotly put them, with their values written at their ends.

/** @import {Painter} from "./pen.js" */

import { finite } from "../internals.js";
import { clipToAxes, stroke, textAt, valueAt } from "./pen.js";

const TEXT_GAP = 3; // pixels

/** @type {Painter} */
export function paintBars(context, trace, x, y, graph) {
  const { marker, text: texts, textposition, outsidetextfont: font } = trace;
  const isPlain = graph._fullLayout.barmode === "group" && y.axis.type === "linear" && !marker.colorscale;
  if (!isPlain || (texts && textposition !== "outside")) return false;
  const base = y.pixel(0);
  const bars = graph.calcdata[trace.index].map(({ p0, p1 }, i) => ({
    left: x.pixel(finite(p0)),
    right: x.pixel(finite(p1)),
    end: y.pixel(trace.y[i]),
  }));

  context.save();
  clipToAxes(context, x, y);
  for (const [i, { left, right, end }] of bars.entries()) {
    const bar = new Path2D();
    bar.rect(left, base, right - left, end - base);
    context.fillStyle = valueAt(/** @type {string | string[]} */ (marker.color), i);
    context.fill(bar);
    stroke(context, bar, marker.line);
  }
  context.restore();

  if (!texts) return true;
  if (trace.cliponaxis !== false) clipToAxes(context, x, y);
  context.textAlign = "center";
  for (const [i, { left, right, end }] of bars.entries()) {
    const text = textAt(context, texts, font, i);
    if (text === null) return false;
    const { width, fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = context.measureText(text);
    const shrink = Math.min(1, Math.abs(right - left) / width);
    const baseline = end > base ? end + TEXT_GAP + shrink * ascent : end - TEXT_GAP - shrink * descent;
    context.font = `${font.weight} ${shrink * font.size}px ${font.family}`;
    context.fillText(text, (left + right) / 2, baseline);
  }
  return true;
}
