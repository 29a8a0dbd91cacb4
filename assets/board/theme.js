// The one visual language: what the colour tokens mean in the light and the dark theme.
// The colours are in palettes.json, which Python reads too. Its categories start from Okabe and Ito's
// colour-blind-safe set. The sequential and diverging scales are blue for positive values and the page's own
// colour at zero, so a matrix keeps its look when a negative entry appears.

/** @import {ThemeName} from "./types.js" */

import PALETTES from "./palettes.json";
import { clamp, isContainer } from "./values.js";

const COLOR_ATTRIBUTE = /color(s|scale|way)?$/;

/**
 * A token such as "@0/0.2" as a CSS colour, which follows the theme of the board that it is used in.
 * @param {string} token
 */
export function cssColor(token) {
  if (!token.startsWith("@")) return token;
  const [name, opacity] = token.slice(1).split("/");
  const color = `var(--ks-${name})`;
  return opacity ? `color-mix(in srgb, ${color} ${100 * Number(opacity)}%, transparent)` : color;
}

/**
 * The theme of the page around an element, told by the colour of its text.
 * @param {HTMLElement} element
 * @returns {ThemeName}
 */
export function themeOf(element) {
  const channels = getComputedStyle(element).color.match(/[\d.]+/g) ?? [];
  const [red, green, blue] = channels.map(Number);
  const lightText = (red + green + blue) / 3 > 128;
  return lightText ? "dark" : "light";
}

export class Theme {
  /** @param {ThemeName} name */
  constructor(name) {
    const { named, categories, scales } = PALETTES[name];
    this.name = name;
    this.categories = categories;
    this.colors = new Map([...Object.entries(named), ...Object.entries(categories)]);
    this.scales = new Map(Object.entries(scales));
  }

  /**
   * Give an element, and all inside it, the theme's colours as the CSS variables `--ks-<token>`.
   * @param {HTMLElement} element
   */
  applyTo(element) {
    element.dataset.ksTheme = this.name;
    for (const [name, color] of this.colors) element.style.setProperty(`--ks-${name}`, color);
  }

  /**
   * A copy of a figure with its tokens resolved. Only colour attributes are read, never labels.
   * @template T
   * @param {T} figure
   */
  resolve(figure) {
    /** @type {(value: unknown, isColor: boolean) => unknown} */
    const copy = (value, isColor) => {
      if (typeof value === "string") return isColor ? this.#resolveToken(value) : value;
      if (Array.isArray(value)) return value.map((item) => copy(item, isColor));
      if (!isContainer(value)) return value;
      const entries = Object.entries(value).map(([key, item]) => [key, copy(item, COLOR_ATTRIBUTE.test(key))]);
      return Object.fromEntries(entries);
    };
    return /** @type {T} */ (copy(figure, false));
  }

  /**
   * The colour or the colour scale that a token such as "@0/0.2" or "@diverging" stands for.
   * @param {string} token
   */
  #resolveToken(token) {
    if (!token.startsWith("@")) return token;
    const [name, opacity] = token.slice(1).split("/");
    const scale = this.scales.get(name);
    if (scale) return scale.map((color, i) => [i / (scale.length - 1), color]);
    const hex = this.colors.get(name);
    if (!hex) return token;
    if (!opacity) return hex;
    const channels = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
    return `rgba(${channels},${opacity})`;
  }

  /**
   * Plotly's template for the figures of a board. Text grows with the board, to be read from the back of a hall.
   * @param {HTMLElement} board
   */
  template(board) {
    const lettersAcross = board.closest(".ks-slide, .ks-full") ? 72 : 108;
    const size = Math.round(clamp(board.clientWidth / lettersAcross, 12, 18));
    const family = getComputedStyle(board).fontFamily;
    const numbers = { tickfont: { color: "@muted" }, exponentformat: "power" };
    const axis = {
      ...numbers,
      gridcolor: "@grid",
      linecolor: "@grid",
      zerolinecolor: "@muted/0.45",
      automargin: true,
      ticks: "",
      ticklabelstandoff: 3,
      title: { standoff: 6, font: { size: size + 1 } },
    };
    const wall = { gridcolor: "@grid", zerolinecolor: "@muted", showbackground: false };
    const colorbar = { ...numbers, thickness: 10, outlinewidth: 0, xpad: 6, ypad: 0 };
    return this.resolve({
      layout: {
        font: { family, size, color: "@ink" },
        paper_bgcolor: "@paper",
        plot_bgcolor: "@paper",
        colorway: this.categories,
        margin: { l: 4.5 * size, r: 1.25 * size, t: 8, b: 3.75 * size },
        xaxis: axis,
        yaxis: axis,
        scene: { xaxis: wall, yaxis: wall, zaxis: wall },
        legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom", bgcolor: "@paper/0", itemwidth: 30 },
        hovermode: "closest",
        hoverlabel: { bgcolor: "@paper", bordercolor: "@muted", font: { color: "@ink", family } },
      },
      data: { heatmap: [{ colorbar }], contour: [{ colorbar }], scatter: [{ marker: { colorbar } }] },
    });
  }
}
