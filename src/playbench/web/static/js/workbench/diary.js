import { keepSeats } from "../device.js";
import { find } from "../dom.js";
import { fieldsIn, sendActions, valuesOf } from "./acting.js";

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
 * A reload would lose what is half typed in the other forms.
 * @param {HTMLElement} sender
 */
async function redraw(sender) {
  const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  const [shown, focused] = [find("main", HTMLElement), document.activeElement?.id];
  shown.replaceWith(find("main.bench", HTMLElement, page));
  for (const part of shown.querySelectorAll("#on-paper, input[id]")) {
    if (!part.contains(sender) && !sender.contains(part)) document.getElementById(part.id)?.replaceWith(part);
  }
  if (focused) document.getElementById(focused)?.focus();
  keepMySeats();
}

sendActions(redraw, bodyOf);
keepMySeats();
