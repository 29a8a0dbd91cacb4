// The tab's line to the server. It mends itself, and sends again whatever has not been answered.

/** @import {BoardRequest} from "../../types.js" */
/** @import {TabStorage} from "./storage.js" */
/** @import {Message, ReplyFrame} from "./types.js" */

import { inflate } from "../../wire.js";

/**
 * @typedef {object} Listener
 * @property {(message: Message) => void} hear
 * @property {(frame: ReplyFrame, reply: Uint8Array) => void} reply
 * @property {(online: boolean, reason: string) => void} connected
 */

const TAKEN_OVER = 4000; // as in kernelscope/hosts/server/channel.py
const SILENCE_MS = 10_000; // the server speaks every three seconds
const RETRY_MS = { first: 200, longest: 2000 };

export class Connection {
  terms = "";
  pieceBytes = 0;
  online = false;

  #base = new URL("api/", location.href);
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, string>} The requests that await a reply, oldest first. */
  #unanswered = new Map();
  /** @type {Set<string>} The server repeats a message until it is confirmed. */
  #heard = new Set();
  #loaded = true;
  #duplicate = false;
  #retryMs = RETRY_MS.first;
  #patienceMs = SILENCE_MS;
  #watchdog = 0;

  /**
   * @param {TabStorage} storage
   * @param {Listener} listener
   */
  constructor(storage, listener) {
    this.storage = storage;
    this.listener = listener;
    this.#connect();
  }

  /**
   * @param {string} page
   * @param {BoardRequest} request
   */
  request(page, request) {
    const text = JSON.stringify({ type: "request", page, request });
    this.#unanswered.set(request.id, text);
    if (this.online) this.#socket?.send(text);
  }

  /**
   * A command is not kept for later: by then it might not be what the visitor wants.
   * @param {"stop" | "remove" | "undo" | "redo" | "forget" | "save" | "html" | "send" | "here" | "heard"} name
   */
  command(name, id = "") {
    if (this.online) this.#socket?.send(JSON.stringify({ type: "command", name, id }));
  }

  /**
   * An HTTP request with the tab's token.
   * @param {string} method
   * @param {string} path
   * @param {{body?: BodyInit, signal?: AbortSignal}} options
   */
  fetch(method, path, options = {}) {
    const headers = { "X-Kernelscope-Token": this.storage.get("token", "none") };
    return fetch(new URL(path, this.#base), { method, headers, cache: "no-store", ...options });
  }

  async #connect() {
    try {
      const said = { loaded: this.#loaded, duplicate: this.#duplicate, outline: this.storage.get("outline", {}) };
      const signal = AbortSignal.timeout(this.#patienceMs);
      const response = await this.fetch("POST", "session", { body: JSON.stringify(said), signal });
      if (!response.ok) {
        this.#retry(response.status === 422 ? await response.text() : "");
        return;
      }
      const { token, terms, piece } = await response.json();
      this.storage.set("token", token);
      [this.terms, this.pieceBytes, this.#loaded, this.#duplicate] = [terms, piece, false, false];
      this.#open(token);
    } catch {
      this.#retry("");
    }
  }

  /** @param {string} token */
  #open(token) {
    const socket = new WebSocket(new URL("socket", this.#base).href.replace(/^http/, "ws"));
    socket.binaryType = "arraybuffer";
    this.#socket = socket;
    this.#watch();
    /** @type {ReplyFrame | undefined} */
    let frame;
    socket.addEventListener("open", () => {
      for (const text of [token, ...this.#unanswered.values()]) socket.send(text);
      this.online = true;
      this.listener.connected(true, "");
    });
    /** @param {string | Uint8Array} data */
    const take = (data) => {
      if (socket !== this.#socket) return;
      if (typeof data === "string") {
        /** @type {Message} */
        const message = JSON.parse(data);
        if (message.type === "reply") frame = message;
        else this.#hear(message);
      } else if (frame) {
        this.#patienceMs = SILENCE_MS;
        this.#unanswered.delete(frame.id);
        this.listener.reply(frame, data);
      }
    };
    let taken = Promise.resolve(); // keeps the messages in order, as inflating takes a moment
    socket.addEventListener("message", ({ data }) => {
      if (socket !== this.#socket) return;
      this.#retryMs = RETRY_MS.first;
      this.#watch();
      const ready = typeof data === "string" ? data : inflate(data, "deflate-raw");
      taken = taken.then(async () => take(await ready)).catch(reportError);
    });
    socket.addEventListener("close", ({ code }) => {
      if (socket !== this.#socket) return;
      this.#duplicate = code === TAKEN_OVER; // a copy of this tab has the token, so this one takes a copy of the work
      this.#retry("");
    });
  }

  /** @param {Message} message */
  #hear(message) {
    if (message.type === "refusal") this.#unanswered.delete(message.id);
    if (message.type === "call") this.command("here");
    if (
      message.type === "alert" ||
      message.type === "download" ||
      message.type === "navigate" ||
      message.type === "own data" ||
      message.type === "redirect"
    ) {
      this.command("heard", message.id);
      if (this.#heard.has(message.id)) return;
      this.#heard.add(message.id);
    }
    if (message.type !== "outline") {
      this.listener.hear(message);
      return;
    }
    // The tab keeps the settings too, so that they outlive the server's copy.
    const entries = Object.entries({ ...(message.whole ? {} : this.storage.get("outline", {})), ...message.changes });
    this.storage.set("outline", Object.fromEntries(entries.filter(([, value]) => value !== null)));
  }

  /** A cut line may never say so. A slow one gets longer each time, so that a large reply comes through. */
  #watch() {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => {
      this.#patienceMs *= 2;
      this.#retry("");
    }, this.#patienceMs);
  }

  /** @param {string} reason */
  #retry(reason) {
    clearTimeout(this.#watchdog);
    this.#socket?.close(4002);
    this.#socket = null;
    this.online = false;
    this.listener.connected(false, reason);
    setTimeout(() => this.#connect(), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, RETRY_MS.longest);
  }
}
