// A figure as an SVG or PNG file, with its title and its kernel written under it.

const SVG = "http://www.w3.org/2000/svg";
const PNG_SCALE = 3;
const PADDING = 10;
const TYPE = { size: 12, line: 16, letter: 7.3 }; // pixels, of a monospaced font
const MOST_LINES = 8;

/**
 * @typedef {object} Label
 * @property {string} title
 * @property {string} kernel
 * @property {string} ink
 * @property {string} paper
 */

/**
 * The file, as a data URL. An SVG has the whole of a kernel that is too long for the picture in its description.
 * @param {string} drawing The figure, as SVG text.
 * @param {"svg" | "png"} format
 * @param {Label} label
 */
export async function pictureFile(drawing, format, { title, kernel, ink, paper }) {
  const svg = /** @type {Element} */ (new DOMParser().parseFromString(drawing, "image/svg+xml").firstElementChild);
  const [width, top] = ["width", "height"].map((name) => Number(svg.getAttribute(name)));
  const letters = Math.max(Math.floor((width - 2 * PADDING) / TYPE.letter), 10);
  const heading = wrapped(title, letters);
  const lines = [...heading, ...wrapped(kernel, letters)];
  const height = top + lines.length * TYPE.line + PADDING;
  svg.setAttribute("height", String(height));
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.prepend(node("title", {}, title), node("desc", {}, kernel), node("rect", { width, height, fill: paper }));
  for (const [i, line] of lines.entries()) {
    const font = { "font-family": "monospace", "font-size": TYPE.size, "font-weight": i < heading.length ? 700 : 400 };
    svg.append(node("text", { x: PADDING, y: top + (i + 1) * TYPE.line, fill: ink, ...font }, line));
  }
  const url = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  return format === "svg" ? url : asPng(url, width, height);
}

/**
 * @param {string} url
 * @param {number} width
 * @param {number} height
 */
async function asPng(url, width, height) {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const size = { width: PNG_SCALE * width, height: PNG_SCALE * height };
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/png");
}

/**
 * Lines of at most so many letters, broken after a space or an opening bracket where there is one.
 * @param {string} text
 * @param {number} letters
 */
function wrapped(text, letters) {
  const line = new RegExp(`.{1,${letters}}$|.{1,${letters - 1}}[ (]|.{${letters}}`, "gu");
  const lines = [...text.matchAll(line)].map(([each]) => each.trim());
  return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), "…"] : lines;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function node(tag, attributes, text = "") {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}
