// Loads the board's ES modules from their sources, with no build step and no request.
// It is not a module itself: kernelscope/hosts/bundle.py puts its text before a call of `load`.

/**
 * Add `styles` to the page, and import the module `entry`.
 * @param {Record<string, string>} sources The text of each module, by its path in this folder.
 * @param {string} entry
 * @param {string} styles
 * @returns {Promise<unknown>} What `entry` exports.
 */
// biome-ignore lint/correctness/noUnusedVariables: bundle.py writes the call
function load(sources, entry, styles) {
  /** @type {Map<string, string>} */
  const urls = new Map();

  /**
   * A module's blob URL. Its imports are pointed at other blobs, so they must not form a cycle.
   * @param {string} path
   * @returns {string}
   */
  function urlOf(path) {
    const known = urls.get(path);
    if (known) return known;
    const source = sources[path].replace(/^(import [^;]+ from )"(.+)";$/gm, (_, clause, relative) => {
      const imported = new URL(relative, `file:///${path}`).pathname.slice(1);
      return `${clause}"${urlOf(imported)}";`;
    });
    const url = URL.createObjectURL(new Blob([source, `\n//# sourceURL=${path}`], { type: "text/javascript" }));
    urls.set(path, url);
    return url;
  }

  const sheet = document.createElement("style");
  sheet.textContent = styles;
  document.body.append(sheet); // after any styles that the page adds to its head later
  return import(urlOf(entry));
}
