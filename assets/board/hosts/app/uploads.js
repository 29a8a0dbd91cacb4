// Sends files in pieces, one upload after another. It outlasts a page switch, and waits out a cut.

/** @import {Connection} from "./connection.js" */
/** @import {Tray} from "./tray.js" */

/** @typedef {{name: string, file: File}} NamedFile In a folder, `name` is the path from that folder. */

const RETRY_MS = 700;
const PIECE_MS = 15_000;
const STATUS = { unknown: 410, refused: 422 };

class Refusal extends Error {}
class Forgotten extends Error {}

export class Uploads {
  #queue = Promise.resolve();
  /** @type {Set<AbortController>} */
  #active = new Set();

  /**
   * @param {Connection} connection
   * @param {Tray} tray
   */
  constructor(connection, tray) {
    this.connection = connection;
    this.tray = tray;
    addEventListener("beforeunload", (event) => {
      if (this.#active.size) event.preventDefault();
    });
  }

  /**
   * @param {string} page
   * @param {string} key The drop target.
   * @param {NamedFile[]} files
   */
  add(page, key, files) {
    if (!files.length) return;
    const id = Math.random().toString(36).slice(2);
    const stop = new AbortController();
    const title = `Uploading ${files.length > 1 ? `${files.length.toLocaleString("en")} files` : files[0].name}`;
    const action = { label: "Stop", act: () => stop.abort() };
    /** @type {(done: number, detail: string) => void} */
    const show = (done, detail) => {
      if (!stop.signal.aborted) this.tray.show(`upload ${id}`, { title, detail, done, action });
    };
    this.tray.hideAll("alert"); // each asks for an upload, or is overtaken by one
    this.#active.add(stop);
    show(0, "Waiting");
    stop.signal.addEventListener("abort", () => {
      this.#active.delete(stop);
      this.tray.hide(`upload ${id}`);
    });
    this.#queue = this.#queue.then(async () => {
      try {
        await this.#send(`upload/${id}`, { page, key }, files, stop.signal, show);
      } catch (error) {
        if (error instanceof Refusal) this.tray.alert(error.message, "upload");
        this.connection.fetch("DELETE", `upload/${id}`).catch(() => {});
      }
      stop.abort();
    });
  }

  stopAll() {
    for (const stop of [...this.#active]) stop.abort();
  }

  /**
   * @param {string} path
   * @param {{page: string, key: string}} target
   * @param {NamedFile[]} files
   * @param {AbortSignal} signal
   * @param {(done: number, detail: string) => void} show
   */
  async #send(path, target, files, signal, show) {
    const total = files.reduce((sum, { file }) => sum + file.size, 0) || 1;
    const announcement = JSON.stringify({ ...target, files: files.map(({ name, file }) => [name, file.size]) });
    while (true) {
      try {
        await this.#persist("PUT", path, announcement, signal);
        let sent = 0;
        for (const [index, { name, file }] of files.entries()) {
          for (let offset = 0; offset < file.size; offset += this.connection.pieceBytes) {
            show((sent + offset) / total, name);
            const piece = await read(name, file.slice(offset, offset + this.connection.pieceBytes));
            await this.#persist("PUT", `${path}/${index}/${offset}`, piece, signal);
          }
          sent += file.size;
        }
        show(1, "Taking it in");
        await this.#persist("POST", path, "", signal);
        return;
      } catch (error) {
        if (!(error instanceof Forgotten)) throw error;
        await pause(); // the server was restarted: begin again
      }
    }
  }

  /**
   * One request, repeated until the server has it. Each is safe to repeat.
   * @param {string} method
   * @param {string} path
   * @param {BodyInit} body
   * @param {AbortSignal} stop
   */
  async #persist(method, path, body, stop) {
    for (let patience = PIECE_MS; ; await pause()) {
      stop.throwIfAborted();
      if (!this.connection.online) continue;
      const timeout = AbortSignal.timeout(patience);
      const signal = AbortSignal.any([stop, timeout]);
      const response = await this.connection.fetch(method, path, { body, signal }).catch(() => null);
      if (timeout.aborted) patience *= 2;
      if (response?.ok) return;
      if (response?.status === STATUS.unknown) throw new Forgotten();
      if (response?.status === STATUS.refused) throw new Refusal(await response.text());
      // A proxy answers 502 to 504 while the server is away.
      if (response && response.status < 502) {
        throw new Refusal(`The server did not take the upload (HTTP status ${response.status}). Try again.`);
      }
    }
  }
}

/**
 * @param {string} name
 * @param {Blob} piece
 */
async function read(name, piece) {
  try {
    return await piece.arrayBuffer();
  } catch {
    throw new Refusal(`${name} cannot be read: it was moved or changed after you chose it. Choose it again.`);
  }
}

function pause() {
  return new Promise((wake) => setTimeout(wake, RETRY_MS));
}
