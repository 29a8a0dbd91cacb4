// The Streamlit component itself, which Streamlit calls for each part of a page. It travels apart from the other
// modules, so it waits for them to load, and hands over to streamlit.js.

/** @import {Component, render} from "./streamlit.js" */

/** @param {Omit<Component, "data"> & {data: Uint8Array}} component */
export default async function (component) {
  if (!("kernelscope" in window)) {
    await new Promise((loaded) => addEventListener("kernelscope", loaded, { once: true }));
  }
  /** @type {{render: typeof render}} */
  const streamlitHost = Reflect.get(window, "kernelscope");
  return streamlitHost.render({ ...component, data: JSON.parse(new TextDecoder().decode(component.data)) });
}
