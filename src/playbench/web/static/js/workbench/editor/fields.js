// The editor's forms and tables, built from the description of a game's settings.

/** @import {Change, Control, Fault, Form} from "../../shared/types.js" */
/** @import {Input, Row} from "./inputs.js" */
import { make } from "../../shared/dom.js";
import { Grid } from "./grid.js";
import { helpFor, inputFor, inWords, textOf } from "./inputs.js";
import { mendReferences, NAMING } from "./renaming.js";

/** @typedef {Record<string, string | Row[]>} Values */

/**
 * @param {Fault} fault
 * @param {Omit<Fault, "message">} place
 */
function isAt(fault, { key, row, column }) {
  return fault.key === key && fault.row === row && fault.column === column;
}

export class Fields {
  /** @type {Map<string, Input>} */
  #singles = new Map();
  /** @type {Map<string, Grid>} */
  #grids;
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
    this.#grids = new Map(
      tables.map((table) => [table.key, new Grid(table, /** @type {Row[]} */ (values[table.key]))]),
    );
    place.replaceChildren(...[...this.#grids.values()].map(({ element }) => element), ...groups);
    for (const { element } of this.#grids.values()) element.onchange = ({ target }) => this.#follow(target);
  }

  /** @param {EventTarget | null} edited */
  #follow(edited) {
    const cell = this.#cells().find(({ input }) => input === edited);
    if (!(cell && NAMING.includes(cell.column) && textOf(cell.input))) return;
    const before = cell.input.dataset.known;
    cell.input.dataset.known = textOf(cell.input);
    if (!before) return;
    mendReferences(this.#places(), before, textOf(cell.input));
    this.#place.dispatchEvent(new Event("input"));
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

  /** @returns {[table: string, row: number] | undefined} */
  rowInHand() {
    const cell = this.#cells().find(({ input }) => input.closest("tr")?.contains(document.activeElement));
    return cell && [cell.key, cell.row];
  }

  #cells() {
    return [...this.#grids.values()].flatMap((grid) => grid.cells());
  }

  /** @returns {Values} */
  values() {
    const singles = [...this.#singles].map(([key, input]) => [key, textOf(input)]);
    return Object.fromEntries([...singles, ...[...this.#grids].map(([key, grid]) => [key, grid.rows()])]);
  }

  #places() {
    const single = { row: undefined, column: undefined, rowPath: "" };
    return [
      ...[...this.#singles].map(([key, input]) => ({ ...single, key, path: key, input })),
      ...this.#cells().map((cell) => {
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
