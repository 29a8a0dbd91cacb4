// The board's host on a published page. There is no server: a player answers from frames computed ahead.

/** @import {BoardRequest} from "../types.js" */
/** @import {Link, Page} from "./static/types.js" */

import { mount } from "../board.js";
import { el } from "../dom.js";
import { Theme } from "../theme.js";
import { same } from "../values.js";
import { PageFrame } from "./static/frame.js";
import { Player } from "./static/player.js";
import { FULL_APP } from "./static/published.js";

const MISSING =
  "A file of this page could not be loaded. Check the connection, or that the folder is whole, and try again.";

export function start() {
  /** @type {Page} */
  const page = JSON.parse(document.getElementById("ks-page")?.textContent ?? "");
  const player = new Player(page);
  const frame = new PageFrame(page, () => explain(FULL_APP));
  const stage = el("main");
  /** @type {{shown: Link | null, inHistory: Link | null}} */
  const place = { shown: null, inHistory: null };
  let query = "";
  document.getElementById("ks-loading")?.replaceWith(frame.header, stage, frame.dialog);

  /** @param {string} href */
  function explain(href) {
    const view = page.name === "home" || page.name === "contents" ? "" : page.name;
    frame.explain(href.slice(FULL_APP.length + 1) || (query ? `${view}?${query}` : view));
  }

  /** @param {BoardRequest} request */
  async function send(request) {
    const answer = await player.answer(request).catch(() => null);
    if (!answer) return board.refuse(MISSING);
    place.shown = answer.place;
    frame.show(answer.heading);
    frame.header.hidden = answer.slide;
    board.receive(answer.reply);
  }

  const board = mount(stage, {
    send,
    without: ["csv", "python", "step", "slide"],
    linkTo(settings) {
      query = settings;
      return location.href.split(/[?#]/)[0] + (query ? `?${query}` : "");
    },
    showLink(url) {
      // Each step and each guess is an entry in the history, so Back goes back one.
      const moved = place.inHistory && !same(place.inHistory, place.shown);
      history[moved ? "pushState" : "replaceState"](null, "", url);
      place.inHistory = place.shown;
    },
    navigate: (href) => (href.startsWith(FULL_APP) ? explain(href) : location.assign(href)),
  });

  function followAddress() {
    place.inHistory = null;
    board.refresh(location.search ? Object.fromEntries(new URLSearchParams(location.search)) : page.start);
  }

  const dark = matchMedia("(prefers-color-scheme: dark)");
  function followTheme() {
    const theme = dark.matches ? "dark" : "light";
    new Theme(theme).applyTo(document.documentElement);
    board.setTheme(theme);
  }

  new ResizeObserver(() => {
    stage.style.setProperty("--ks-height", `calc(100dvh - ${frame.header.offsetHeight}px - 1.1rem)`);
  }).observe(frame.header);
  dark.addEventListener("change", followTheme);
  addEventListener("popstate", followAddress);
  followTheme();
  followAddress();
}
