// The column of controls. Each builder returns `{node, update(spec, settled)}`; a control is not `settled`
// while the visitor's last change to it is unanswered, and then it keeps what the visitor set.

import { Widgets, el, place, rich, same } from "./dom.js";
import { slider } from "./slider.js";

const BUILDERS = { slider, menu, buttons, tabs: buttons, toggle, text, button, remark };

export class Controls {
  node = el(".ks-controls");
  tabs = el(".ks-tabbar");
  widgets = new Widgets();
  boxes = new Widgets();

  constructor(board) {
    this.board = board;
  }

  show(specs) {
    const keyOf = (spec) => `${spec.type} ${spec.key} ${spec.whole ?? ""} ${spec.lines > 1}`;
    const widgets = this.widgets.reconcile(specs, keyOf, (spec) => frame(spec, this.board));
    const tabs = [];
    const runs = []; // neighbours that share a group
    specs.forEach((spec, i) => {
      const { node } = widgets[i];
      if (spec.type === "tabs") return tabs.push(node);
      if (!runs.length || runs.at(-1).group?.title !== spec.group?.title) {
        const twins = runs.filter((run) => run.group?.title === spec.group?.title).length;
        runs.push({ group: spec.group, key: `${spec.group?.title} ${spec.group?.color} ${twins}`, nodes: [] });
      }
      runs.at(-1).nodes.push(node);
    });
    const boxes = this.boxes.reconcile(runs, (run) => run.key, section);
    boxes.forEach((box, i) => {
      place(box.body, runs[i].nodes);
      // The visitor's folding holds until the view changes its mind.
      const folded = runs[i].group?.folded;
      if (folded !== box.folded) box.node.open = !(box.folded = folded);
    });
    place(this.node, boxes.map((box) => box.node));
    place(this.tabs, tabs);
    specs.forEach((spec, i) => widgets[i].update(spec, !this.board.awaits(spec.key)));
  }
}

function section({ group }) {
  const body = el(".ks-run");
  if (!group) return { node: body, body };
  const title = rich([group.color ? { text: "● ", style: "plain", color: group.color } : "", group.title]);
  return { node: el("details.ks-group", {}, el("summary", {}, title), body), body };
}

/** A control with its sentence of help and its error. */
function frame(first, board) {
  const inner = BUILDERS[first.type](first, board);
  const help = el(".ks-help");
  const error = el(".ks-error", { role: "alert" });
  const node = el(`.ks-control.ks-is-${first.type}`, { "data-key": first.key }, inner.node, error, help);
  return {
    node,
    update(spec, settled) {
      inner.update(spec, settled);
      for (const [line, words] of [[help, spec.help], [error, spec.error]]) {
        if (line.textContent !== (words ?? "")) line.textContent = words ?? "";
      }
    },
  };
}

function menu({ key }, board) {
  let options;
  const name = el("span.ks-name");
  const select = el("select", { onchange: () => board.edit(key, select.value) });
  return {
    node: el("label", {}, name, select),
    update(spec, settled) {
      name.textContent = select.ariaLabel = spec.label;
      if (!same(options, spec.options)) {
        options = spec.options;
        select.replaceChildren();
        let parent = select;
        for (const [value, label, heading] of options) {
          if (heading && parent.label !== heading) parent = select.appendChild(el("optgroup", { label: heading }));
          (heading ? parent : select).append(el("option", { value }, label));
        }
      }
      if (settled && select.value !== spec.value) select.value = spec.value;
    },
  };
}

function buttons({ key, type }, board) {
  let options;
  const name = el("span.ks-name");
  const row = el(type === "tabs" ? ".ks-tabs" : ".ks-segments", { role: "group" });
  const mark = (value) => [...row.children].forEach((node) => node.setAttribute("aria-pressed", node.value === value));
  const pick = (value) => {
    mark(value);
    board.edit(key, value);
  };
  return {
    node: el("div", {}, type !== "tabs" && name, row),
    update(spec, settled) {
      name.textContent = row.ariaLabel = spec.label;
      if (!same(options, spec.options)) {
        options = spec.options;
        row.replaceChildren(...options.map(([value, label]) => el("button", { value, onclick: () => pick(value) }, label)));
      }
      if (settled) mark(spec.value);
    },
  };
}

function toggle({ key }, board) {
  const name = el("span");
  const box = el("input", { type: "checkbox", onchange: () => board.edit(key, box.checked ? 1 : 0) });
  return {
    node: el("label.ks-toggle", {}, box, name),
    update(spec, settled) {
      name.textContent = spec.label;
      if (settled) box.checked = spec.value;
    },
  };
}

function text({ key, lines, code, live, rows }, board) {
  let typing = false;
  let good;
  let refusal = "";
  const name = el("span.ks-name");
  const box = el(`${lines > 1 ? "textarea" : "input"}${code ? ".ks-code" : ""}`, { spellcheck: false, dir: "auto" });
  const send = () => {
    if (!typing) return;
    [typing, refusal] = [false, ""];
    board.edit(key, box.value);
  };
  box.onblur = send;
  box.oninput = () => {
    typing = true;
    if (live) send();
  };
  box.onkeydown = (event) => {
    // An expression is one line however it wraps, so there Enter sends; in a matrix or in prose it breaks the line.
    const sends = !(lines > 1) || (code && !rows && !event.shiftKey) || event.ctrlKey || event.metaKey;
    if (event.key !== "Enter" || event.isComposing || !sends) return;
    event.preventDefault();
    send();
  };
  const apply = lines > 1 && !live && el("button.ks-apply", { onclick: send }, "Apply");
  return {
    node: el("div", {}, el(".ks-row", {}, name, apply), box),
    update(spec, settled) {
      name.textContent = box.ariaLabel = spec.label;
      if (lines > 1) box.rows = spec.lines;
      if (!settled || typing) return;
      // Refused text stays, with its reason, until it is edited or the setting behind it changes.
      if (spec.error) refusal = spec.error;
      else if (refusal && spec.value === good) spec.error = refusal;
      else [good, refusal] = [spec.value, ""];
      if (!refusal && box.value !== spec.value) box.value = spec.value;
      box.ariaInvalid = Boolean(refusal);
    },
  };
}

function button({ key }, board) {
  const node = el("button.ks-button", { onclick: () => board.event({ target: key, type: "press" }) });
  return {
    node,
    update(spec) {
      if (node.textContent !== spec.label) node.textContent = spec.label;
      Object.assign(node, { disabled: Boolean(spec.disabled), title: spec.tip ?? "" });
      node.classList.toggle("ks-primary", Boolean(spec.primary));
    },
  };
}

function remark() {
  let shown;
  const node = el("p.ks-remark");
  return {
    node,
    update({ label }) {
      if (!same(shown, label)) node.replaceChildren(...rich((shown = label)));
    },
  };
}
