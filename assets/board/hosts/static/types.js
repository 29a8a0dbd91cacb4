// What kernelscope/hosts/static/ writes for the browser.

/** @import {Reply} from "../../types.js" */

/** @typedef {Record<string, string>} Link */

/**
 * @typedef {object} Page
 * @property {string} name The app's page that it shows.
 * @property {Link} start Where it opens, unless its address says.
 * @property {{link: Link, archive: string}[]} places
 * @property {Record<string, string>} addresses Of the archives that are not part of the page.
 * @property {string} app The address of a full app, if the publisher gave one.
 * @property {string} [file] Its own, in a site.
 * @property {[file: string, title: string][]} menu
 * @property {Record<string, string>} pages The file of each of the app's pages that is published.
 */

/**
 * A scene, as it is seen from one link. Numbers are those of an archive's records.
 * @typedef {object} Place
 * @property {Link} link
 * @property {number} scene
 * @property {Record<string, number>} panels By id, those that it has in place of its frames' own.
 * @property {Record<string, Link>} ways Where each act leads that leaves it, by "key=value".
 */

/**
 * @typedef {object} Frame
 * @property {Omit<Reply, "controls" | "panels"> & {controls: number[], panels: number[]}} reply
 * @property {number} heading
 * @property {Record<string, number>} tracks By control.
 */

/** @typedef {[value: string, frame: number][]} Track The frames that a control leads to. */
/** @typedef {string | [tag: string, attributes: Record<string, string>, ...children: unknown[]]} MathTree */
/** @typedef {{title: string, summary: string, formula: MathTree}} Heading */

export {};
