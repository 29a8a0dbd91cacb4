// Paints the lines, markers and flat meshes of a 3-D plot, as Plotly's camera sees them. Its WebGL canvas is slow
// without a graphics card, so meanwhile that holds only the axes, and need not be drawn again.

/** @import {Pixel} from "../adapter.js" */
/** @import {FullScene, FullTrace, GlPlot, GraphDiv} from "../internals.js" */
/** @import {Context} from "./pen.js" */

import { finite } from "../internals.js";
import { addLine, stroke } from "./pen.js";
import { paintMarkers, unbroken } from "./scatter.js";

// WebGL's sizes, in those of a flat plot.
/** @type {Record<string, number | undefined>} */
const MARKER_SCALE = { circle: 1.8, diamond: 2.3 };
const LINE_SCALE = 0.4;

export class Scene {
  /** @type {{glplot: GlPlot, objects: object[]} | null} What has been taken out of Plotly's scene. */
  #taken = null;

  /**
   * Returns false if it meets what only Plotly can draw.
   * @param {Context} context
   * @param {FullTrace[]} traces
   * @param {GraphDiv} graph
   */
  paint(context, traces, graph) {
    const { scene } = graph._fullLayout;
    const axes = [scene.xaxis, scene.yaxis, scene.zaxis];
    if (scene.aspectmode !== "cube" || axes.some((axis) => axis.autorange || axis.type !== "linear")) return false;
    const project = projectionOf(scene);
    if (!this.#taken) {
      const { glplot } = scene._scene;
      this.#taken = { glplot, objects: [...glplot.objects] };
      for (const object of this.#taken.objects) glplot.remove(object);
    }
    // Markers come last, as they are what must be seen.
    const inOrder = [...traces].sort((a, b) => Number(a.mode === "markers") - Number(b.mode === "markers"));
    return inOrder.every((trace) => {
      const heights = /** @type {ArrayLike<number>} */ (/** @type {unknown} */ (trace.z));
      const pixels = Array.from(trace.x, (x, i) => project([x, trace.y[i], heights[i]]));
      return paintTrace(context, trace, pixels);
    });
  }

  restore() {
    for (const object of this.#taken?.objects ?? []) this.#taken?.glplot.add(object);
    this.#taken = null;
  }
}

/**
 * @param {Context} context
 * @param {FullTrace} trace
 * @param {Pixel[]} pixels
 */
function paintTrace(context, trace, pixels) {
  const { type, mode, marker, line } = trace;
  const path = new Path2D();
  if (type === "mesh3d" && trace.i && trace.lighting.diffuse === 0) {
    for (const [n, i] of trace.i.entries()) addLine(path, [pixels[i], pixels[trace.j[n]], pixels[trace.k[n]]]);
    context.fillStyle = trace.color;
    context.globalAlpha = trace.opacity;
    context.fill(path);
    context.globalAlpha = 1;
    return true;
  }
  if (type === "scatter3d" && mode === "lines") {
    for (const run of unbroken(pixels)) addLine(path, run);
    stroke(context, path, { ...line, width: LINE_SCALE * line.width });
    return true;
  }
  if (type !== "scatter3d" || mode !== "markers") return false;
  const [size, scale] = [marker.size, MARKER_SCALE[String(marker.symbol)]];
  if (typeof size !== "number" || !scale) return false;
  return paintMarkers(context, { ...marker, size: scale * size }, pixels);
}

/**
 * From a point to its pixel, which is NaN outside the axes' box.
 * @param {FullScene} scene
 * @returns {(point: number[]) => Pixel}
 */
function projectionOf({ xaxis, yaxis, zaxis, _scene: { container, glplot } }) {
  const { view, projection } = glplot.cameraParams;
  const ranges = [xaxis.range, yaxis.range, zaxis.range];
  const [left, top, width, height] = /** @type {const} */ (["left", "top", "width", "height"]).map((side) =>
    finite(Number.parseFloat(container.style[side])),
  );
  return (point) => {
    const inCube = ranges.map(([low, high], i) => (point[i] - low) / (high - low) - 0.5);
    if (!inCube.every((each) => Math.abs(each) <= 0.5001)) return [Number.NaN, Number.NaN];
    const [across, up, , depth] = times(projection, times(view, [...inCube, 1]));
    return [left + (width * (1 + across / depth)) / 2, top + (height * (1 - up / depth)) / 2];
  };
}

/**
 * @param {ArrayLike<number>} matrix
 * @param {number[]} vector
 */
function times(matrix, [a, b, c, d]) {
  return [0, 1, 2, 3].map((i) => a * matrix[i] + b * matrix[4 + i] + c * matrix[8 + i] + d * matrix[12 + i]);
}
