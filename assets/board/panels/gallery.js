// Pictures and looping clips. A tile outlives a reply, so a clip that stays goes on playing.

/** @import {Board} from "../board.js" */
/** @import {Bytes, GalleryPanel, Media} from "../types.js" */
/** @import {PanelBody} from "./grid.js" */

import { clickable, el, place, rich, Widgets } from "../dom.js";

const REST_MS = 250;

/** @type {(first: GalleryPanel, board: Board) => PanelBody<GalleryPanel>} */
export function gallery({ id }, board) {
  const node = el(".ks-gallery.ks-scrolls");
  /** @type {Widgets<ReturnType<typeof tile>>} */
  const tiles = new Widgets();
  /** Runs for a moment after each change. */
  let restTimer = 0;

  /** @param {boolean} playing */
  function setPlaying(playing) {
    for (const clip of node.querySelectorAll("video")) {
      if (clip.autoplay === playing) continue;
      clip.autoplay = playing;
      if (!playing) clip.pause();
      else clip.play().catch(() => {}); // a later change may cut it short
    }
  }

  return {
    node,
    dispose() {
      clearTimeout(restTimer);
      tiles.clear();
    },
    update({ items, columns }) {
      node.style.setProperty("--across", String(columns));
      const shown = tiles.reconcile(
        items,
        (item, index) => `${index} ${item.mime} ${Boolean(item.key)}`,
        (item, index) => tile(item, (key) => board.emit({ target: id, type: "click", index, key })),
      );
      const nodes = shown.map((each) => each.node);
      place(node, nodes);
      for (const [index, item] of items.entries()) shown[index].update(item);
      // Clips stand still while changes come fast, which leaves the processor to the drag that brings them.
      if (restTimer) setPlaying(false);
      clearTimeout(restTimer);
      restTimer = setTimeout(() => {
        restTimer = 0;
        setPlaying(true);
      }, REST_MS);
    },
  };
}

/**
 * @param {Media} first
 * @param {(key: string) => void} pick
 */
function tile(first, pick) {
  let key = first.key;
  /** @type {Bytes | undefined} */
  let content;
  const media = first.mime.startsWith("video/")
    ? el("video", { autoplay: true, loop: true, muted: true, playsInline: true })
    : el("img", { alt: "" });
  const caption = el("figcaption");
  const node = el("figure", {}, media, caption);
  if (key) clickable(node, () => pick(key));
  const release = () => URL.revokeObjectURL(media.src);
  return {
    node,
    dispose: release,
    /** @param {Media} item */
    update(item) {
      key = item.key;
      if (content !== item.content) {
        content = item.content;
        release();
        media.src = URL.createObjectURL(new Blob([content], { type: item.mime }));
      }
      caption.replaceChildren(...rich(item.caption));
      caption.title = caption.textContent;
      node.ariaSelected = String(item.selected);
    },
  };
}
