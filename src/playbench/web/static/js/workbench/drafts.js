// What is typed into a form with an id is kept for the tab, through reloads, redraws and visits to other pages.

import { draftOf, keepDraft } from "../shared/device.js";
import "../shared/typing.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/**
 * @param {HTMLFormElement} form
 * @returns {[key: string, field: Field][]}
 */
function keptFields(form) {
  const fields = form.querySelectorAll("textarea, select, input:not([type=hidden], [type=radio], [list=keys])");
  const place = `${location.pathname} ${form.getAttribute("id")} ${form.dataset.about ?? ""}`;
  return [...fields].map((field, at) => [`${place} ${at}`, /** @type {Field} */ (field)]);
}

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & {type: "checkbox"}}
 */
function isBox(field) {
  return field.type === "checkbox";
}

/** @param {Field} field Call it after a script has changed one. */
export function keepTyped(field) {
  const key = field.form?.hasAttribute("id") && keptFields(field.form).find(([, one]) => one === field)?.[0];
  if (key) keepDraft(key, isBox(field) ? String(field.checked) : field.value);
}

/** @param {HTMLFormElement} form */
export function clearForm(form) {
  form.reset();
  for (const [key] of keptFields(form)) keepDraft(key, null);
}

/** @param {ParentNode} within */
export function restoreTyped(within) {
  for (const [key, field] of [...within.querySelectorAll("form")].flatMap(keptFields)) {
    const draft = draftOf(key);
    const isGone = field instanceof HTMLSelectElement && ![...field.options].some(({ value }) => value === draft);
    if (draft === null || isGone) continue;
    if (isBox(field)) field.checked = draft === "true";
    else field.value = draft;
    if (draft) field.closest("details")?.setAttribute("open", "");
  }
}

document.addEventListener("input", ({ target }) => keepTyped(/** @type {Field} */ (target)));
restoreTyped(document);
