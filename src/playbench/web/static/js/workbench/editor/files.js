// The designer's own pictures and sheets, on their way into a table.

/** @import {OwnSheet, TableForm} from "../../shared/types.js" */
/** @import {Row} from "./inputs.js" */
import { upload } from "../../shared/api.js";
import { byId, find, make } from "../../shared/dom.js";
import { inWords } from "./inputs.js";

const { game = "", largest } = byId("editor").dataset;
const dialog = find("#own-sheet", HTMLDialogElement);

/**
 * @param {string} accept
 * @returns {Promise<File[]>}
 */
export function chooseFiles(accept, multiple = false) {
  return new Promise((resume) => {
    const picker = make("input", { type: "file", accept, multiple });
    picker.onchange = picker.oncancel = () => resume([...(picker.files ?? [])]);
    picker.click();
  });
}

/**
 * @param {string} kind
 * @param {File} file
 * @param {Record<string, string>} query
 */
function send(kind, file, query) {
  return upload(`/api/workbench/-/files/${kind}?${new URLSearchParams({ game, ...query })}`, file, Number(largest));
}

/**
 * @param {File} file
 * @returns {Promise<string>} What to put in its cell.
 */
export async function keepPicture(file) {
  return (await send("picture", file, { name: file.name })).cell;
}

/**
 * @param {TableForm} table
 * @param {OwnSheet} sheet
 * @returns {() => Row[]} The rows, as the columns are matched by then.
 */
function showMatches(table, sheet) {
  const pickers = table.columns.map(({ key }) => {
    const options = sheet.columns.map((header, at) => new Option(header, String(at), false, sheet.matches[key] === at));
    return make("select", { ariaLabel: `Your column for ${key}` }, new Option("Nothing", ""), ...options);
  });
  const used = () =>
    table.columns.flatMap(({ key }, at) => (pickers[at].value ? [{ key, at: Number(pickers[at].value) }] : []));
  const samples = pickers.map(() => make("td", { className: "faint" }));
  const refresh = () => {
    for (const [at, { value }] of pickers.entries()) {
      const cells = value ? sheet.rows.flatMap((row) => row[Number(value)] || []) : [];
      samples[at].textContent = cells.slice(0, 3).join(", ");
    }
    const spare = sheet.columns.filter(
      (_, at) => sheet.rows.some((row) => row[at]) && !used().some((one) => one.at === at),
    );
    const notes = [
      `Rows in your sheet: ${sheet.rows.length}. If you add one whose name is here already, it changes that row.`,
      ...sheet.notes,
    ];
    if (spare.length) notes.push(`Left out: ${spare.join(", ")}.`);
    if (!pickers[0].value) notes.push("Choose the column that has the names.");
    find("ul", HTMLElement, dialog).replaceChildren(...notes.map((note) => make("li", {}, note)));
    for (const button of dialog.querySelectorAll("button"))
      button.disabled = Boolean(button.value) && !pickers[0].value;
  };
  const lines = table.columns.map(({ key }, at) =>
    make("tr", { onchange: refresh }, make("th", {}, inWords(key)), make("td", {}, pickers[at]), samples[at]),
  );
  find("tbody", HTMLElement, dialog).replaceChildren(...lines);
  refresh();
  return () => {
    const rows = sheet.rows.map((row) => Object.fromEntries(used().map(({ key, at }) => [key, row[at]])));
    return rows.filter((row) => Object.values(row).some(Boolean));
  };
}

/**
 * Asks for a file, and which of its columns is which.
 * @param {TableForm} table
 */
export async function rowsFromOwnSheet(table) {
  const [file] = await chooseFiles(".csv,.tsv,.txt,.xlsx,.ods");
  if (!file) return null;
  /** @type {{sheets: OwnSheet[]}} */
  const { sheets } = await send("sheet", file, { table: table.key });
  const picker = find("#worksheets select", HTMLSelectElement);
  picker.replaceChildren(...sheets.map(({ name }) => new Option(name)));
  byId("worksheets").hidden = sheets.length < 2;
  let matched = showMatches(table, sheets[0]);
  picker.onchange = () => {
    matched = showMatches(table, sheets[picker.selectedIndex]);
  };
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resume) => dialog.addEventListener("close", resume, { once: true }));
  return dialog.returnValue ? { rows: matched(), replaces: dialog.returnValue === "replace" } : null;
}
