// Paints a figure's images. Each is decoded, and scaled to its size on the screen, once.

/** @import {LayoutImage} from "../../types.js" */
/** @import {Scale} from "../axes.js" */
/** @import {Context} from "./pen.js" */

import { canvas } from "./colorscale.js";
import { clipToAxes } from "./pen.js";

const MOST_KEPT = 500;

export class Thumbnails {
  /** @type {Map<string, {image: HTMLImageElement, scaled?: HTMLCanvasElement}>} By source. */
  #kept = new Map();

  /**
   * Start to load those that are new. If any is not ready, call `then` once they are.
   * @param {LayoutImage[]} images
   * @param {() => void} [then]
   */
  load(images, then) {
    if (this.#kept.size > MOST_KEPT + images.length) this.#kept.clear();
    const loading = [];
    for (const { source } of images) {
      const entry = this.#kept.get(source) ?? { image: Object.assign(new Image(), { src: source }) };
      this.#kept.set(source, entry);
      if (then && !entry.image.complete) loading.push(entry.image.decode());
    }
    if (loading.length) Promise.allSettled(loading).then(then);
  }

  /**
   * @param {Context} context
   * @param {LayoutImage[]} images
   * @param {"below" | "above"} layer
   * @param {Record<string, Scale>} scales
   */
  paint(context, images, layer, { x, y }) {
    const inLayer = images.filter((image) => (image.layer ?? "above") === layer);
    if (!inLayer.length) return;
    context.save();
    clipToAxes(context, x, y);
    context.resetTransform();
    for (const image of inLayer) {
      const entry = this.#kept.get(image.source);
      const [left, width] = extent(x, image.x, image.sizex);
      const [top, height] = extent(y, image.y, image.sizey);
      if (!entry?.image.naturalWidth || !width || !height) continue;
      if (entry.scaled?.width !== width || entry.scaled.height !== height) {
        entry.scaled = cropped(entry.image, width, height);
      }
      context.drawImage(entry.scaled, left, top);
    }
    context.restore();
  }
}

/**
 * An image's start and length along an axis, in the screen's own pixels.
 * @param {Scale} scale
 * @param {number} centre
 * @param {number} size
 */
function extent({ pixel }, centre, size) {
  const length = Math.abs(pixel(centre + size / 2) - pixel(centre - size / 2));
  return [pixel(centre) - length / 2, length].map((each) => Math.round(each * devicePixelRatio));
}

/**
 * The middle of an image, scaled to fill this size. Browsers fit an SVG inside it instead.
 * @param {HTMLImageElement} image
 * @param {number} width
 * @param {number} height
 */
function cropped(image, width, height) {
  const choose = image.src.startsWith("data:image/svg") ? Math.min : Math.max;
  const zoom = choose(width / image.naturalWidth, height / image.naturalHeight);
  const [wide, high] = [zoom * image.naturalWidth, zoom * image.naturalHeight];
  const context = canvas(width, height);
  context.imageSmoothingQuality = "medium";
  context.drawImage(image, (width - wide) / 2, (height - high) / 2, wide, high);
  return context.canvas;
}
