// Where no table can be drawn: its view, laid out as lists and grids.

/** @import {Facts} from "../shared/types.js" */
import { make } from "../shared/dom.js";

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {string} name */
function spaced(name) {
  return name.replaceAll("_", " ");
}

/** @param {Record<string, unknown>[]} rows Each may have its label under the empty key. */
function grid(rows) {
  const columns = Object.keys(rows[0]).filter(Boolean);
  const head = make("tr", {}, make("td"), ...columns.map((column) => make("th", {}, spaced(column))));
  const body = rows.map((row, n) =>
    make(
      "tr",
      {},
      make("th", {}, String(row[""] ?? n + 1)),
      ...columns.map((column) => make("td", {}, shown(row[column]))),
    ),
  );
  return make("table", {}, head, ...body);
}

/**
 * @param {unknown} value
 * @returns {Node | string}
 */
function shown(value) {
  if (value === null) return "?";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (isRecord(value)) {
    const entries = Object.entries(value).flatMap(([name, inner]) => [
      make("dt", {}, spaced(name)),
      make("dd", {}, shown(inner)),
    ]);
    return make("dl", {}, ...entries);
  }
  if (!Array.isArray(value)) return String(value);
  if (!value.length) return "none";
  if (isRecord(value[0])) return grid(value);
  return make("span", {}, ...value.map((item) => make("span", { className: "item" }, shown(item))));
}

/** @param {Facts} facts */
export function factsPanel({ text, fields, key = {} }) {
  const keys = Object.fromEntries(Object.entries(key).map(([name, rows]) => [`key to ${name}`, rows]));
  return make("div", { className: "facts" }, text ? make("pre", {}, text) : shown({ ...fields, ...keys }));
}
