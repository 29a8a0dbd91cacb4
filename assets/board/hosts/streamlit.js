// The app's host in Streamlit, which has the menu and the theme, and makes a place for each part of a page.

/** @import {ThemeName} from "../types.js" */

import { Theme, themeOf } from "../theme.js";
import { Tab } from "./app/tab.js";
import { expectedTheme, move, Opening, startStreamlit, startStreamlitAfter } from "./streamlit-opening.js";

/**
 * What Streamlit hands to a component.
 * @typedef {object} Component
 * @property {HTMLElement} parentElement
 * @property {{part: "title" | "actions" | "board", page: string, link: Record<string, string>}} data
 * @property {(name: string, value: string) => void} setStateValue
 */

class StreamlitSite {
  #tab = new Tab(this);
  /** @type {Component | null} The title's, by which the formula gets to Streamlit. */
  #title = null;
  #formula = "";
  /** @type {Opening | null} Holds the first page until Streamlit has a place for it. */
  #opening = null;
  #resizeObserver = new ResizeObserver(() => this.#fillScreen());

  constructor() {
    new MutationObserver(dismissConnectionError).observe(document.body, { childList: true });
  }

  /** @param {Component} component */
  async render(component) {
    const { parentElement, data } = component;
    if (this.#opening && data.page === this.#tab.open?.page) await this.#opening.atRest();
    if (!parentElement.isConnected) return;
    const node = { title: this.#tab.title, actions: this.#tab.actions, board: this.#tab.stage }[data.part];
    const moved = node.parentElement !== parentElement;
    if (moved) move(node, parentElement);
    if (data.part === "title") {
      this.#title = component;
      if (moved && data.page === this.#tab.open?.page) component.setStateValue("formula", this.#formula);
    }
    if (data.part !== "board") return;
    this.#tab.show(data.page, data.link);
    this.#setTheme(themeOf(parentElement));
    if (!moved) return;
    move(this.#tab.overlays, document.querySelector("[data-testid=stApp]") ?? document.body);
    const top = this.#opening?.boardTop;
    const main = parentElement.closest("[data-testid=stMain]");
    if (top !== undefined) main?.scrollBy(0, node.getBoundingClientRect().top - top);
    this.#opening?.node.remove();
    this.#opening = null;
    this.#resizeObserver.disconnect();
    for (const each of document.querySelectorAll(".st-key-heading, body")) this.#resizeObserver.observe(each);
    this.#fillScreen();
  }

  /**
   * Show the page in the address while Streamlit is still starting.
   * @param {string[]} pages
   */
  openEarly(pages) {
    const page = location.pathname.split("/").at(-1) || "home";
    const link = Object.fromEntries(new URLSearchParams(location.search));
    // Streamlit must read its own keys before the board rewrites the address.
    if (!pages.includes(page) || "embed" in link || "embed_options" in link) return startStreamlit();
    startStreamlitAfter(this.#tab.stage);
    this.#opening = new Opening(this.#tab);
    this.#tab.show(page, link);
    this.#setTheme(expectedTheme());
  }

  /** @param {string} formula */
  showFormula(formula) {
    if (formula === this.#formula) return;
    this.#formula = formula;
    if (this.#title?.data.page === this.#tab.open?.page) this.#title?.setStateValue("formula", formula);
  }

  /**
   * Go through Streamlit's own navigation, as a plain link would load the app again.
   * @param {string} href
   */
  navigate(href) {
    history.pushState({}, "", href);
    window.dispatchEvent(new PopStateEvent("popstate"));
  }

  /** @param {ThemeName} theme */
  #setTheme(theme) {
    const page = document.documentElement;
    if (page.dataset.ksTheme !== theme) new Theme(theme).applyTo(page); // for app.css and streamlit.css
    this.#tab.open?.board.setTheme(theme);
  }

  /** Give the board the screen below the heading. */
  #fillScreen() {
    const { stage } = this.#tab;
    const scrolled = stage.closest("[data-testid=stMain]")?.scrollTop ?? 0;
    const top = Math.round(stage.getBoundingClientRect().top + scrolled);
    stage.style.setProperty("--ks-height", `calc(100dvh - ${top}px - 0.6rem)`);
  }
}

/** Streamlit's dialog would block a board that still works, and the tray says the same. */
function dismissConnectionError() {
  const dialog = document.querySelector("[data-testid=stDialog]");
  if (dialog?.querySelector("h2")?.textContent !== "Connection error") return;
  /** @type {HTMLElement | null} */ (dialog.querySelector("[aria-label=Close]"))?.click();
}

const site = new StreamlitSite();

/** @param {string[]} pages */
export function openEarly(pages) {
  site.openEarly(pages);
}

/**
 * Streamlit calls this for each part of a page, and again on a change of theme.
 * @param {Component} component
 */
export function render(component) {
  return site.render(component);
}
