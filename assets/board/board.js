// The board in the browser: sends what the visitor does, one request at a time, and shows each reply.

/** @import {Actions, BoardEvent, BoardRequest, Host, MountedBoard, Reply, ThemeName} from "./types.js" */

import { ControlColumn } from "./controls/column.js";
import { Drawer } from "./controls/drawer.js";
import { el, save, saveBytes } from "./dom.js";
import { FullScreen } from "./full-screen.js";
import { LessonFollower } from "./lesson/follower.js";
import { Link } from "./link.js";
import { Notices, Toast } from "./messages.js";
import { PanelGrid } from "./panels/grid.js";
import { Sweep } from "./sweep.js";
import { Theme } from "./theme.js";
import { Tools } from "./tools.js";
import { same } from "./values.js";
import { Wire } from "./wire.js";

const ONE_CLICK = ".ks-button, .ks-card, .ks-handle, .ks-tools :is(button, summary)";
const GRID_ROWS = 12;
const MOST_IN_A_STRIP = 4; // controls, under a slide

/**
 * Put a board in `element`. It is empty until it receives its first reply, and as high as the CSS variable
 * `--ks-height` says. Any number of boards can share a page.
 * @param {HTMLElement} element
 * @param {Host} host
 * @returns {MountedBoard}
 */
export function mount(element, host) {
  const board = new Board(host);
  element.append(board.frame);
  return {
    receive: (reply) => board.receive(reply),
    refresh: (link) => board.refresh(link),
    refuse: (reason) => board.refuse(reason),
    flush: () => board.flush(),
    setTheme: (name) => board.setTheme(name),
    dispose: () => board.dispose(),
  };
}

/**
 * The second click of a double click on a button would act on whatever the first has put there, even a slider.
 * @param {HTMLElement} node
 */
export function ignoreSecondClicks(node) {
  let firstClickActed = false;
  /** @param {MouseEvent} event */
  function guard(event) {
    const acts = event.target instanceof Element && !!event.target.closest(ONE_CLICK);
    if (event.detail < 2) {
      firstClickActed = acts;
    } else if (acts || firstClickActed) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  node.addEventListener("mousedown", guard, { capture: true });
  node.addEventListener("click", guard, { capture: true });
}

export class Board {
  theme = new Theme("light");
  controls = new ControlColumn(this);
  panels = new PanelGrid(this);
  sweep = new Sweep(this);
  notices = new Notices();
  toast = new Toast();
  fullScreen = new FullScreen(this);
  lesson = new LessonFollower(this);
  /** It changes when the settings are replaced as a whole. */
  revision = 0;

  #wire = new Wire();
  /** @type {BoardRequest | null} The one request that awaits its reply. */
  #inFlight = null;
  /** @type {Actions[]} What the visitor has done since that request left, in order. */
  #unsent = [];
  /** @type {Set<string>} The controls changed while the view waits for a job, which it may not yet have read. */
  #unread = new Set();
  /** @type {Pick<Reply, "data" | "waiting" | "working"> | null} */
  #last = null;
  #replies = 0;
  /** @type {(() => void) | null} What waits for the last change to be answered. */
  #awaiting = null;
  #disposed = false;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.link = new Link(host);
    this.tools = new Tools(this);
    const drawer = new Drawer(this, [this.controls.node, this.lesson.node, this.tools.node]);
    const stage = el(".ks-stage", {}, this.controls.tabs, this.notices.node, this.panels.node);
    this.root = el(".ks-board", {}, drawer.node, stage);
    this.frame = el(".ks-frame", {}, this.root, this.toast.node);
    this.theme.applyTo(this.frame);
    ignoreSecondClicks(this.root);
  }

  /**
   * Whether the host has an ability: the name of a tool, or "csv".
   * @param {string} name
   */
  can(name) {
    return !this.host.without?.includes(name);
  }

  /**
   * Do something that must hold the visitor's last change, such as copying a link, when that has been answered.
   * @param {() => void} action
   */
  onceAnswered(action) {
    this.sweep.pause();
    this.#awaiting = this.#inFlight ? action : null;
    if (!this.#inFlight) action();
  }

  /** @param {ThemeName} name */
  setTheme(name) {
    if (name === this.theme.name) return;
    this.theme = new Theme(name);
    this.theme.applyTo(this.frame);
    this.panels.redraw();
  }

  dispose() {
    this.#disposed = true;
    this.sweep.forget();
    this.fullScreen.leave();
    this.panels.dispose();
    this.toast.dismiss();
    this.link.dispose();
    this.frame.remove();
  }

  /**
   * The visitor has changed a control.
   * @param {string} key
   * @param {string | number} value
   */
  edit(key, value) {
    if (key !== this.sweep.key) this.sweep.forget();
    if (this.#unsent.at(-1)?.edits?.[key] !== undefined) this.#unsent.pop();
    if (this.#last?.waiting) this.#unread.add(key);
    this.ask({ edits: { [key]: String(value) } });
  }

  /**
   * The visitor has pressed a button or acted on a panel. Of a run of moves of one point, the last is enough.
   * The same again, before they have seen what came of it, is no second act.
   * @param {BoardEvent} event
   */
  emit(event) {
    this.sweep.forget();
    const last = this.#unsent.at(-1)?.events?.[0];
    if (event.type === "move" && last?.type === "move" && last.index === event.index) this.#unsent.pop();
    else if (same(event, (this.#unsent.at(-1) ?? this.#inFlight)?.events?.[0])) return;
    this.ask({ events: [event] });
  }

  /**
   * Ask for the board as it now stands, or with the settings of a link.
   * @param {Record<string, string>} [link]
   */
  refresh(link) {
    this.sweep.forget();
    if (link || !this.#unsent.length) this.ask({ link });
  }

  /** @param {string} reason Why the request in flight will get no reply. */
  refuse(reason) {
    const wasBatch = this.#inFlight?.sweep;
    this.#inFlight = null;
    if (wasBatch) this.sweep.forget();
    this.notices.show([{ text: reason, tone: "bad" }]);
    this.#sendNext();
  }

  /** Send all that is unsent, without waiting for replies. */
  flush() {
    this.sweep.forget();
    while (this.#unsent.length && !this.#disposed) {
      this.#inFlight = null;
      this.#sendNext();
    }
  }

  /**
   * Whether the visitor's last change to a control has yet to be answered.
   * @param {string} key
   */
  isPending(key) {
    return this.#unread.has(key) || [...this.#unsent, this.#inFlight].some((each) => each?.edits?.[key] !== undefined);
  }

  /**
   * Send these actions now, or in their turn. They say which data the visitor had before them.
   * @param {Actions} actions
   */
  ask(actions) {
    if (!actions.sweep) this.tools.forget();
    this.#unsent.push({ ...actions, data: this.#last?.data });
    this.#sendNext();
  }

  #sendNext() {
    if (this.#disposed) return;
    if (this.#unsent.length && !this.#inFlight) {
      this.#inFlight = { ...this.#unsent.shift(), id: Math.random().toString(36).slice(2), held: this.#wire.held };
      this.host.send(this.#inFlight);
    }
    this.root.ariaBusy = String(Boolean(this.#inFlight || this.#last?.waiting || this.#last?.working));
  }

  /** @param {Uint8Array} bytes */
  receive(bytes) {
    if (this.#disposed) return;
    const reply = this.#wire.unpack(bytes);
    // A reply that lacks a blob is taken as the answer, so that the board can ask again.
    const request = !reply || reply.answers === this.#inFlight?.id ? this.#inFlight : null;
    if (request) this.#inFlight = null;
    else this.sweep.forget();
    if (!reply) {
      if (request?.sweep) this.sweep.forget();
      this.ask({ python: request?.python });
      return;
    }
    if ("batch" in reply) {
      this.sweep.load(reply.batch, request?.values);
      this.#sendNext();
      if (this.#awaiting && !this.#inFlight) this.onceAnswered(this.#awaiting);
      return;
    }
    if (!reply.waiting || reply.revision !== this.revision) this.#unread.clear();
    this.#last = { data: reply.data, waiting: reply.waiting, working: reply.working };
    this.revision = reply.revision;
    this.#sendNext(); // before drawing, so that the server works meanwhile
    this.#show(reply);
    this.tools.receive(reply, request);
    for (const { name, url, content } of request ? reply.files : []) {
      if (url) save(name, url);
      else saveBytes(name, content);
    }
    this.link.follow(reply.link, Boolean(this.#inFlight));
    if (this.#awaiting && !this.#inFlight) this.onceAnswered(this.#awaiting);
    this.#replies += 1;
    this.root.dataset.replies = String(this.#replies);
  }

  /** @param {Reply} reply */
  #show({ controls, notices, panels, waiting, slide, unfolded }) {
    this.frame.classList.toggle("ks-slide", Boolean(slide));
    const inOneRow = panels.every(({ size: [, rows] }) => rows === GRID_ROWS);
    this.root.classList.toggle("ks-few", inOneRow && controls.length <= MOST_IN_A_STRIP);
    this.root.classList.toggle("ks-unfolded", Boolean(unfolded));
    this.root.classList.toggle("ks-waiting", waiting);
    const onlyTabs = controls.every((control) => control.type === "tabs");
    this.root.classList.toggle("ks-bare", onlyTabs);
    this.controls.show(controls);
    this.notices.show(notices);
    if (!this.sweep.showing) this.panels.show(panels);
    if (!waiting) this.lesson.follow(panels);
  }
}
