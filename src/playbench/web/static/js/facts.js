// The table for a game with no art: its view, laid out as lists and grids.

import { make } from "./dom.js";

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

/**
 * @param {Record<string, unknown>[]} rows
 * @param {string[]} names
 */
function grid(rows, names) {
  const columns = Object.keys(rows[0]);
  const head = make("tr", {}, make("td"), ...columns.map((column) => make("th", {}, spaced(column))));
  const body = rows.map((row, n) =>
    make(
      "tr",
      {},
      make("th", {}, names[n] ?? String(n + 1)),
      ...columns.map((key) => make("td", {}, shown(row[key], []))),
    ),
  );
  return make("table", {}, head, ...body);
}

/**
 * @param {unknown} value
 * @param {string[]} names For the rows of a list that has one for each seat.
 * @param {string[]} perSeat The fields that are such lists.
 * @returns {Node | string}
 */
function shown(value, names, perSeat = []) {
  if (value === null) return "?";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (isRecord(value)) {
    const entries = Object.entries(value).flatMap(([key, inner]) => [
      make("dt", {}, spaced(key)),
      make("dd", {}, shown(inner, perSeat.includes(key) ? names : [])),
    ]);
    return make("dl", {}, ...entries);
  }
  if (!Array.isArray(value)) return spaced(String(value));
  if (!value.length) return "none";
  if (isRecord(value[0])) return grid(value, names);
  const items = value.map((item, n) =>
    make("span", { className: "item" }, names[n] ? `${names[n]}: ` : "", shown(item, [])),
  );
  return make("span", {}, ...items);
}

/**
 * @param {{text?: string, fields?: Record<string, unknown>, per_seat?: string[]}} facts
 * @param {string[]} names
 */
export function factsPanel({ text, fields, per_seat }, names) {
  return make("div", { className: "facts" }, text ? make("pre", {}, text) : shown(fields ?? {}, names, per_seat));
}
