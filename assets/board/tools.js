// The row under the controls: Copy link and Reset, and a Share menu for the rest.

/** @import {Board} from "./board.js" */
/** @import {BoardRequest, Reply, Tool, ToolMaker} from "./types.js" */

import { copy, el } from "./dom.js";
import { copyStep } from "./lesson/copy-step.js";
import { leftOut } from "./link.js";
import { dropDown } from "./menu.js";
import { copyPython } from "./python.js";
import { makeSlide } from "./slide.js";

/** @type {ToolMaker[]} The entries of Share, in order. A host adds its own after them. */
const SHARE = [makeSlide, copyPython, copyStep];

export class Tools {
  /** @type {{tool: Tool, button: HTMLElement}[]} */
  #entries = [];
  #shared;
  #menu;

  /** @param {Board} board */
  constructor(board) {
    /** @param {ToolMaker} make */
    const buttons = (make) => {
      const tool = make(board);
      if (!board.can(tool.name)) return [];
      const button = el("button", { title: tool.tip, onclick: () => tool.press() }, tool.label);
      this.#entries.push({ tool, button });
      return [button];
    };
    this.#shared = [...SHARE, ...(board.host.tools ?? [])].flatMap(buttons);
    this.#menu = dropDown(el("summary", {}, "Share"), this.#shared);
    this.node = el(".ks-tools", {}, buttons(copyLink), this.#menu, buttons(reset));
  }

  /**
   * @param {Reply} reply
   * @param {BoardRequest | null} request The one that it answers.
   */
  receive(reply, request) {
    for (const { tool, button } of this.#entries) {
      button.hidden = tool.offered?.(reply) === false;
      tool.receive?.(reply, request);
    }
    this.#menu.hidden = this.#shared.every((button) => button.hidden);
  }

  forget() {
    for (const { tool } of this.#entries) tool.forget?.();
  }
}

/** @type {ToolMaker} */
function copyLink(board) {
  async function copyIt() {
    const { url, omitted } = board.link.address();
    await copy(url);
    const said = "Link copied. It restores this view, apart from uploaded files, which stay with you.";
    board.toast.show(`${said} ${leftOut(omitted)}`.trim());
  }
  return {
    name: "link",
    label: "Copy link",
    tip: "The address of this view, as it stands.",
    offered: () => Boolean(board.host.linkTo),
    press: () => board.onceAnswered(copyIt),
  };
}

/** @type {ToolMaker} */
function reset(board) {
  return {
    name: "reset",
    label: "Reset",
    tip: "Put this page's settings back. Uploads stay, and it can be undone.",
    press() {
      board.sweep.forget();
      board.ask({ reset: true });
    },
  };
}
