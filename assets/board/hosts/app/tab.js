// All that lasts as long as the browser tab, whichever page is open: its connection, uploads, tray and My work.

/** @import {BoardRequest, Host, MountedBoard} from "../../types.js" */
/** @import {Message, Redirect, ReplyFrame, Status, Uploader, Work} from "./types.js" */

import { ignoreSecondClicks, mount } from "../../board.js";
import { el, save, setText } from "../../dom.js";
import { same } from "../../values.js";
import { Address } from "./address.js";
import { Connection } from "./connection.js";
import { acceptDrops, dropTarget } from "./drop-target.js";
import { MyWork } from "./my-work.js";
import { askAboutData, saveHtml } from "./save-html.js";
import { TabStorage } from "./storage.js";
import { Tray } from "./tray.js";
import { Uploads } from "./uploads.js";

const UNDO_OFFER_MS = 10_000;
const OFFLINE_AFTER_MS = 1000;
const OFFLINE = "Your work is kept, and what you do now is sent when it is back.";

/**
 * What the page around the tab does for it.
 * @typedef {object} Site
 * @property {(href: string) => void} navigate
 * @property {(formula: string) => void} showFormula
 */

export class Tab {
  title = el("div", {}, el("h1"), el("p"));
  stage = el("div");
  /** @type {{page: string, board: MountedBoard} | null} */
  open = null;

  #storage = new TabStorage();
  #tray = new Tray(() => this.myWork.opener.focus());
  #targets = el(".ks-targets");
  /** @type {Uploader[]} */
  #uploaders = [];
  #timers = { undo: 0, offline: 0, redirect: 0 };
  /** @type {Redirect | null} */
  #redirect = null;

  /** @param {Site} site */
  constructor(site) {
    this.site = site;
    this.connection = new Connection(this.#storage, this);
    this.uploads = new Uploads(this.connection, this.#tray);
    this.myWork = new MyWork(this.connection, this.uploads);
    this.actions = el(".ks-actions", {}, this.#targets, this.myWork.opener);
    /** Where the tray and the dialog are, for the site to put on the page. */
    this.overlays = el("div", {}, this.#tray.node, this.myWork.node);
    ignoreSecondClicks(this.overlays);
    // A file that misses its target would take the tab away from the app.
    acceptDrops(document.body, (files) => {
      this.uploads.add(this.open?.page ?? "", this.#uploaders[0]?.key ?? "", files);
    });
    for (const type of ["dragover", "dragleave", "drop"]) {
      document.body.addEventListener(type, ({ target }) => {
        const elsewhere = target instanceof Element && !target.closest(".ks-upload");
        if (elsewhere) this.#targets.firstElementChild?.classList.toggle("ks-over", type === "dragover");
      });
    }
    // A page that the browser kept whole has missed whatever was done in this tab since.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  }

  /**
   * Show a page, unless it is open already.
   * @param {string} page
   * @param {Record<string, string>} link
   */
  show(page, link) {
    if (this.open?.page === page) return;
    this.#tray.hide("alert upload");
    if (this.#redirect?.page !== page) this.#answerRedirect();
    this.open?.board.flush();
    this.open?.board.dispose();
    const address = new Address(this.#storage, page);
    /** @type {Host} */
    const host = {
      send: (/** @type {BoardRequest} */ request) => this.connection.request(page, request),
      linkTo: (query) => address.linkTo(query),
      showLink: (url) => address.show(url),
      navigate: this.site.navigate,
      tools: [saveHtml(this.connection, page)],
    };
    this.open = { page, board: mount(this.stage, host) };
    this.#showHeading({ heading: { title: "", summary: "", formula: "" }, uploaders: [], page });
    this.open.board.refresh(address.arrive(link));
  }

  /**
   * @param {ReplyFrame} frame
   * @param {Uint8Array} reply
   */
  reply(frame, reply) {
    if (frame.page !== this.open?.page) return;
    this.#tray.hide("activity");
    this.#showHeading(frame);
    this.open.board.receive(reply);
  }

  /** @param {Message} message */
  hear(message) {
    if (message.type === "status") this.#showStatus(message);
    else if (message.type === "work") this.#showWork(message);
    else if (message.type === "alert") this.#tray.alert(message.text, message.id);
    else if (message.type === "redirect") this.#showRedirect(message);
    else if (message.type === "own data") askAboutData(this.connection, this.#tray, message);
    else if (message.type === "download") save(message.name, message.url);
    else if (message.type === "refusal") this.open?.board.refuse(message.text);
    else if (message.type === "stale" && message.page === this.open?.page) this.open.board.refresh();
    else if (message.type === "navigate" && message.page !== this.open?.page) {
      this.site.navigate(message.page === "home" ? "." : message.page);
    }
  }

  /**
   * @param {boolean} online
   * @param {string} reason
   */
  connected(online, reason) {
    if (online) {
      clearTimeout(this.#timers.offline);
      if (this.#timers.offline) this.open?.board.refresh();
      this.#timers.offline = 0;
      this.#tray.hide("offline");
    } else {
      const title = "The server is out of reach. Trying again…";
      this.#timers.offline ||= setTimeout(() => {
        this.#tray.hideAll("job");
        this.#tray.show("offline", { title: reason || `${title} ${OFFLINE}`, tone: "warn" });
      }, OFFLINE_AFTER_MS);
    }
    this.myWork.show();
  }

  /** @param {Pick<ReplyFrame, "heading" | "uploaders" | "page">} frame */
  #showHeading({ heading, uploaders, page }) {
    setText(this.title.children[0], heading.title);
    setText(this.title.children[1], heading.summary);
    this.site.showFormula(heading.formula);
    if (same(uploaders, this.#uploaders)) return;
    this.#uploaders = uploaders;
    const targets = uploaders.map((each) => dropTarget(each, (files) => this.uploads.add(page, each.key, files)));
    this.#targets.replaceChildren(...targets);
  }

  /**
   * As an alert, it gives way to the next upload.
   * @param {Redirect} redirect
   */
  #showRedirect(redirect) {
    this.#redirect = redirect;
    this.#tray.show("alert redirect", {
      title: redirect.text,
      detail: redirect.choices.length ? "You can send it to another page:" : "",
      choices: redirect.choices.map((choice) => ({ ...choice, act: () => this.#answerRedirect(choice.id) })),
      action: { label: "OK", act: () => this.#answerRedirect() },
    });
    clearTimeout(this.#timers.redirect);
    if (!redirect.choices.length) this.#timers.redirect = setTimeout(() => this.#answerRedirect(), UNDO_OFFER_MS);
  }

  /** @param {string} [choice] With none, the files stay where they are. */
  #answerRedirect(choice) {
    if (this.#redirect) this.connection.command("send", choice ?? this.#redirect.offer);
    this.#redirect = null;
    this.#tray.hide("alert redirect");
  }

  /** @param {Status} status */
  #showStatus({ jobs, activity }) {
    this.#tray.showJobs(jobs, this.open?.page ?? "", (id) => this.connection.command("stop", id));
    if (activity) this.#tray.show("activity", { title: activity.text, done: activity.done });
    else this.#tray.hide("activity");
  }

  /** @param {Work} work */
  #showWork(work) {
    this.myWork.show(work);
    clearTimeout(this.#timers.undo);
    const name = work.redo?.offered ? "redo" : "undo";
    const step = work[name];
    if (!step?.offered) {
      this.#tray.hide("undo");
      return;
    }
    const action = { label: name === "redo" ? "Redo" : "Undo", act: () => this.connection.command(name, step.id) };
    const title = `${name === "redo" ? "Undone: " : ""}${step.label}.`;
    this.#tray.show("undo", { title, detail: "Earlier steps are under My work.", action });
    this.#timers.undo = setTimeout(() => this.#tray.hide("undo"), UNDO_OFFER_MS);
  }
}
