// The messages of kernelscope/hosts/server/.

/** @typedef {{title: string, summary: string, formula: string}} Heading */
/** @typedef {{key: string, label: string, types: string[] | null, accept: "one" | "many" | "folder"}} Uploader */

/**
 * @typedef {object} Job
 * @property {string} id
 * @property {string} title
 * @property {string} page
 * @property {string} where The page's title.
 * @property {number} done
 * @property {string} text
 * @property {number} seconds
 * @property {number | null} ahead While it waits: how many jobs start first.
 */

/** @typedef {{id: string, label: string, offered: boolean}} UndoStep */
/** @typedef {{id: string, name: string, where: string, size: string}} HeldData */
/** @typedef {{type: "work", data: HeldData[], gone: string[], undo: UndoStep | null, redo: UndoStep | null}} Work */
/** @typedef {{type: "status", jobs: Job[], activity: {done: number, text: string} | null}} Status */
/** @typedef {{type: "reply", page: string, id: string, heading: Heading, uploaders: Uploader[]}} ReplyFrame */

/**
 * What an upload was taken for, and the other pages that it can be sent to.
 * @typedef {object} Redirect
 * @property {"redirect"} type
 * @property {string} id
 * @property {string} page The one that it has gone to.
 * @property {string} text
 * @property {string} offer
 * @property {{id: string, label: string, tip: string}[]} choices
 */

/**
 * @typedef {Work | Status | ReplyFrame | Redirect
 *   | {type: "outline", whole: boolean, changes: Record<string, unknown>}
 *   | {type: "refusal", id: string, text: string}
 *   | {type: "own data", id: string, page: string, names: string}
 *   | {type: "call"}
 *   | {type: "stale", page: string}
 *   | {type: "navigate", id: string, page: string}
 *   | {type: "alert", id: string, text: string}
 *   | {type: "download", id: string, name: string, url: string}
 * } Message
 */

export {};
