// Part of the quick repaint: when a y axis or a colour bar only stretches, its ticks stay where Plotly put them
// and get new numbers. Plotly's next draw brings round ones back.

const SUPERSCRIPTS = Object.fromEntries([..."-0123456789"].map((sign, i) => [sign, "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"[i]]));

/** Whether two ranges have zero at the same place, or on a log axis, are whole decades apart. */
export function stretches([a, b], [c, d], log) {
  if (log) return Math.abs(d - b - (c - a)) < 1e-9 && Math.abs(d - b - Math.round(d - b)) < 1e-9;
  return (b - a) * (d - c) > 0 && Math.abs(a / (b - a) - c / (d - c)) < 1e-9;
}

/** Renumber the ticks under `selector`, which were drawn for the range `drawn`, for `range`. */
export function renumber(plot, selector, drawn, range, log) {
  for (const text of plot.querySelectorAll(`${selector} > text`)) {
    const value = range[0] + ((text.__data__.x - drawn[0]) * (range[1] - range[0])) / (drawn[1] - drawn[0]);
    text.original ??= [...text.childNodes];
    const words = log ? written(10 ** value) : text.__data__.x ? written(value) : "0";
    if (text.textContent !== words) text.textContent = words;
  }
}

/** Plotly reuses a tick that it believes unchanged, so it must find them as it left them. */
export function restore(plot) {
  for (const text of plot.querySelectorAll("text")) {
    if (text.original) text.replaceChildren(...text.original);
    delete text.original;
  }
}

function written(value) {
  const [digits, exponent] = value.toExponential(2).split("e").map(Number);
  const power = `10${[...String(exponent)].map((sign) => SUPERSCRIPTS[sign]).join("")}`;
  const words = Math.abs(exponent) < 4 ? String(Number(value.toPrecision(3))) : digits === 1 ? power : `${digits}×${power}`;
  return words.replace("-", "−");
}
