// Loads the board's ES modules from their sources, with no build step and no request. Runs once a tab.

function load(sources, styles) {
  const urls = {};
  const url = (name) =>
    (urls[name] ??= URL.createObjectURL(
      new Blob(
        [sources[name].replace(/from "\.\/([\w.]+)"/g, (_, other) => `from "${url(other)}"`), `\n//# sourceURL=${name}`],
        { type: "text/javascript" },
      ),
    ));
  document.head.append(Object.assign(document.createElement("style"), { textContent: styles }));
  import(url("board.js")).then((module) => {
    window.kernelscope = module;
    window.dispatchEvent(new Event("kernelscope"));
  });
}

export default () => {};
