// The board's host in a notebook. Requests and replies travel as the messages of an anywidget model.

/** @import {BoardRequest} from "../types.js" */

import { mount } from "../board.js";
import { el } from "../dom.js";
import { themeOf } from "../theme.js";

/**
 * What kernelscope/hosts/notebook/widget.py sends. Every view of a widget hears all of it.
 * @typedef {{type: "code"} | {type: "reply", to: string} | {type: "refusal", to: string, reason: string}
 *   | {type: "changed", by?: string}} Message
 *
 * @typedef {(message: Message, buffers: DataView<ArrayBuffer>[]) => void} Listener
 *
 * @typedef {object} Model
 * @property {(name: string) => unknown} get
 * @property {(message: object) => void} send
 * @property {(event: "msg:custom", listener: Listener) => void} on
 * @property {(event: "msg:custom", listener: Listener) => void} off
 */

/**
 * Put a board in `parent` until `removed`. It stays hidden until Python first answers, which a saved one never does.
 * @param {Model} model
 * @param {HTMLElement} parent
 * @param {AbortSignal} removed
 * @param {() => void} onAnswer
 */
export function render(model, parent, removed, onAnswer) {
  const id = Math.random().toString(36).slice(2);
  // JupyterLab reads the attribute, and other notebooks listen further up, for keys such as "d d".
  const node = el(".ks-notebook", {
    hidden: true,
    "data-lm-suppress-shortcuts": "true",
    onkeydown: (event) => event.stopPropagation(),
  });
  parent.append(node);
  const board = mount(node, { send });

  /** @param {BoardRequest} request */
  function send(request) {
    try {
      model.send({ type: "request", from: id, request });
    } catch {
      queueMicrotask(() => board.refuse("Python has stopped or restarted. Run this cell again."));
    }
  }

  /** @type {Listener} */
  function receive(message, buffers) {
    if (message.type === "changed" && message.by !== id) board.refresh();
    if (!("to" in message) || message.to !== id) return;
    node.hidden = false;
    onAnswer();
    followTheme();
    if (message.type === "refusal") board.refuse(message.reason);
    else board.receive(new Uint8Array(buffers[0].buffer, buffers[0].byteOffset, buffers[0].byteLength));
  }
  model.on("msg:custom", receive);

  // A notebook marks a change of theme on the body. A cell that was out of the page meanwhile comes back resized.
  const followTheme = () => node.isConnected && board.setTheme(themeOf(node));
  const themeObserver = new MutationObserver(followTheme);
  const resizeObserver = new ResizeObserver(followTheme);
  themeObserver.observe(document.body, { attributes: true });
  resizeObserver.observe(node);

  removed.addEventListener("abort", () => {
    model.off("msg:custom", receive);
    themeObserver.disconnect();
    resizeObserver.disconnect();
    board.dispose();
    node.remove();
  });
  board.refresh();
}
