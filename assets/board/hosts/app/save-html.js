// "Save as HTML": the server computes the view's frames as a job, and asks before it puts a visitor's data in.

/** @import {ToolMaker} from "../../types.js" */
/** @import {Connection} from "./connection.js" */
/** @import {Tray} from "./tray.js" */

const QUESTION = "alert own data";

/**
 * @param {Connection} connection
 * @param {string} page
 * @returns {ToolMaker}
 */
export function saveHtml(connection, page) {
  return (board) => ({
    name: "html",
    label: "Save as HTML",
    tip: "One file that shows this view with no server. Its sliders still work.",
    press() {
      if (connection.online) board.onceAnswered(() => connection.command("html", page));
      else board.toast.show("The server is out of reach. Try again once it is back.");
    },
  });
}

/**
 * @param {Connection} connection
 * @param {Tray} tray
 * @param {{page: string, names: string}} question
 */
export function askAboutData(connection, tray, { page, names }) {
  /** @param {string} answer */
  const answering = (answer) => () => {
    tray.hide(QUESTION);
    connection.command("html", `${page} ${answer}`);
  };
  tray.show(QUESTION, {
    title: `This view shows your data: ${names}. If that goes in, whoever has the file sees its values, names and pictures.`,
    tone: "warn",
    choices: [
      { label: "Include my data", tip: "Save the view as it is.", act: answering("with") },
      { label: "Save the example", tip: "Save this page with its built-in data.", act: answering("without") },
    ],
    action: { label: "Cancel", act: () => tray.hide(QUESTION) },
  });
  /** @type {HTMLElement | null} */ (tray.node.querySelector(".ks-task button"))?.focus();
}
