// A corner of the screen for what outlasts a page: jobs, uploads, the offer to undo, and alerts.

/** @import {Tone} from "../../types.js" */
/** @import {Job} from "./types.js" */

import { el, setText } from "../../dom.js";

/**
 * @typedef {object} Task
 * @property {string} title
 * @property {string} [detail]
 * @property {number} [done] Gives it a bar, which at 0 only shows that something is going on.
 * @property {Tone} [tone]
 * @property {{label: string, act: () => void}} [action]
 * @property {{label: string, tip: string, act: () => void}[]} [choices] More buttons, under the detail.
 */

export class Tray {
  node = el(".ks-tray", { role: "region", "aria-label": "Work in hand", "aria-live": "polite" });
  /** @type {Map<string, ReturnType<typeof row>>} */
  #rows = new Map();

  /** @param {() => void} refocus Where the keyboard goes when its row is taken away. */
  constructor(refocus) {
    this.refocus = refocus;
  }

  /**
   * Show a task, or update the one with this key.
   * @param {string} key Its kind, and after a space what tells it from others.
   * @param {Task} task
   */
  show(key, task) {
    const shown = this.#rows.get(key) ?? row(key.split(" ")[0]);
    if (!this.#rows.has(key)) this.node.prepend(shown.node); // at the top, so that no button moves
    this.#rows.set(key, shown);
    shown.update(task);
  }

  /** @param {string} key */
  hide(key) {
    if (this.#rows.get(key)?.node.querySelector(":focus-visible")) this.refocus();
    this.#rows.get(key)?.node.remove();
    this.#rows.delete(key);
  }

  /** @param {string} kind */
  hideAll(kind) {
    for (const key of [...this.#rows.keys()]) if (key.startsWith(`${kind} `)) this.hide(key);
  }

  /**
   * It stays until it is dismissed, or another on its topic comes.
   * @param {string} text
   * @param {string} topic
   */
  alert(text, topic) {
    const key = `alert ${topic}`;
    this.show(key, { title: text, tone: "warn", action: { label: "OK", act: () => this.hide(key) } });
  }

  /**
   * @param {Job[]} jobs
   * @param {string} page The one that is open.
   * @param {(id: string) => void} stop
   */
  showJobs(jobs, page, stop) {
    const keys = jobs.map(({ id }) => `job ${id}`);
    for (const key of [...this.#rows.keys()]) if (key.startsWith("job ") && !keys.includes(key)) this.hide(key);
    for (const job of jobs) {
      const title = job.where && job.page !== page ? `${job.where}: ${job.title}` : job.title;
      const action = { label: "Stop", act: () => stop(job.id) };
      this.show(`job ${job.id}`, { title, detail: detailOf(job), done: job.done, action });
    }
  }
}

/** @param {Job} job */
function detailOf({ ahead, done, seconds, text }) {
  if (ahead !== null) return ahead ? `Waiting its turn, behind ${ahead}` : "Next in turn";
  const time = seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  return [done && `${Math.floor(100 * done)}%`, time, text].filter(Boolean).join(" · ");
}

/** @param {string} kind */
function row(kind) {
  /** @type {Task["action"]} */
  let action;
  const title = el("span");
  // A screen reader hears of a task, but not of its every per cent.
  const detail = el("small", { "aria-live": "off" });
  const bar = el("progress", { max: 1, "aria-live": "off" });
  const button = el("button.ks-button", { onclick: () => action?.act() });
  const choices = el(".ks-task-choices");
  const node = el(".ks-task", { "data-task": kind }, el("div", {}, title, bar, detail, choices), button);
  return {
    node,
    /** @param {Task} task */
    update(task) {
      action = task.action;
      node.className = `ks-task ks-${task.tone ?? "plain"}`;
      setText(title, task.title);
      setText(detail, task.detail ?? "");
      setText(button, action?.label ?? "");
      choices.replaceChildren(
        ...(task.choices ?? []).map(({ label, tip, act }) =>
          el("button.ks-button", { title: tip, onclick: act }, label),
        ),
      );
      bar.ariaLabel = task.title;
      [bar.hidden, button.hidden] = [task.done === undefined, !action];
      if (task.done) bar.value = task.done;
      else bar.removeAttribute("value");
    },
  };
}
