import { fieldsIn, sendActions, valuesOf } from "./acting.js";

/** @param {HTMLFormElement} form */
function bodyOf(form) {
  const body = valuesOf(fieldsIn(form).filter((field) => !field.closest("tr")));
  if (form.id !== "paper") return body;
  const rows = [...form.querySelectorAll("tbody tr")].map((row) => valuesOf(fieldsIn(row)));
  const isUsed = (/** @type {Record<string, unknown>} */ row) => Object.keys(row).length > 1 || row.has_won;
  return { ...body, players: rows.filter(isUsed).map((row, seat) => ({ name: `Player ${seat + 1}`, ...row })) };
}

sendActions(() => location.reload(), bodyOf);
