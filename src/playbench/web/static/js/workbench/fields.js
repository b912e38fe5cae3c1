// The editor's forms and tables, built from the description of a game's settings.

import { make } from "../dom.js";

/**
 * @typedef {{key: string, control: string, about: string, range: string | null, choices: string[], default: string}} Control
 * @typedef {{key: string, about: string, columns: Control[]}} Table
 * @typedef {Record<string, string>} Row
 * @typedef {Record<string, string | Row[]>} Values
 * @typedef {HTMLInputElement | HTMLSelectElement} Input
 */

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
  // Not type=number, which would hide what was typed from the check that explains it.
  return make("input", { value, className: control.control, autocomplete: "off", spellcheck: false });
}

/** @param {Input} input */
function textOf(input) {
  return input instanceof HTMLInputElement && input.type === "checkbox" ? String(input.checked) : input.value.trim();
}

export class Fields {
  /** @type {Map<string, Input>} */
  #singles = new Map();
  /** @type {Map<string, {table: Table, body: HTMLTableSectionElement}>} */
  #tables = new Map();
  #place;

  /**
   * @param {HTMLElement} place It gets an `input` event after every change.
   * @param {{singles: Control[], tables: Table[]}} form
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
   * @param {Table} table
   * @param {Row[]} rows
   */
  #table(table, rows) {
    const body = make("tbody", {}, ...rows.map((row) => this.#row(table, row)));
    this.#tables.set(table.key, { table, body });
    const heads = table.columns.map((column) => make("th", { title: helpFor(column) }, inWords(column.key)));
    const help = table.columns.map((column) =>
      make("li", {}, make("b", {}, `${inWords(column.key)}: `), helpFor(column)),
    );
    const add = () => {
      body.appendChild(this.#row(table, {})).querySelector("input")?.focus();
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
   * @param {Table} table
   * @param {Row} values
   */
  #row(table, values) {
    const cells = table.columns.map((column) => {
      const input = inputFor(column, values[column.key] ?? column.default);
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
    return row;
  }

  #changed() {
    this.#place.dispatchEvent(new Event("input"));
  }

  /** @returns {Generator<{key: string, row: number, column: string, name: string, input: Input}>} */
  *#cells() {
    for (const [key, { table, body }] of this.#tables) {
      for (const [row, line] of [...body.rows].entries()) {
        const inputs = /** @type {Input[]} */ ([...line.querySelectorAll("input, select")]);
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

  /**
   * @param {{key?: string, row?: number, column?: string, message: string}[]} faults
   * @param {string[][]} unsaved Each change is its key, what it was, and what it is.
   * @param {string[][]} fromParent
   */
  mark(faults, unsaved, fromParent) {
    const [edited, changed] = [unsaved, fromParent].map((changes) => new Map(changes.map(([key, was]) => [key, was])));
    const places = [
      ...[...this.#singles].map(([key, input]) => ({ key, row: undefined, column: undefined, path: key, input })),
      ...[...this.#cells()].map((cell) => ({ ...cell, path: `${cell.key}.${cell.name}.${cell.column}` })),
    ];
    for (const { key, row, column, path, input } of places) {
      const fault = faults.find((one) => one.key === key && one.row === row && one.column === column);
      const was = edited.get(path) ?? changed.get(path);
      input.ariaInvalid = fault ? "true" : null;
      input.title = fault?.message ?? (was === undefined ? "" : `Was ${was}`);
      input.classList.toggle("unsaved", edited.has(path));
      input.classList.toggle("changed", changed.has(path));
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
        const words = line.matches("tr") ? line.querySelector("input")?.value : line.textContent;
        line.toggleAttribute("hidden", !(isWhole || has(words)));
      }
      section.hidden = !isWhole && lines.every((line) => line.hasAttribute("hidden"));
    }
  }
}
