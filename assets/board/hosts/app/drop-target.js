// A button that chooses files, and takes files or folders that are dropped on it.

/** @import {Uploader} from "./types.js" */
/** @import {NamedFile} from "./uploads.js" */

import { el } from "../../dom.js";

/**
 * @param {Uploader} uploader
 * @param {(files: NamedFile[]) => void} take
 */
export function dropTarget({ key, label, types, accept }, take) {
  const input = el("input", {
    type: "file",
    multiple: accept !== "one",
    webkitdirectory: accept === "folder",
    accept: (types ?? []).map((type) => `.${type}`).join(","),
  });
  input.addEventListener("change", () => {
    take([...(input.files ?? [])].map((file) => ({ name: file.webkitRelativePath || file.name, file })));
    input.value = ""; // so that the same file can be chosen again
  });
  const node = el("label.ks-upload", { "data-upload": key }, label, input);
  for (const type of ["dragover", "dragleave", "drop"]) {
    node.addEventListener(type, () => node.classList.toggle("ks-over", type === "dragover"));
  }
  acceptDrops(node, take);
  return node;
}

/**
 * @param {HTMLElement} node
 * @param {(files: NamedFile[]) => void} take
 */
export function acceptDrops(node, take) {
  node.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  node.addEventListener("drop", async (event) => {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const found = [...event.dataTransfer.items].map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      if (entry?.isDirectory) return filesIn(entry);
      return file ? [{ name: file.name, file }] : [];
    });
    take((await Promise.all(found)).flat());
  });
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<NamedFile[]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((got, failed) => /** @type {FileSystemFileEntry} */ (entry).file(got, failed));
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  while (true) {
    /** @type {FileSystemEntry[]} A hundred or so at a time. */
    const entries = await new Promise((got, failed) => reader.readEntries(got, failed));
    if (!entries.length) return files;
    for (const each of entries) files.push(...(await filesIn(each)));
  }
}
