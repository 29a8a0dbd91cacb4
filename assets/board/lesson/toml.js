// Writes the little of TOML that a lesson's step and an answer sheet need. Any text stays inside its string.

/** @typedef {string | number | boolean | string[] | Record<string, string>} Value */

/**
 * A line `key = value` for each value that is given.
 * @param {Record<string, Value | undefined>} values
 */
export function tomlLines(values) {
  return Object.entries(values).flatMap(([key, value]) => (value === undefined ? [] : `${key} = ${written(value)}`));
}

/** @param {Value} value */
function written(value) {
  if (typeof value === "string") {
    // Indented, so that no line of a text can pass for a line of the file.
    return value.includes("\n") ? `"""\n${value.split("\n").map(indented).join("\n")}"""` : quoted(value);
  }
  if (Array.isArray(value)) return `[${value.map(quoted).join(", ")}]`;
  if (typeof value !== "object") return String(value);
  const pairs = Object.entries(value).map(
    ([key, text]) => `${/^\w+$/.test(key) ? key : quoted(key)} = ${quoted(text)}`,
  );
  return `{ ${pairs.join(", ")} }`;
}

/** @param {string} line */
function indented(line) {
  return line && `    ${quoted(line).slice(1, -1)}`;
}

/** @param {string} text */
function quoted(text) {
  return JSON.stringify(text.replace(/\p{Surrogate}/gu, "\ufffd")).replaceAll("\x7f", "\\u007f");
}
