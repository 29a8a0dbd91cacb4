// My work: the one place that lists what the server holds for this tab.

/** @import {Connection} from "./connection.js" */
/** @import {HeldData, Work} from "./types.js" */
/** @import {Uploads} from "./uploads.js" */

import { el, setText } from "../../dom.js";
import { dropTarget } from "./drop-target.js";

export class MyWork {
  opener = el("button.ks-button", { "aria-haspopup": "dialog", onclick: () => this.#open() }, "My work");
  node = el("dialog.ks-work", { "aria-label": "My work" });
  /** @type {Work} */
  #work = { type: "work", data: [], gone: [], undo: null, redo: null };
  #confirming = false;
  #body = el("div");

  /**
   * @param {Connection} connection
   * @param {Uploads} uploads
   */
  constructor(connection, uploads) {
    this.connection = connection;
    this.uploads = uploads;
    this.node.append(this.#body);
    this.node.addEventListener("click", ({ target }) => target === this.node && this.node.close());
  }

  /** @param {Work} [work] */
  show(work = this.#work) {
    this.#work = work;
    setText(this.opener, work.data.length ? `My work (${work.data.length})` : "My work");
    if (!this.node.open) return;
    const focused = this.node.querySelector(":focus")?.getAttribute("data-act");
    this.#body.replaceChildren(...this.#parts().filter((part) => part instanceof Node));
    /** @type {HTMLElement | null} */
    const same = this.node.querySelector(`[data-act="${focused}"]:enabled`);
    (same ?? this.node.querySelector("button"))?.focus();
  }

  #open() {
    this.#confirming = false;
    this.node.showModal();
    this.show();
  }

  #parts() {
    const { data, gone, undo, redo } = this.#work;
    const close = el("button.ks-button", { "data-act": "close", onclick: () => this.node.close() }, "Close");
    const undoing = undo && this.#button("undo", "Undo", () => this.connection.command("undo", undo.id));
    const redoing = redo && this.#button("redo", "Redo", () => this.connection.command("redo", redo.id));
    return [
      el("header", {}, el("h2", {}, "My work"), close),
      !this.connection.online && el("p", {}, "The server is out of reach. These buttons work again once it is back."),
      data.length
        ? el("ul", {}, ...data.map((each) => this.#line(each)))
        : el("p", {}, "You have no data here. Your settings on each page are kept too."),
      undo && el(".ks-undo", {}, el("span", {}, `Last step: ${undo.label}`), undoing),
      redo && el(".ks-undo", {}, el("span", {}, `Undone: ${redo.label}`), redoing),
      gone.length && el("p.ks-muted", {}, `Settings are kept for these, should they return: ${gone.join(", ")}.`),
      this.#confirming ? this.#confirmation() : this.#buttons(),
      el("p.ks-muted", {}, this.connection.terms),
    ];
  }

  /** @param {HeldData} data */
  #line({ id, name, where, size }) {
    const remove = this.#button(`remove ${id}`, "Remove", () => this.connection.command("remove", id));
    remove.ariaLabel = `Remove ${name}`;
    return el("li", {}, el("span", {}, el("b", { dir: "auto" }, name), el("small", {}, `${where} · ${size}`)), remove);
  }

  #buttons() {
    const save = this.#button("save", "↓ Save a project", () => {
      this.connection.command("save");
      this.node.close();
    });
    save.title = "Your data, fitted models, settings and edits, in one file.";
    const open = dropTarget({ key: "project", label: "Open a project", types: null, accept: "one" }, (files) => {
      this.uploads.add("", "project", files);
      this.node.close();
    });
    const forget = this.#button("forget", "Forget everything", () => this.#confirm(true));
    forget.classList.add("ks-danger");
    return el(".ks-work-buttons", {}, save, open, forget);
  }

  #confirmation() {
    const forget = this.#button("confirm", "Delete it all", () => {
      this.uploads.stopAll();
      this.connection.command("forget");
      this.#confirm(false);
    });
    forget.classList.add("ks-danger");
    const keep = this.#button("forget", "Keep it", () => this.#confirm(false));
    return el(".ks-work-buttons", {}, el("b", {}, "All data and settings go. This cannot be undone."), keep, forget);
  }

  /** @param {boolean} confirming */
  #confirm(confirming) {
    this.#confirming = confirming;
    this.show();
  }

  /**
   * @param {string} act Which one it is, so that it keeps the focus.
   * @param {string} label
   * @param {() => void} onclick
   */
  #button(act, label, onclick) {
    return el("button.ks-button", { "data-act": act, disabled: !this.connection.online, onclick }, label);
  }
}
