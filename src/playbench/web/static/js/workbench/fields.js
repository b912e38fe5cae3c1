// The editor's forms and tables, built from the description of a game's settings.

/** @import {Change, Control, Fault, Form, TableForm} from "../shared/types.js" */
import { make, toast } from "../shared/dom.js";
import { columnsNamedBy, rowsIn } from "./pasting.js";

/**
 * @typedef {Record<string, string>} Row
 * @typedef {Record<string, string | Row[]>} Values
 * @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Input
 */

const NARROWEST_TEXT = 8;
const WIDEST_TEXT = 32;
const NAMING = ["name", "type", "suit"];

/** @param {string} key */
function inWords(key) {
  const words = key.replaceAll("_", " ").replaceAll(".", ": ");
  return words[0].toUpperCase() + words.slice(1);
}

/** @param {Control} control */
function helpFor({ about, range }) {
  return [about, range && `From ${range}.`].filter(Boolean).join(" ");
}

/**
 * @param {Control} control
 * @param {string} value
 * @returns {Input}
 */
function inputFor(control, value) {
  if (control.control === "choice") {
    const options = control.choices.map((choice) => new Option(choice.replaceAll("_", " "), choice));
    return Object.assign(make("select", {}, ...options), { value: value || control.choices[0] });
  }
  if (control.control === "switch") return make("input", { type: "checkbox", checked: value === "true" });
  // An input would drop its line breaks.
  if (value.includes("\n")) return make("textarea", { value, className: control.control, spellcheck: false });
  // Not type=number, which would hide what was typed from the check that explains it.
  return make("input", { value, className: control.control, autocomplete: "off", spellcheck: false });
}

/**
 * @param {Control} column
 * @param {string} text From a spreadsheet.
 */
function asTyped({ control, default: usual }, text) {
  if (control === "switch") return String(/^(true|yes|y|x|1)$/i.test(text));
  if (control === "choice") return text.toLowerCase().replaceAll(" ", "_");
  return text || (control === "number" ? usual : "");
}

/** @param {Input} input */
function textOf(input) {
  return input instanceof HTMLInputElement && input.type === "checkbox" ? String(input.checked) : input.value.trim();
}

/**
 * @param {Fault} fault
 * @param {Omit<Fault, "message">} place
 */
function isAt(fault, { key, row, column }) {
  return fault.key === key && fault.row === row && fault.column === column;
}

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

export class Fields {
  /** @type {Map<string, Input>} */
  #singles = new Map();
  /** @type {Map<string, {table: TableForm, body: HTMLTableSectionElement}>} */
  #tables = new Map();
  #place;

  /**
   * @param {HTMLElement} place It gets an `input` event after every change.
   * @param {Form} form
   * @param {Values} values
   */
  constructor(place, { singles, tables }, values) {
    this.#place = place;
    const groupOf = (/** @type {Control} */ { key }) => key.split(".").slice(0, -1).join(".") || "general";
    const groups = [...new Set(singles.map(groupOf))].map((group) => {
      const own = singles.filter((control) => groupOf(control) === group);
      const rows = own.map((control) => this.#single(control, String(values[control.key])));
      return make("section", { className: "card" }, make("h2", {}, inWords(group)), ...rows);
    });
    const sheets = tables.map((table) => this.#table(table, /** @type {Row[]} */ (values[table.key])));
    place.replaceChildren(...sheets, ...groups);
  }

  /**
   * @param {Control} control
   * @param {string} value
   */
  #single(control, value) {
    const input = Object.assign(inputFor(control, value), { ariaLabel: control.key });
    this.#singles.set(control.key, input);
    const name = make("b", {}, inWords(control.key.split(".").at(-1) ?? ""));
    return make("label", { className: "setting" }, make("span", {}, name, make("small", {}, helpFor(control))), input);
  }

  /**
   * @param {TableForm} table
   * @param {Row[]} rows
   */
  #table(table, rows) {
    const widths = table.columns.map(({ key }) =>
      Math.min(WIDEST_TEXT, Math.max(NARROWEST_TEXT, ...rows.map((row) => row[key]?.length ?? 0))),
    );
    const body = make("tbody", { onkeydown: moveInColumn }, ...rows.map((row) => this.#row(table, row, widths)));
    this.#tables.set(table.key, { table, body });
    body.onpaste = (event) => this.#paste(event, table, body, widths);
    const heads = table.columns.map((column) => make("th", { title: helpFor(column) }, inWords(column.key)));
    const help = table.columns.map((column) =>
      make("li", {}, make("b", {}, `${inWords(column.key)}: `), helpFor(column)),
    );
    const add = () => {
      body
        .appendChild(this.#row(table, {}, widths))
        .querySelector("input")
        ?.focus();
      this.#changed();
    };
    return make(
      "section",
      { className: "card" },
      make("h2", {}, inWords(table.key)),
      make("details", {}, make("summary", {}, `${table.about} What the columns mean…`), make("ul", {}, ...help)),
      make("div", { className: "scrolls" }, make("table", {}, make("thead", {}, make("tr", {}, ...heads)), body)),
      make("button", { className: "link", onclick: add, ariaLabel: `Add a row to ${table.key}` }, "Add a row"),
    );
  }

  /**
   * @param {TableForm} table
   * @param {Row} values
   * @param {number[]} widths In letters.
   */
  #row(table, values, widths) {
    const cells = table.columns.map((column, at) => {
      const input = inputFor(column, values[column.key] ?? column.default);
      input.style.setProperty("--letters", String(widths[at]));
      return make("td", {}, Object.assign(input, { ariaLabel: `${table.key}.${values.name ?? "new"}.${column.key}` }));
    });
    const remove = () => {
      row.remove();
      this.#changed();
    };
    const button = make(
      "button",
      { className: "link", onclick: remove, ariaLabel: `Remove ${values.name ?? "row"}` },
      "×",
    );
    const row = make("tr", {}, ...cells, make("td", {}, button));
    const name = row.querySelector("input");
    let known = values.name ?? "";
    name?.addEventListener("change", () => {
      if (!name.value.trim()) return;
      if (known) this.#rename(known, name.value.trim());
      known = name.value.trim();
    });
    return row;
  }

  /**
   * In all other text that names it, unless something else still has that name.
   * @param {string} from
   * @param {string} to
   */
  #rename(from, to) {
    const cells = [...this.#cells()].filter(({ input }) => input.matches(".text"));
    const names = cells.filter(({ column }) => NAMING.includes(column)).map(({ input }) => textOf(input).toLowerCase());
    if (names.includes(from.toLowerCase())) return;
    const escaped = (/** @type {string} */ words) => words.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
    // A longer name that holds this one is matched first, and left alone.
    const options = [...names.filter((one) => one.includes(from.toLowerCase())), from].map(escaped);
    const pattern = new RegExp(`(?<![\\p{L}\\d])(${options.join("|")})s?(?![\\p{L}\\d])`, "giu");
    for (const { input } of cells.filter(({ column }) => !NAMING.includes(column))) {
      input.value = input.value.replace(pattern, (all, one) => (one.toLowerCase() === from.toLowerCase() ? to : all));
    }
    this.#changed();
  }

  /**
   * Cells go right and down from the one in hand, or under the columns that their header names.
   * @param {ClipboardEvent} event
   * @param {TableForm} table
   * @param {HTMLTableSectionElement} body
   * @param {number[]} widths
   */
  #paste(event, table, body, widths) {
    const rows = rowsIn(event.clipboardData?.getData("text/plain") ?? "");
    const cell = event.target instanceof Element ? event.target.closest("td") : null;
    if (!cell || rows.flat().length < 2) return;
    event.preventDefault();
    const keys = table.columns.map(({ key }) => key);
    const header = columnsNamedBy(rows[0], keys);
    const placeOf = (/** @type {number} */ at) => (header ? header[at] : cell.cellIndex + at);
    const lost = rows[0].filter((_, at) => !keys[placeOf(at)] && rows.some((row) => row[at]));
    const lines = [...body.rows].filter((line) => !line.hidden);
    const first = lines.findIndex((line) => line.contains(cell));
    for (const [down, row] of rows.slice(header ? 1 : 0).entries()) {
      const line = lines[first + down] ?? body.appendChild(this.#row(table, {}, widths));
      const inputs = /** @type {Input[]} */ ([...line.querySelectorAll("input, select, textarea")]);
      const values = Object.fromEntries(keys.map((key, at) => [key, textOf(inputs[at])]));
      for (const [at, text] of row.entries()) {
        const column = table.columns[placeOf(at)];
        if (column) values[column.key] = asTyped(column, text);
      }
      line.replaceWith(this.#row(table, values, widths));
    }
    if (lost.length) toast(`This table has no column for ${lost.join(", ")}, so that was left out.`);
    body.rows[first]?.querySelector("input")?.focus();
    this.#changed();
  }

  /** @returns {[table: string, row: number] | undefined} */
  rowInHand() {
    const cell = [...this.#cells()].find(({ input }) => input === document.activeElement);
    return cell && [cell.key, cell.row];
  }

  #changed() {
    this.#place.dispatchEvent(new Event("input"));
  }

  /** @returns {Generator<{key: string, row: number, column: string, name: string, input: Input}>} */
  *#cells() {
    for (const [key, { table, body }] of this.#tables) {
      for (const [row, line] of [...body.rows].entries()) {
        const inputs = /** @type {Input[]} */ ([...line.querySelectorAll("input, select, textarea")]);
        for (const [at, input] of inputs.entries())
          yield { key, row, column: table.columns[at].key, name: textOf(inputs[0]), input };
      }
    }
  }

  values() {
    /** @type {Record<string, Row[]>} */
    const tables = Object.fromEntries([...this.#tables.keys()].map((key) => [key, []]));
    for (const { key, row, column, input } of this.#cells()) {
      tables[key][row] ??= {};
      tables[key][row][column] = textOf(input);
    }
    return { ...Object.fromEntries([...this.#singles].map(([key, input]) => [key, textOf(input)])), ...tables };
  }

  #places() {
    const single = { row: undefined, column: undefined, rowPath: "" };
    return [
      ...[...this.#singles].map(([key, input]) => ({ ...single, key, path: key, input })),
      ...[...this.#cells()].map((cell) => {
        const rowPath = `${cell.key}.${cell.name}`;
        return { ...cell, rowPath, path: `${rowPath}.${cell.column}` };
      }),
    ];
  }

  /** @param {Fault} fault */
  goTo(fault) {
    const input = this.#places().find((place) => isAt(fault, place))?.input;
    input?.focus();
    input?.scrollIntoView({ block: "center", inline: "center" });
  }

  /**
   * @param {Fault[]} faults
   * @param {Change[]} unsaved
   * @param {Change[]} fromParent
   */
  mark(faults, unsaved, fromParent) {
    const [edited, changed] = [unsaved, fromParent].map((changes) => new Map(changes.map(([key, was]) => [key, was])));
    for (const place of this.#places()) {
      const { path, rowPath, input } = place;
      const fault = faults.find((one) => isAt(one, place));
      const was = edited.get(path) ?? changed.get(path);
      input.ariaInvalid = fault ? "true" : null;
      input.title = fault?.message ?? (was === undefined ? "" : `Was ${was || "blank"}`);
      input.classList.toggle("unsaved", edited.has(path) || edited.has(rowPath));
      input.classList.toggle("changed", changed.has(path) || changed.has(rowPath));
    }
  }

  /** @param {string} typed */
  showOnly(typed) {
    const has = (/** @type {string | null | undefined} */ words) =>
      (words ?? "").toLowerCase().includes(typed.trim().toLowerCase().replaceAll("_", " "));
    for (const section of this.#place.querySelectorAll("section")) {
      const isWhole = has(section.querySelector("h2")?.textContent) || has(section.querySelector("thead")?.textContent);
      const lines = [...section.querySelectorAll(".setting, tbody tr")];
      for (const line of lines) {
        const words = line.matches("tr")
          ? [...line.querySelectorAll("input")].map((input) => (input.matches(".text") ? input.value : "")).join(" ")
          : line.textContent;
        line.toggleAttribute("hidden", !(isWhole || has(words)));
      }
      section.hidden = !isWhole && lines.every((line) => line.hasAttribute("hidden"));
    }
  }
}
