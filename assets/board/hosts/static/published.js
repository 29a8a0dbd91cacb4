// Controls and links as a published page shows them: what has no frames says that it needs the full app.

/** @import {Control, Panel} from "../../types.js" */
/** @import {Page, Place, Track} from "./types.js" */

/** The address of the dialog that says what the full app is, and how to get it. */
export const FULL_APP = "#full-app";

/**
 * @param {Control[]} controls
 * @param {(key: string) => Track | null} trackOf
 * @param {Place["ways"]} ways
 * @param {Page} page
 * @returns {unknown[]} Controls in the wire's form.
 */
export function asPublished(controls, trackOf, ways, page) {
  const leaving = new Set(Object.keys(ways).map((way) => way.split("=")[0]));
  const shown = controls.flatMap((control) => {
    if (control.type === "remark") return { ...control, href: control.href && addressOf(control.href, page) };
    if (leaving.has(control.key)) return control;
    const values = trackOf(control.key)?.map(([value]) => value);
    return values ? limitedTo(values, control) : { ...control, locked: true };
  });
  const label = "Greyed controls need the full app.";
  const remark = { type: "remark", key: FULL_APP, group: null, label, href: FULL_APP };
  return shown.some((control) => "locked" in control) ? [remark, ...shown] : shown;
}

/**
 * @param {string[]} values
 * @param {Control} control
 * @returns {object | object[]}
 */
function limitedTo(values, control) {
  if (control.type === "slider") return { ...control, stops: values.map(($number) => ({ $number })) };
  if ("options" in control) return { ...control, options: control.options.filter(([value]) => values.includes(value)) };
  if (control.type !== "text") return control;
  const options = values.map((value) => [value, value, ""]);
  const list = { ...control, type: "menu", label: "Those that this page holds", options, help: "", error: "" };
  return [control, list];
}

/**
 * @param {Panel} panel
 * @param {Page} page
 * @returns {Panel}
 */
export function withAddresses(panel, page) {
  if (panel.type !== "cards") return panel;
  const items = panel.items.map((card) => {
    const href = card.href && addressOf(card.href, page);
    if (!href.startsWith(FULL_APP)) return { ...card, href };
    return { ...card, href, text: [card.text, { text: " In the full app.", style: "em" }].flat() };
  });
  return { ...panel, items };
}

/**
 * Where a link to a page of the app leads from here.
 * @param {string} href
 * @param {Page} page
 */
export function addressOf(href, { app, menu, pages }) {
  if (typeof href !== "string") return FULL_APP; // so long that it is a blob
  if (menu.some(([file]) => file === href)) return href;
  const [name, query] = href.split("?");
  const published = Object.hasOwn(pages, name) && (!query || name === "lessons");
  if (published) return query ? `${pages[name]}?${query}` : pages[name];
  return app ? app + href : `${FULL_APP}/${href}`;
}
