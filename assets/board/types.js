// What crosses the board's boundaries: the host interface, and the messages of kernelscope/board/.
// An optional field may be missing, or hold its empty value: "", false, null or [].

/**
 * What a board needs from the page that shows it.
 * @typedef {object} Host
 * @property {(request: BoardRequest) => void} send Carry a request to the board's `Visit`. Give the reply to
 *   `receive` later, not from inside this call.
 * @property {(query: string) => string} [linkTo] The address of this view, given its settings as a query
 *   string. Without it there is no "Copy link".
 * @property {(url: string) => void} [showLink] Put the view's present address in the address bar.
 * @property {(href: string) => void} [navigate] Open another page of the app. Without it a card is a plain link.
 * @property {ToolMaker[]} [tools] Entries of its own for the Share menu.
 * @property {string[]} [without] What it cannot do: the names of tools, and "csv" for a figure's numbers.
 */

/**
 * A button under the controls, or an entry of the Share menu.
 * @typedef {object} Tool
 * @property {string} name By which a host leaves it out.
 * @property {string} label
 * @property {string} tip
 * @property {() => void} press
 * @property {(reply: Reply) => boolean} [offered] Whether this view has it. By default every view does.
 * @property {(reply: Reply, request: BoardRequest | null) => void} [receive] Hears each reply, with its request.
 * @property {() => void} [forget] The visitor has acted, so anything kept from a reply is stale.
 */

/** @typedef {(board: import("./board.js").Board) => Tool} ToolMaker */

/**
 * What a host can do with the board that it has mounted.
 * @typedef {object} MountedBoard
 * @property {(reply: Uint8Array) => void} receive Show a packed reply, whether or not it was asked for.
 * @property {(link?: Record<string, string>) => void} refresh Have it ask how things stand, or open a link.
 * @property {(reason: string) => void} refuse Say that the last request will get no reply, and why.
 * @property {() => void} flush Have it send all that it still holds back, as before `dispose`.
 * @property {(name: ThemeName) => void} setTheme A board starts light.
 * @property {() => void} dispose Remove the board, with its listeners and timers. It sends nothing more.
 */

/** @typedef {"light" | "dark"} ThemeName */

/**
 * What the visitor has done.
 * @typedef {object} Actions
 * @property {Record<string, string>} [edits] The new text of each control that changed, by key.
 * @property {BoardEvent[]} [events]
 * @property {boolean} [reset]
 * @property {string} [sweep] The key of a slider whose frames are wanted. The answer is a `BatchReply`.
 * @property {number[]} [values] Where they are wanted, the most urgent first.
 * @property {number} [seconds] How long to spend on them.
 * @property {boolean} [python] Whether the view's Python code is wanted.
 * @property {Record<string, string>} [link] Settings to open.
 * @property {string} [data] The data set that was on show. What was aimed at it is not done to another.
 */

/** @typedef {Actions & {id: string, held: string[]}} BoardRequest `held` names the blobs not to send again. */

/**
 * @typedef {object} BoardEvent
 * @property {string} target A button's key or a panel's id.
 * @property {"press" | "click" | "move" | "remove" | "csv"} type
 * @property {number} [x]
 * @property {number} [y]
 * @property {number} [trace]
 * @property {number} [index]
 * @property {unknown} [key]
 */

/**
 * @typedef {object} Reply
 * @property {string | null} answers The id of the request.
 * @property {Record<string, string>} link The settings that differ from their defaults.
 * @property {string} data The data set on show.
 * @property {number} revision It changes when the settings are replaced as a whole.
 * @property {boolean} waiting Whether the panels are old ones, as the view waits for a job.
 * @property {boolean} working Whether the page has a job.
 * @property {boolean} slide Whether the link has chosen the panels and controls, which then fill the window.
 * @property {boolean} unfolded Whether the view wants its controls in view on a phone.
 * @property {Control[]} controls
 * @property {Panel[]} panels
 * @property {Notice[]} notices
 * @property {{name: string, content: Bytes, url: string}[]} files Each has a content or an address.
 * @property {string | null} python The view's code if it was asked for, otherwise ""; null if it offers none.
 */

/**
 * @typedef {object} FrameBatch
 * @property {SweepFrame[]} frames
 * @property {number} tried How many of the values this answers. One that fails has no frame.
 * @property {boolean} slow Whether one took long, or has none as it would need a job.
 */

/** @typedef {{answers: string, batch: FrameBatch | null}} BatchReply */
/** @typedef {{value: number, panels: Panel[]}} SweepFrame */
/** @typedef {{text: string, tone: Tone}} Notice */
/** @typedef {"plain" | "good" | "warn" | "bad"} Tone */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {{text: string, style: string, color?: string, tip?: string}} Span */
/** @typedef {string | Span | (string | Span)[]} RichText */

// Controls

/** @typedef {SliderControl | ChoiceControl | ToggleControl | TextControl | ButtonControl | RemarkControl} Control */
/** @typedef {{key: string, group: Group | null, help?: string, error?: string, locked?: boolean}} ControlBase */
/** @typedef {{title: string, folded: boolean, color: string}} Group */

/**
 * @typedef {ControlBase & {
 *   type: "slider", label: string, value: number, low: number, high: number,
 *   symbol?: string, log?: boolean, whole?: boolean, infinite?: boolean, stops?: number[],
 * }} SliderControl With `infinite`, the far end of the track is ∞. With `stops`, in order, it takes no other value.
 */

/**
 * @typedef {ControlBase & {
 *   type: "menu" | "buttons" | "tabs", label: string, value: string,
 *   options: [value: string, label: string, heading: string][],
 * }} ChoiceControl
 */

/**
 * @typedef {ControlBase & {
 *   type: "text", label: string, value: string,
 *   lines?: number | null, code?: boolean, live?: boolean, rows?: boolean,
 * }} TextControl With `rows`, its lines are the rows of a matrix.
 */

/** @typedef {ControlBase & {type: "toggle", label: string, value: boolean}} ToggleControl */
/** @typedef {ControlBase & {type: "remark", label: RichText, href: string}} RemarkControl */

/**
 * @typedef {ControlBase & {
 *   type: "button", label: string, primary?: boolean, disabled?: boolean, tip?: string,
 * }} ButtonControl
 */

// Panels

/**
 * @typedef {FigurePanel | MatrixPanel | ProsePanel | CodePanel | TablePanel | GalleryPanel | CardsPanel | SheetPanel
 *   | StepPanel | WritingPanel | LivePanel} Panel
 */

/**
 * @typedef {{
 *   id: string, title: RichText, caption: RichText, facts: Fact[],
 *   size: [columns: number, rows: number], large?: boolean,
 * }} PanelBase
 */

/** @typedef {{name: string, label: string, value: string, tone: Tone, tip: string, folded?: boolean}} Fact */
/** @typedef {{content: Bytes, mime: string, caption: RichText, key: string, selected: boolean}} Media */
/** @typedef {{title: RichText, text: RichText, href: string, key: string, tone: Tone}} Card */
/** @typedef {[panel: string, row: number, column: number]} CellAddress */

/**
 * @typedef {PanelBase & {
 *   type: "figure", figure: Figure, click: boolean, drag: number | null, kernel?: string | null,
 * }} FigurePanel `kernel` is what a saved file says of the kernel.
 */

/** @typedef {PanelBase & {type: "prose", paragraphs: RichText[]}} ProsePanel */
/** @typedef {PanelBase & {type: "code", source: string}} CodePanel */
/** @typedef {PanelBase & {type: "gallery", items: Media[], columns: number}} GalleryPanel */
/** @typedef {PanelBase & {type: "cards", items: Card[], columns: number}} CardsPanel */

/** @typedef {{name: string, cells: string[], kind: ChoiceControl | null, role: ChoiceControl | null}} SheetColumn */

/**
 * @typedef {PanelBase & {
 *   type: "sheet", notes: {text: RichText, tone: Tone, menu: ChoiceControl | null}[],
 *   tables: {title: RichText, columns: SheetColumn[]}[], menus: ChoiceControl[], closes: boolean,
 * }} SheetPanel
 */

/**
 * @typedef {PanelBase & {
 *   type: "table", header: RichText[], rows: RichText[][], keys: string[], selected: string,
 * }} TablePanel
 */

/**
 * @typedef {PanelBase & {
 *   type: "matrix", cells: string[][], rows: string[], columns: string[], editable: boolean, click: boolean,
 *   lights: Record<string, CellAddress[]>, marked: [row: number, column: number][],
 * }} MatrixPanel `lights` is keyed by "row,column".
 */

// The panels of a lesson, from kernelscope/lessons/panels.py

/** @typedef {"prediction" | "goal" | "open"} StepKind */
/** @typedef {{values: Record<string, string>, controls: Record<string, string>, link: string, said: string}} Reached */

/**
 * @typedef {{
 *   lesson: string, title: string, kinds: StepKind[], step: number, question: string,
 *   guess: number, chosen: string, right: boolean,
 * }} StepRecord
 */

/** @typedef {PanelBase & {type: "step", paragraphs: RichText[], record: StepRecord}} StepPanel */
/** @typedef {PanelBase & {type: "writing", record: StepRecord}} WritingPanel */
/** @typedef {PanelBase & {type: "live", note: RichText, moved: boolean, reached: Reached | null}} LivePanel */

// Figures: the attributes of Plotly's public format that the board reads. The rest pass through.

/** @typedef {{data: Trace[], layout: Layout}} Figure */
/** @typedef {[number, number]} Interval */

/**
 * @typedef {{
 *   type?: string, x?: unknown, y?: unknown, z?: ArrayLike<number>[], zmin?: number, zmax?: number,
 *   marker?: {color?: unknown, cmin?: number, cmax?: number}, textfont?: object, meta?: {names?: string[]},
 *   [attribute: string]: unknown,
 * }} Trace
 */

/** @typedef {{range?: Interval, [attribute: string]: unknown}} Axis */
/** @typedef {{source: string, x: number, y: number, sizex: number, sizey: number, layer?: string}} LayoutImage */

/**
 * @typedef {{
 *   images?: LayoutImage[], legend?: {y?: number},
 *   [name: `${"x" | "y"}axis${string}`]: Axis | undefined, [attribute: string]: unknown,
 * }} Layout
 */

export {};
