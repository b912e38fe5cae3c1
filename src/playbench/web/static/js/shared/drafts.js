// What is typed into a form with an id is kept for the tab, through reloads, redraws and visits to other pages.
// A field marked `data-is-passing` is left out.

import { draftOf, keepDraft } from "./device.js";
import "./typing.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/**
 * @param {HTMLFormElement} form
 * @returns {[key: string, field: Field][]}
 */
function keptFields(form) {
  const fields = form.querySelectorAll(":is(textarea, select, input):not([type=hidden], [data-is-passing])");
  const place = `${location.pathname} ${form.getAttribute("id")} ${form.dataset.about ?? ""}`;
  return [...fields].map((field, at) => [`${place} ${at}`, /** @type {Field} */ (field)]);
}

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & {type: "checkbox" | "radio"}}
 */
function isBox(field) {
  return field.type === "checkbox" || field.type === "radio";
}

/** @param {Field} field Call it after a script has changed one. */
export function keepTyped(field) {
  for (const [key, one] of field.form?.hasAttribute("id") ? keptFields(field.form) : []) {
    const isItsRival = one.type === "radio" && one.name === field.name;
    if (one === field || isItsRival) keepDraft(key, isBox(one) ? String(one.checked) : one.value);
  }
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
    if (draft && draft !== "false") field.closest("details")?.setAttribute("open", "");
  }
}

document.addEventListener("input", ({ target }) => keepTyped(/** @type {Field} */ (target)));
restoreTyped(document);
