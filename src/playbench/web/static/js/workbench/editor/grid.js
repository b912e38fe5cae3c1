// One table in the editor, which behaves like a small spreadsheet.

/** @import {TableForm} from "../../shared/types.js" */
/** @import {Input, Row} from "./inputs.js" */
import { handler, make, toast } from "../../shared/dom.js";
import { chooseFiles, keepPicture, rowsFromOwnSheet } from "./files.js";
import { asTyped, helpFor, inputFor, inWords, textOf } from "./inputs.js";
import { columnsNamedBy, rowsIn } from "./pasting.js";

const NARROWEST_TEXT = 8;
const WIDEST_TEXT = 32;

/**
 * Up, down and Enter move along a column, as in a spreadsheet.
 * @param {KeyboardEvent} event
 */
function moveInColumn(event) {
  const step = { ArrowUp: -1, ArrowDown: 1, Enter: event.shiftKey ? -1 : 1 }[event.key];
  const cell = event.target instanceof HTMLInputElement && !event.isComposing ? event.target.closest("td") : null;
  if (!step || !cell) return;
  event.preventDefault();
  const rows = [...(cell.closest("tbody")?.rows ?? [])].filter((row) => !row.hidden);
  const next = rows[rows.findIndex((row) => row.contains(cell)) + step]?.cells[cell.cellIndex].querySelector("input");
  next?.focus();
  next?.select();
}

/** @param {string} name */
function plainName(name) {
  return name.toLowerCase().replace(/[\s_-]+/g, "");
}

/** @param {HTMLTableRowElement} line */
function inputsIn(line) {
  return /** @type {Input[]} */ ([...line.querySelectorAll("input, select, textarea")]);
}

export class Grid {
  #body = make("tbody", { onkeydown: moveInColumn });
  #table;
  #keys;
  #widths;

  /**
   * @param {TableForm} table
   * @param {Row[]} rows
   */
  constructor(table, rows) {
    this.#table = table;
    this.#keys = table.columns.map(({ key }) => key);
    this.#widths = this.#keys.map((key) =>
      Math.min(WIDEST_TEXT, Math.max(NARROWEST_TEXT, ...rows.map((row) => row[key]?.length ?? 0))),
    );
    this.#body.append(...rows.map((row) => this.#line(row)));
    this.#body.onpaste = (event) => this.#paste(event);
    const heads = table.columns.map((column) => make("th", { title: helpFor(column) }, inWords(column.key)));
    const help = table.columns.map((column) =>
      make("li", {}, make("b", {}, `${inWords(column.key)}: `), helpFor(column)),
    );
    const pictures = table.columns.find(({ control }) => control === "picture")?.key;
    /** @type {[string, string, () => Promise<unknown>][]} */
    const tools = [
      ["Add a row", "to", async () => this.#add()],
      ["Upload your own sheet", "for", () => this.#upload()],
    ];
    if (pictures) tools.push(["Add pictures", "to", () => this.#addPictures(pictures)]);
    const buttons = tools.map(([words, link, action]) =>
      make("button", { onclick: handler(action), ariaLabel: `${words} ${link} ${table.key}` }, words),
    );
    /** It gets an `input` event after every change. */
    this.element = make(
      "section",
      { className: "card" },
      make("h2", {}, inWords(table.key)),
      make("details", {}, make("summary", {}, `${table.about} What the columns mean…`), make("ul", {}, ...help)),
      make("div", { className: "scrolls" }, make("table", {}, make("thead", {}, make("tr", {}, ...heads)), this.#body)),
      make("p", { className: "actions" }, ...buttons, make("small", {}, "Or paste cells from a spreadsheet.")),
    );
  }

  #changed() {
    this.element.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** @param {Row} values */
  #line(values) {
    const cells = this.#table.columns.map((column, at) => {
      const input = inputFor(column, values[column.key] ?? column.default);
      input.dataset.known = input.value;
      input.style.setProperty("--letters", String(this.#widths[at]));
      const choose = handler(async () => {
        const [file] = await chooseFiles("image/*");
        if (!file) return;
        input.value = await keepPicture(file);
        input.focus();
        this.#changed();
      });
      const button = make("button", { className: "link", onclick: choose }, "Choose");
      return make("td", {}, input, ...(column.control === "picture" ? [button] : []));
    });
    const remove = () => {
      line.remove();
      this.#changed();
    };
    const remover = make("button", { className: "link", onclick: remove, title: "Remove this row" }, "×");
    const line = make("tr", {}, ...cells, make("td", {}, remover));
    const label = () => {
      const inputs = inputsIn(line);
      const name = textOf(inputs[0]);
      for (const [at, input] of inputs.entries())
        input.ariaLabel = `${this.#table.key}.${name || "new"}.${this.#keys[at]}`;
      for (const button of line.querySelectorAll("button"))
        button.ariaLabel = `Choose a picture for ${name || "the row"}`;
      remover.ariaLabel = `Remove ${name || "row"}`;
    };
    line.onchange = label;
    label();
    return line;
  }

  /** @param {HTMLTableRowElement} line */
  #valuesOf(line) {
    return Object.fromEntries(inputsIn(line).map((input, at) => [this.#keys[at], textOf(input)]));
  }

  /**
   * @param {HTMLTableRowElement | undefined} line With none, it is added.
   * @param {Row} cells As a spreadsheet has them.
   */
  #fill(line, cells) {
    const columns = this.#table.columns.filter(({ key }) => key in cells);
    const typed = Object.fromEntries(columns.map((column) => [column.key, asTyped(column, cells[column.key])]));
    const filled = this.#line({ ...(line && this.#valuesOf(line)), ...typed });
    if (line) line.replaceWith(filled);
    else this.#body.append(filled);
    return filled;
  }

  /** @param {HTMLTableRowElement[]} lines */
  #show([first]) {
    first?.querySelector("input")?.focus();
    this.#changed();
  }

  #add() {
    this.#show([this.#fill(undefined, {})]);
  }

  #linesByName() {
    return new Map([...this.#body.rows].map((line) => [plainName(this.#valuesOf(line).name), line]));
  }

  /**
   * Each changes the row of its name, or an empty one, or else is added.
   * @param {Row[]} rows
   */
  #merge(rows) {
    const lines = this.#linesByName();
    const take = (/** @type {string} */ name) => {
      const line = lines.get(name);
      lines.delete(name);
      return line;
    };
    this.#show(rows.map((row) => this.#fill(take(plainName(row.name)) ?? take(""), row)));
  }

  async #upload() {
    const chosen = await rowsFromOwnSheet(this.#table);
    if (!chosen) return;
    if (chosen.replaces) this.#body.replaceChildren();
    this.#merge(chosen.rows);
  }

  /**
   * Each goes to the row that its file is named after.
   * @param {string} column
   */
  async #addPictures(column) {
    const strays = [];
    for (const file of await chooseFiles("image/*", true)) {
      const name = plainName(file.name.replace(/\.\w+$/, "").normalize());
      const named = [...this.#body.rows].filter((line) => {
        const row = this.#valuesOf(line);
        return plainName(row.name) === name || row[column].split(/[\\/]/).at(-1) === file.name;
      });
      const cell = named.length && (await keepPicture(file));
      if (cell) this.#show(named.map((line) => this.#fill(line, { [column]: cell })));
      else strays.push(file.name);
    }
    if (strays.length) toast(`No row is named like ${strays.join(", ")}. Press Choose in the row that it is for.`);
  }

  /**
   * Cells go right and down from the one in hand, or under the columns that their header names.
   * @param {ClipboardEvent} event
   */
  #paste(event) {
    const rows = rowsIn(event.clipboardData?.getData("text/plain") ?? "");
    const cell = event.target instanceof Element ? event.target.closest("td") : null;
    if (!cell || rows.flat().length < 2) return;
    event.preventDefault();
    const header = columnsNamedBy(rows[0], this.#keys);
    const keyOf = (/** @type {number} */ at) => this.#keys[header ? header[at] : cell.cellIndex + at];
    const lost = rows[0].filter((_, at) => !keyOf(at) && rows.some((row) => row[at]));
    const pasted = rows
      .slice(header ? 1 : 0)
      .map((row) => Object.fromEntries(row.map((text, at) => [keyOf(at), text])));
    const lines = [...this.#body.rows].filter((line) => !line.hidden);
    const first = lines.findIndex((line) => line.contains(cell));
    if (header && pasted.every((row) => row.name)) this.#merge(pasted);
    else this.#show(pasted.map((row, down) => this.#fill(lines[first + down], row)));
    if (lost.length) toast(`This table has no column for ${lost.join(", ")}, so that was left out.`);
  }

  rows() {
    return [...this.#body.rows].map((line) => this.#valuesOf(line));
  }

  cells() {
    return [...this.#body.rows].flatMap((line, row) =>
      inputsIn(line).map((input, at, inputs) => ({
        key: this.#table.key,
        row,
        column: this.#keys[at],
        name: textOf(inputs[0]),
        input,
      })),
    );
  }
}
