import { fetchFile } from "../shared/api.js";
import { keepSeats } from "../shared/device.js";
import { find } from "../shared/dom.js";
import { clearForm, keepTyped } from "../shared/drafts.js";
import { leftAfter } from "../shared/typing.js";
import { fieldsIn, sendActions, valuesOf } from "./actions.js";

/** @param {HTMLFormElement} form */
function bodyOf(form) {
  const body = valuesOf(fieldsIn(form).filter((field) => !field.closest("tr")));
  if (form.id !== "paper") return body;
  const rows = [...form.querySelectorAll("tbody tr")].map((row) => valuesOf(fieldsIn(row)));
  const isUsed = (/** @type {Record<string, unknown>} */ row) => Object.keys(row).length > 1 || row.has_won;
  return { ...body, players: rows.filter(isUsed).map((row, seat) => ({ name: `Player ${seat + 1}`, ...row })) };
}

function keepMySeats() {
  for (const { dataset } of document.querySelectorAll("a")) {
    if (dataset.table && dataset.after) keepSeats(dataset.table, dataset.after);
  }
}

/**
 * Whatever was typed while the request was on its way stays.
 * @param {HTMLFormElement} form
 * @param {{text?: string}} sent
 */
function clearSent(form, sent) {
  if (JSON.stringify(bodyOf(form)) === JSON.stringify(sent)) clearForm(form);
  else if (sent.text) {
    const field = find("textarea", HTMLTextAreaElement, form);
    field.value = leftAfter(sent.text, field.value);
    keepTyped(field);
  }
}

/**
 * The forms themselves are carried over, since someone may be typing in one.
 * @param {HTMLElement} sender
 * @param {object} sent
 */
async function redraw(sender, sent) {
  if (sender instanceof HTMLFormElement) clearSent(sender, sent);
  const page = new DOMParser().parseFromString(await (await fetchFile(location.href)).text(), "text/html");
  const [shown, focused] = [find("main", HTMLElement), document.activeElement?.id];
  shown.replaceWith(find("main.bench", HTMLElement, page));
  for (const part of shown.querySelectorAll("#on-paper, form.field[id]")) {
    document.getElementById(part.id)?.replaceWith(part);
  }
  if (focused) document.getElementById(focused)?.focus();
  keepMySeats();
}

sendActions(redraw, bodyOf);
keepMySeats();
