// The quick way to show a new frame. Where only a figure's numbers changed, move the SVG that Plotly already
// drew, which is many times cheaper than `Plotly.react`. Anything else is left to Plotly.

import { same } from "./dom.js";
import { renumber, stretches } from "./rescale.js";

/** Repaint `plot` from the figure `before` to `after`. Returns false, having touched nothing, if it cannot. */
export function repaint(plot, before, after) {
  const [was, range] = [before.layout.yaxis?.range, after.layout.yaxis?.range];
  const stretched = !same(was, range);
  const layout = stretched ? { ...before.layout, yaxis: { ...before.layout.yaxis, range } } : before.layout;
  if (before.data.length !== after.data.length || !same(layout, after.layout)) return false;
  const jobs = [];
  if (stretched) {
    const { type, range: drawn, tickmode, tickformat, ticksuffix, scaleanchor } = plot._fullLayout.yaxis ?? {};
    const bare = ["shapes", "annotations", "images", "yaxis2"].every((part) => !layout[part]);
    const plain = bare && ["linear", "log"].includes(type) && tickmode !== "array" && !(tickformat || ticksuffix || scaleanchor);
    if (!plain || !was || !range || !stretches(was, range, type === "log")) return false;
    if (after.data.some((trace) => trace.type !== "scatter")) return false;
    jobs.push(() => renumber(plot, ".ytick", drawn, range, type === "log"));
  }
  for (const [i, trace] of after.data.entries()) {
    const old = before.data[i];
    if (!stretched && same(old, trace)) continue;
    const full = plot._fullData?.[i];
    if (full?.visible === "legendonly") continue;
    const painter = { heatmap, scatter: !stretched && !same(old.marker, trace.marker) ? shades : scatter }[full?.type];
    const job = full?.visible === true && painter?.(plot, full, old, trace, after.layout);
    if (!job) return false;
    jobs.push(job);
  }
  for (const job of jobs) job();
  return true;
}

const axesOf = (plot, trace) => [trace.xaxis, trace.yaxis].map((id) => plot._fullLayout[`${id[0]}axis${id.slice(1)}`]);
const groupOf = (plot, selector, full) =>
  [...plot.querySelectorAll(selector)].find((node) => node.__data__?.[0].trace.index === full.index);

function scatter(plot, full, old, trace, layout) {
  const { x, y } = trace;
  const unseen = "customdata" in trace && { customdata: trace.customdata };
  const axes = axesOf(plot, full);
  const plain =
    same({ ...old, x, y, ...unseen }, trace) && !full.mode.includes("text") && !full.error_y?.visible && !full.stackgroup &&
    ["none", "toself"].includes(full.fill) && (full.line?.shape ?? "linear") === "linear" && !full.marker?.angle &&
    [x, y].every((values) => ArrayBuffer.isView(values) && values.length === old.y.length) &&
    axes.every((axis, i) => ["linear", "log"].includes(axis.type) && (!axis.autorange || [x, y][i] === [old.x, old.y][i]));
  const group = plain && groupOf(plot, ".scatterlayer .trace", full);
  if (!group) return null;
  const up = axes[1];
  const [low, high] = (full.yaxis === "y" && !up.scaleanchor && !up.autorange && layout.yaxis.range) || up._rl;
  const down = (value) => Math.round((100 * up._length * (high - up.c2l(value))) / (high - low)) / 100;
  const pixels = Array.from(x, (_, i) => [axes[0].c2p(x[i]), down(y[i])]);
  const paths = group.querySelectorAll(".js-line, .js-fill");
  const markers = group.querySelectorAll(".point");
  const fits =
    pixels.every(([across, down]) => Math.abs(across) + Math.abs(down) < 1e6) &&
    paths.length === Number(full.mode.includes("lines")) + Number(full.fill === "toself") &&
    markers.length === (full.mode.includes("markers") ? x.length : 0);
  if (!fits) return null;
  return () => {
    const outline = paths.length && `M${pixels.join("L")}${full.fill === "toself" ? "Z" : ""}`;
    for (const path of paths) path.setAttribute("d", outline);
    markers.forEach((marker, i) => marker.setAttribute("transform", `translate(${pixels[i]})`));
  };
}

/** Markers that stay in place and change colour on a scale. */
function shades(plot, full, old, trace) {
  const { color, cmin, cmax } = trace.marker ?? {};
  const unseen = Object.fromEntries(["customdata", "hovertext", "hovertemplate"].filter((key) => key in trace).map((key) => [key, trace[key]]));
  const plain =
    ArrayBuffer.isView(color) && !full.marker.reversescale && !full.marker.colorbar?.tickvals &&
    same({ ...old, ...unseen, marker: { ...old.marker, color, cmin, cmax } }, trace) &&
    stretches([old.marker.cmin, old.marker.cmax], [cmin, cmax]);
  const markers = plain && groupOf(plot, ".scatterlayer .trace", full)?.querySelectorAll(".point");
  if (!markers || markers.length !== color.length) return null;
  return () => {
    if (cmax !== old.marker.cmax) renumber(plot, `.ycb${full.uid}tick`, [full.marker.cmin, full.marker.cmax], [cmin, cmax]);
    const channels = new Uint8Array(lookup(full.marker.colorscale).buffer);
    markers.forEach((marker, i) => {
      const at = 4 * Math.round(255 * Math.min(Math.max((color[i] - cmin) / (cmax - cmin), 0), 1));
      marker.style.fill = `rgb(${channels.subarray(at, at + 3)})`;
    });
  };
}

function heatmap(plot, full, old, trace) {
  const { z, zmin, zmax } = trace;
  const stretched = zmin !== old.zmin || zmax !== old.zmax;
  if (stretched && (full.colorbar?.tickvals || !stretches([old.zmin, old.zmax], [zmin, zmax]))) return null;
  const plain =
    same({ ...old, z, zmin, zmax }, trace) && "zmax" in trace && "zmin" in trace &&
    !full.texttemplate && !full.transpose &&
    !full.reversescale && z.length === old.z.length && z[0].length === old.z[0].length;
  const group = plain && groupOf(plot, ".heatmaplayer .hm", full);
  const image = group && group.querySelector("image");
  // Plotly scales up an image of one pixel a cell only on an even grid, and marks it so.
  if (!image || !(full.zsmooth === "fast" || image.getAttribute("style")?.includes("pixelated"))) return null;
  return () => {
    if (stretched) renumber(plot, `.ycb${full.uid}tick`, [full.zmin, full.zmax], [zmin, zmax]);
    const [across, down] = axesOf(plot, full);
    const { x, y } = group.__data__[0];
    const [flipX, flipY] = [across.c2p(x[0]) > across.c2p(x.at(-1)), down.c2p(y[0]) > down.c2p(y.at(-1))];
    const [height, width] = [z.length, z[0].length];
    const colors = lookup(full.colorscale);
    const picture = new ImageData(width, height);
    const cells = new Uint32Array(picture.data.buffer);
    const scale = 255 / (zmax - zmin);
    for (let i = 0; i < height; i++) {
      const row = z[flipY ? height - 1 - i : i];
      for (let j = 0; j < width; j++) {
        const level = (row[flipX ? width - 1 - j : j] - zmin) * scale;
        cells[i * width + j] = colors[Math.round(Math.min(Math.max(level, 0), 255))] ?? 0;
      }
    }
    const context = canvas(width, height);
    context.putImageData(picture, 0, 0);
    image.setAttributeNS("http://www.w3.org/1999/xlink", "href", context.canvas.toDataURL());
  };
}

const lookups = new Map();

/** The 256 pixels of a colour scale. */
function lookup(colorscale) {
  const key = String(colorscale);
  if (!lookups.has(key)) {
    const context = canvas(256, 1);
    context.fillStyle = context.createLinearGradient(0.5, 0, 255.5, 0);
    for (const [at, color] of colorscale) context.fillStyle.addColorStop(at, color);
    context.fillRect(0, 0, 256, 1);
    lookups.set(key, new Uint32Array(context.getImageData(0, 0, 256, 1).data.buffer));
  }
  return lookups.get(key);
}

function canvas(width, height) {
  return Object.assign(document.createElement("canvas"), { width, height }).getContext("2d", { willReadFrequently: true });
}
