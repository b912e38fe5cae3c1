// Cells that were copied from a spreadsheet.

const CELL = /("(?:[^"]|"")*"(?=\t|\n|$)|[^\t\n]*)(\t|\n|$)/gy;

/**
 * A spreadsheet puts tabs between cells, and quotes around one that has a line break.
 * @param {string} text
 */
export function rowsIn(text) {
  /** @type {string[][]} */
  const rows = [[]];
  for (const [, cell, end] of text.replace(/\r\n?/g, "\n").replace(/\n+$/, "").matchAll(CELL)) {
    const isQuoted = /^".*[\n\t"].*"$/s.test(cell);
    rows.at(-1)?.push((isQuoted ? cell.slice(1, -1).replaceAll('""', '"') : cell).trim());
    if (!end) break;
    if (end === "\n") rows.push([]);
  }
  return rows.filter((row) => row.some(Boolean));
}

/**
 * The column that each cell of a header names, or -1. Null if the row is no header.
 * @param {string[]} row
 * @param {string[]} columns
 */
export function columnsNamedBy(row, columns) {
  const places = row.map((cell) => columns.indexOf(cell.toLowerCase().replace(/[\s-]+/g, "_")));
  return places.filter((place) => place >= 0).length >= Math.max(2, row.length / 2) ? places : null;
}
