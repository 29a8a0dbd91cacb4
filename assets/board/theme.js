// The one visual language: what the figures' colour tokens mean in the light and the dark theme.

// The categories start from Okabe and Ito's colour-blind-safe set. Both scales are blue for positive values
// and the page's own colour at zero, so a matrix keeps its look when a negative entry appears.
const PALETTES = {
  light: {
    ink: "#19212e", muted: "#5b677a", grid: "#e4e8ef", paper: "#ffffff",
    good: "#0b7a55", warn: "#9a5b00", bad: "#c2341d",
    categories: ["#1f6fc4", "#e08a00", "#009e73", "#c2579a", "#56b4e9", "#c84b0f", "#6a4fb8", "#9c9400", "#7a5238", "#66717f"],
    positive: ["#fbfcfe", "#bfe0ec", "#62aad4", "#2a68b5", "#172a6e"],
    negative: ["#fbdfb4", "#f0a550", "#c9621a", "#742c08"],
    time: ["#440154", "#3b528b", "#21918c", "#5ec962", "#dcc913"],
  },
  dark: {
    ink: "#e7ebf2", muted: "#9ba7ba", grid: "#2a3342", paper: "#161c27",
    good: "#4fd6a4", warn: "#f2bb5c", bad: "#ff8672",
    categories: ["#5aa7f7", "#f5ab35", "#2fc99b", "#e58cc2", "#a8e0fa", "#f4764a", "#a794f2", "#e6dc55", "#c29a78", "#a3aebd"],
    positive: ["#11161f", "#17386b", "#2368b5", "#3f9fe3", "#8fdcff"],
    negative: ["#552d10", "#9c5114", "#dc8426", "#ffbe5c"],
    time: ["#7a48b0", "#4d72c4", "#25a9a2", "#6bd370", "#fde725"],
  },
};

export const theme = { name: "light", font: "sans-serif" };

/** Follow Streamlit's theme, as it shows on `node`. Returns whether it changed. */
export function follow(node) {
  const style = getComputedStyle(node);
  const [r, g, b] = style.color.match(/[\d.]+/g).map(Number);
  const name = r + g + b > 384 ? "dark" : "light";
  const root = document.documentElement;
  if (root.dataset.ksTheme === name) return false;
  Object.assign(theme, { name, font: style.fontFamily });
  root.dataset.ksTheme = name;
  for (const token of ["ink", "muted", "grid", "paper", "good", "warn", "bad", "0"]) {
    root.style.setProperty(`--ks-${token}`, paint(`@${token}`));
  }
  return true;
}

/** The colour or the colour scale that a token such as "@0/0.2" or "@diverging" stands for. */
export function paint(token) {
  const palette = PALETTES[theme.name];
  const [name, opacity] = token.slice(1).split("/");
  const scale = {
    sequential: palette.positive,
    diverging: [...palette.negative].reverse().concat(palette.positive),
    time: palette.time,
  }[name];
  if (scale) return scale.map((color, i) => [i / (scale.length - 1), color]);
  const hex = token[0] === "@" && (palette.categories[name] ?? palette[name]);
  if (!hex || !opacity) return hex || token;
  return `rgba(${[1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16))},${opacity})`;
}

/** A copy of a figure with its tokens resolved. Only colour attributes are read, never labels. */
export function painted(value, coloured = false) {
  if (typeof value === "string") return coloured ? paint(value) : value;
  if (!value || typeof value !== "object" || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return value.map((item) => painted(item, coloured));
  const entries = Object.entries(value).map(([key, item]) => [key, painted(item, /color(s|scale|way)?$/.test(key))]);
  return Object.fromEntries(entries);
}

export function template() {
  // Text grows with the screen, so that it can be read from the back of a hall.
  const size = Math.round(Math.min(Math.max(window.innerWidth / 110, 12), 18));
  const axis = {
    gridcolor: "@grid", linecolor: "@grid", zerolinecolor: "@muted/0.45", automargin: true,
    ticks: "", ticklabelstandoff: 3, tickfont: { color: "@muted" }, title: { standoff: 6, font: { size: size + 1 } }, exponentformat: "power",
  };
  const wall = { gridcolor: "@grid", zerolinecolor: "@muted", showbackground: false };
  const colorbar = { thickness: 10, outlinewidth: 0, xpad: 6, ypad: 0, tickfont: { color: "@muted" }, exponentformat: "power" };
  return painted({
    layout: {
      font: { family: theme.font, size, color: "@ink" },
      paper_bgcolor: "@paper", plot_bgcolor: "@paper",
      colorway: PALETTES[theme.name].categories,
      margin: { l: 4.5 * size, r: 1.25 * size, t: 8, b: 3.75 * size },
      xaxis: axis, yaxis: axis, scene: { xaxis: wall, yaxis: wall, zaxis: wall },
      legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom", bgcolor: "@paper/0", itemwidth: 30 },
      hovermode: "closest",
      hoverlabel: { bgcolor: "@paper", bordercolor: "@muted", font: { color: "@ink", family: theme.font } },
    },
    data: { heatmap: [{ colorbar }], contour: [{ colorbar }], scatter: [{ marker: { colorbar } }] },
  });
}
