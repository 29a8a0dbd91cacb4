// The board's host in the Streamlit app, where it owns the page: the address, the theme and the screen's height.

/** @import {BoardRequest, Host, ThemeName} from "../types.js" */

import { mount } from "../board.js";
import { Theme } from "../theme.js";

/**
 * What Streamlit hands to a component.
 * @typedef {object} Component
 * @property {HTMLElement} parentElement
 * @property {Uint8Array} data
 * @property {(name: string, value: BoardRequest) => void} setStateValue
 */

/** @type {WeakMap<HTMLElement, StreamlitHost>} */
const hosts = new WeakMap();

/**
 * Streamlit calls this with every reply and on a change of theme. Returns what it calls to clean up.
 * @param {Component} component
 */
export function render(component) {
  const element = component.parentElement;
  if (!element.isConnected) return undefined;
  const host = hosts.get(element) ?? new StreamlitHost(component);
  hosts.set(element, host);
  host.update(component);
  return () => {
    // Streamlit also cleans up after a call that a newer one overtook, though the component stays.
    if (!element.isConnected) host.dispose();
  };
}

/** @implements {Host} */
class StreamlitHost {
  #path = location.pathname;
  #resizeObserver = new ResizeObserver(() => this.#fillScreen());
  /** @type {Uint8Array | null} */
  #lastReply = null;

  /** @param {Component} component */
  constructor(component) {
    this.component = component;
    this.element = component.parentElement;
    this.board = mount(this.element, this);
    this.#fillScreen();
    for (const node of document.querySelectorAll(".st-key-heading, body")) this.#resizeObserver.observe(node);
  }

  /** @param {Component} component */
  update(component) {
    this.component = component;
    const theme = themeOf(this.element);
    const page = document.documentElement;
    if (page.dataset.ksTheme !== theme) new Theme(theme).applyTo(page); // for streamlit.css
    this.board.setTheme(theme);
    if (component.data === this.#lastReply) return;
    this.#lastReply = component.data;
    this.board.receive(component.data);
  }

  dispose() {
    this.#resizeObserver.disconnect();
    this.board.dispose();
  }

  /** @param {BoardRequest} request */
  send(request) {
    this.component.setStateValue("request", request);
  }

  /** @param {string} query */
  linkTo(query) {
    return `${location.origin}${this.#path}${query ? `?${query}` : ""}`;
  }

  /** @param {string} url */
  showLink(url) {
    const stillOnThisPage = location.pathname === this.#path;
    if (stillOnThisPage) history.replaceState(history.state, "", url);
  }

  /**
   * Go through Streamlit's own navigation, as a plain link would start a new session and lose uploads.
   * @param {string} href
   */
  navigate(href) {
    history.pushState({}, "", href);
    window.dispatchEvent(new PopStateEvent("popstate"));
  }

  /** Give the board the screen below the heading. */
  #fillScreen() {
    const scrolled = this.element.closest("[data-testid=stMain]")?.scrollTop ?? 0;
    const top = Math.round(this.element.getBoundingClientRect().top + scrolled);
    this.element.style.setProperty("--ks-height", `calc(100dvh - ${top}px - 0.6rem)`);
  }
}

/**
 * Streamlit's theme, told by the colour of its text.
 * @param {HTMLElement} element
 * @returns {ThemeName}
 */
function themeOf(element) {
  const channels = getComputedStyle(element).color.match(/[\d.]+/g) ?? [];
  const [red, green, blue] = channels.map(Number);
  const lightText = (red + green + blue) / 3 > 128;
  return lightText ? "dark" : "light";
}
