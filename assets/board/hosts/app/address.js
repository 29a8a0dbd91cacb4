// The address bar and the tab's history. A link is followed once; after that the workspace knows better.

/** @import {TabStorage} from "./storage.js" */

import { isSlide } from "../../slide.js";

/**
 * Each page has a line of history entries that began with one link. To reload one of those, or go Back to one,
 * is to go on with the page as it was left, as its address may be out of date or too short for its settings.
 * @typedef {{line: string, query: string}} Place
 */

export class Address {
  #path = location.pathname;

  /**
   * @param {TabStorage} storage
   * @param {string} page
   */
  constructor(storage, page) {
    this.storage = storage;
    this.key = `place.${page}`;
  }

  /**
   * The link to follow on arriving, if it is one.
   * @param {Record<string, string>} link The settings in the address.
   */
  arrive(link) {
    /** @type {Place} */
    const place = this.storage.get(this.key, { line: "", query: "" });
    const query = String(new URLSearchParams(link));
    const line = history.state?.kernelscope;
    // A slide has no way out, so only an address that asks for one goes on with one.
    const left = Object.fromEntries(new URLSearchParams(place.query));
    const goesOn = isSlide(left) === isSlide(link) && (line ? line === place.line : !query || query === place.query);
    if (!goesOn || !place.line) this.storage.set(this.key, { line: Math.random().toString(36).slice(2), query });
    if (this.#isHere()) this.show(location.href);
    if (goesOn) return undefined;
    return !query && isSlide(left) ? { ...left, panels: "", controls: "" } : link;
  }

  /** @param {string} query */
  linkTo(query) {
    return `${location.origin}${this.#path}${query ? `?${query}` : ""}`;
  }

  /** @param {string} url */
  show(url) {
    if (!this.#isHere()) return;
    const { line } = this.storage.get(this.key, { line: "" });
    this.storage.set(this.key, { line, query: String(new URL(url).searchParams) });
    history.replaceState({ ...history.state, kernelscope: line }, "", url);
  }

  #isHere() {
    return location.pathname === this.#path;
  }
}
