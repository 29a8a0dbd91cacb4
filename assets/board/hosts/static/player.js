// Answers a board's requests in a server's place, each with the recorded frame that it leads to.

/** @import {BoardRequest, Control, Notice, Panel} from "../../types.js" */
/** @import {Frame, Heading, Link, Page, Place, Track} from "./types.js" */

import { same } from "../../values.js";
import { Archive } from "./archive.js";
import { asPublished, withAddresses } from "./published.js";

const NEEDS_APP = "That needs the full app. This page holds only the pictures that its controls lead to.";

/** @typedef {{archive: Archive, place: Place, frames: Frame[]}} Stage */

export class Player {
  /** @type {{name: string, archive: Archive} | null} */
  #loaded = null;
  /** @type {Stage | null} */
  #stage = null;
  #frame = 0;
  #revision = 0;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * Rejects if the file of a place cannot be loaded, and then stays where it was.
   * @param {BoardRequest} request
   * @returns {Promise<{reply: Uint8Array, heading: Heading, place: Link, slide: boolean}>}
   */
  async answer(request) {
    const acts = [
      ...Object.entries(request.edits ?? {}),
      ...(request.events ?? []).map(({ target, key }) => [target, String(key ?? "")]),
    ];
    /** @type {Notice[]} */
    const notices = [];
    let stage = request.link || !this.#stage ? await this.#open(request.link ?? {}) : this.#stage;
    if (request.reset) stage = await this.#open(stage.place.link);
    for (const [key, value] of acts) {
      const way = stage.place.ways[`${key}=${value}`];
      if (way) stage = await this.#open(way);
      else
        notices.push(...this.#move(stage, key, value).map((text) => /** @type {Notice} */ ({ text, tone: "plain" })));
    }
    const { archive, place, frames } = stage;
    const frame = frames[this.#frame];
    const body = {
      ...frame.reply,
      answers: request.id,
      revision: this.#revision,
      link: { ...frame.reply.link, ...place.link },
      controls: asPublished(this.#controls(stage), (key) => this.#track(stage, key), place.ways, this.page),
      panels: this.#panels(stage, frame),
      notices: [...frame.reply.notices, ...notices],
    };
    const heading = archive.record(frame.heading);
    const batch = request.sweep && { frames: this.#sweep(stage, request.sweep), tried: request.values?.length };
    const reply = archive.pack(batch ? { answers: request.id, batch } : body, request.held);
    return { reply, heading, place: place.link, slide: body.slide };
  }

  /**
   * Go to the place that agrees best with a link, and there to the link's own frame if it has one.
   * @param {Link} link
   */
  async #open(link) {
    const scores = this.page.places.map((each) => agreement(each.link, link));
    const found = this.page.places[scores.indexOf(Math.max(...scores))];
    const name = found.archive;
    const loaded = this.#loaded?.name === name ? this.#loaded.archive : null;
    const archive = loaded ?? (await Archive.load(name, this.page.addresses[name]));
    const place = archive.places.find((each) => same(each.link, found.link)) ?? archive.places[0];
    const frames = archive.scenes[place.scene];
    const wanted = sorted({ ...link, ...place.link });
    this.#frame = Math.max(
      frames.findIndex(({ reply }) => sorted({ ...reply.link, ...place.link }) === wanted),
      0,
    );
    if (sorted(link) === sorted(place.link)) this.#frame = 0;
    this.#revision += 1;
    this.#loaded = { name, archive };
    this.#stage = { archive, place, frames };
    return this.#stage;
  }

  /**
   * Follow a control's track. Returns what is to be said, if there is no way there.
   * @param {Stage} stage
   * @param {string} key
   * @param {string} value
   */
  #move(stage, key, value) {
    const track = this.#track(stage, key);
    const control = this.#controls(stage).find((each) => each.key === key);
    if (!track || !control) return [NEEDS_APP];
    if (control.type === "slider") {
      const wanted = /^(∞|inf)/i.test(value.trim()) ? Infinity : Number.parseFloat(value.replace(",", "."));
      if (Number.isNaN(wanted)) return [`“${value}” is not a number. Type one such as ${track[1]?.[0]}.`];
      const gaps = track.map(([stop]) => (Number(stop) === wanted ? 0 : Math.abs(Number(stop) - wanted)));
      const beyond = wanted > Number(track.at(-1)?.[0]);
      this.#frame = track[beyond ? track.length - 1 : gaps.indexOf(Math.min(...gaps))][1];
      return [];
    }
    const stop = track.find(([text]) => text.replace(/\s/g, "") === value.replace(/\s/g, ""));
    if (stop) this.#frame = stop[1];
    return stop ? [] : ["This page holds no picture of that. Choose from the list, or type it in the full app."];
  }

  /**
   * @param {Stage} stage
   * @param {string} key
   * @returns {Track | null}
   */
  #track({ archive, frames }, key) {
    const { tracks } = frames[this.#frame];
    return Object.hasOwn(tracks, key) ? archive.record(tracks[key]) : null;
  }

  /**
   * @param {Stage} stage
   * @returns {Control[]}
   */
  #controls({ archive, frames }) {
    return frames[this.#frame].reply.controls.map((number) => archive.record(number));
  }

  /**
   * @param {Stage} stage
   * @param {Frame} frame
   */
  #panels({ archive, place }, frame) {
    return frame.reply.panels.map((number) => {
      /** @type {Panel} */
      const panel = archive.record(number);
      const own = Object.hasOwn(place.panels, panel.id) && archive.record(place.panels[panel.id]);
      return withAddresses(own || panel, this.page);
    });
  }

  /**
   * @param {Stage} stage
   * @param {string} key
   */
  #sweep(stage, key) {
    const stops = (this.#track(stage, key) ?? []).filter(([value]) => Number.isFinite(Number(value)));
    return stops.map(([value, frame]) => ({
      value: Number(value),
      panels: this.#panels(stage, stage.frames[frame]),
    }));
  }
}

/**
 * How well a place fits a link. Its keys go from the general to the particular, and each counts for more than
 * all those after it. Of places that fit as well, the first is taken.
 * @param {Link} place
 * @param {Link} link
 */
function agreement(place, link) {
  const fits = Object.entries(place).map(([key, value], i) => (link[key] === value ? 2 ** -i : 0));
  return fits.reduce((sum, fit) => sum + fit, 0);
}

/** @param {Link} link */
function sorted(link) {
  return JSON.stringify(Object.entries(link).sort());
}
