// The board in the browser: sends what the visitor does, one request at a time, and shows each reply.

import { Controls } from "./controls.js";
import { copy, el, place, same, saveBytes, toast } from "./dom.js";
import { Panels } from "./panels.js";
import { Sweep } from "./sweep.js";
import { follow } from "./theme.js";
import { Wire } from "./wire.js";

const LONGEST_LINK = 8000;
let current = null;

export function deliver({ parentElement, data, setStateValue }) {
  if (current?.root.parentElement !== parentElement) {
    current?.dispose();
    current = new Board(parentElement);
  }
  const board = current;
  board.transmit = (request) => setStateValue("request", request);
  board.receive(data);
  return () => board.dispose();
}

class Board {
  wire = new Wire();
  queued = null; // what the visitor has done since the request in flight left
  flying = null;
  path = location.pathname;

  constructor(parent) {
    this.controls = new Controls(this);
    this.panels = new Panels(this);
    this.sweep = new Sweep(this);
    this.notices = el(".ks-notices", { role: "status" });
    const tools = el(
      ".ks-tools", {},
      el("button", { onclick: () => this.copyLink() }, "Copy link"),
      el("button", { onclick: () => this.ask({ reset: true }), title: "Put this page's settings back. Uploads stay." }, "Reset"),
    );
    // On a phone the controls are a sheet at the bottom, which can be put away.
    const fold = () => (handle.ariaExpanded = handle.ariaExpanded !== "true");
    const handle = el("button.ks-handle", { "aria-expanded": true, onclick: fold }, "Controls");
    const side = el("aside.ks-side", { "aria-label": "Controls" }, handle, this.controls.node, tools);
    const stage = el(".ks-stage", {}, this.controls.tabs, this.notices, this.panels.node);
    this.root = parent.appendChild(el(".ks-board", {}, side, stage));
    this.resizing = new ResizeObserver(() => this.fit());
    for (const node of document.querySelectorAll(".st-key-heading, body")) this.resizing.observe(node);
  }

  dispose() {
    this.resizing.disconnect();
    this.sweep.forget();
    this.panels.show([]);
    clearTimeout(this.linking);
    this.root.remove();
  }

  /** Fill the screen below the heading. */
  fit() {
    const scrolled = this.root.closest("[data-testid=stMain]")?.scrollTop ?? 0;
    this.root.style.setProperty("--top", `${Math.round(this.root.getBoundingClientRect().top + scrolled)}px`);
  }

  edit(key, value) {
    if (key !== this.sweep.key) this.sweep.forget();
    this.ask({ edits: { ...this.queued?.edits, [key]: String(value) } });
  }

  event(event) {
    this.sweep.forget();
    const events = this.queued?.events ?? [];
    const last = events.at(-1);
    if (event.type === "move" && last?.type === "move" && last.index === event.index) events.pop();
    this.ask({ events: [...events, event] });
  }

  /** Whether the server has yet to answer the visitor's last change to this control. */
  awaits(key) {
    return [this.queued, this.flying].some((request) => request?.edits?.[key] !== undefined);
  }

  ask(request) {
    if (request.reset) this.sweep.forget();
    this.queued = { ...this.queued, ...request };
    this.send();
  }

  send() {
    if (!this.flying && this.queued) {
      this.flying = { ...this.queued, id: Math.random().toString(36).slice(2), held: this.wire.held };
      this.queued = null;
      this.transmit(this.flying);
    }
    this.root.setAttribute("aria-busy", Boolean(this.flying));
  }

  receive(data) {
    const rethemed = follow(this.root);
    if (data !== this.data) {
      this.data = data;
      const reply = this.wire.unpack(data);
      const asked = !reply || reply.answers === this.flying?.id ? this.flying : null;
      if (asked) this.flying = null;
      else this.sweep.forget();
      if (!reply) return this.ask({});
      this.send(); // before painting, so that the server works while the browser draws
      this.show(reply, asked);
    }
    if (rethemed && this.reply) this.panels.show(this.reply.panels);
  }

  show(reply, asked) {
    const first = !this.reply;
    this.reply = reply;
    this.root.classList.toggle("ks-bare", reply.controls.every((control) => control.type === "tabs"));
    this.controls.show(reply.controls);
    this.showNotices();
    if (first) this.fit();
    if (!this.sweep.showing) this.panels.show(reply.panels);
    if (asked?.sweep) this.sweep.loaded(reply.sweep);
    if (asked) for (const file of reply.files) saveBytes(file.name, file.content);
    this.root.dataset.replies = Number(this.root.dataset.replies ?? 0) + 1;
    // Browsers limit how often the address may change, so it follows a drag at its pauses.
    clearTimeout(this.linking);
    const address = () => location.pathname === this.path && history.replaceState(history.state, "", this.link().url);
    this.linking = setTimeout(address, this.flying ? 300 : 80);
  }

  /** Notices take room from the panels, so they wait while a point is held: it would slip under the pointer. */
  showNotices() {
    if (this.holding || same(this.noticed, this.reply.notices)) return;
    this.noticed = this.reply.notices;
    place(this.notices, this.noticed.map(notice));
  }

  link() {
    const entries = Object.entries(this.reply.link);
    const url = () => `${location.origin}${this.path}${entries.length ? "?" : ""}${new URLSearchParams(entries)}`;
    const omitted = [];
    while (url().length > LONGEST_LINK) omitted.push(entries.sort((a, b) => a[1].length - b[1].length).pop()[0]);
    return { url: url(), omitted };
  }

  async copyLink() {
    this.sweep.pause();
    while (this.flying) await new Promise((later) => setTimeout(later, 30));
    const { url, omitted } = this.link();
    await copy(url);
    const rest = omitted.length ? ` Too long for a link, and left out: ${omitted.join(", ")}.` : "";
    toast(`Link copied. It restores this view, apart from uploaded files, which stay with you.${rest}`);
  }
}

function notice({ text, tone }) {
  const close = el("button", { "aria-label": "Dismiss", onclick: () => node.remove() }, "×");
  const node = el(`.ks-notice.ks-${tone}`, {}, el("span", {}, text), close);
  return node;
}
