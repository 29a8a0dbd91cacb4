// The anywidget module, which travels with each widget and may be saved with it. So it is small: it has Python
// send Plotly and the board once a page, and hands over to notebook.js.

/** @import {Message, Model, render} from "./notebook.js" */

/** @typedef {{render: typeof render}} NotebookHost */

/**
 * What the widgets of a page share.
 * @typedef {object} Shared
 * @property {Promise<NotebookHost>} host
 * @property {(host: Promise<NotebookHost>) => void} resolve
 * @property {boolean} received
 * @property {string} ticket Python answers each ticket once.
 * @property {number} issued
 */

const TICKET_MS = 10_000; // after which an answer may have been lost

/** @param {Model} model */
function sharedBy(model) {
  const key = Symbol.for(`kernelscope ${model.get("_code_version")}`);
  if (!Reflect.has(window, key)) {
    const shared = /** @type {Shared} */ ({ received: false, issued: 0 });
    shared.host = new Promise((resolve) => Object.assign(shared, { resolve }));
    Reflect.set(window, key, shared);
  }
  return /** @type {Shared} */ (Reflect.get(window, key));
}

/**
 * @param {DataView<ArrayBuffer>} compressed
 * @returns {Promise<NotebookHost>}
 */
async function load(compressed) {
  const stream = new Blob([compressed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const url = URL.createObjectURL(new Blob([await new Response(stream).blob()], { type: "text/javascript" }));
  const module = await import(url);
  URL.revokeObjectURL(url);
  return module.default;
}

export default {
  /** @param {{model: Model}} widget */
  initialize({ model }) {
    const shared = sharedBy(model);
    model.on("msg:custom", (/** @type {Message} */ message, buffers) => {
      if (message.type !== "code" || shared.received) return;
      shared.received = true;
      shared.resolve(load(buffers[0]));
    });
  },

  /** @param {{model: Model, el: HTMLElement}} view */
  render({ model, el }) {
    const shared = sharedBy(model);
    const waiting = document.createElement("p");
    waiting.textContent = "Waiting for Python. If no cell is running, run this one again.";
    el.append(waiting);
    if (!shared.received) {
      if (Date.now() - shared.issued > TICKET_MS)
        Object.assign(shared, { ticket: `${Math.random()}`, issued: Date.now() });
      model.send({ type: "code", ticket: shared.ticket });
    }
    // Not awaited, as the notebook may hold back its messages until this returns.
    const removed = new AbortController();
    shared.host.then(
      (host) => removed.signal.aborted || host.render(model, el, removed.signal, () => waiting.remove()),
      (error) => waiting.replaceChildren(`The board could not be loaded. Reload the page. ${error}`),
    );
    return () => removed.abort();
  },
};
