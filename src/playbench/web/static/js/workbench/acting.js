// What every page of the workbench does: changing version, and sending its forms and buttons to the server.

import { call } from "../api.js";
import { find, handler } from "../dom.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/**
 * @param {ParentNode} within
 * @returns {Field[]}
 */
export function fieldsIn(within) {
  return /** @type {Field[]} */ ([...within.querySelectorAll("[name]")]);
}

/**
 * Blank ones are left out, so that the server's defaults apply.
 * @param {Field[]} fields
 * @returns {Record<string, unknown>}
 */
export function valuesOf(fields) {
  const filled = fields.filter((field) => field.value.trim() !== "");
  return Object.fromEntries(filled.map((field) => [field.name, typedValue(field)]));
}

/** @param {Field} field */
function typedValue(field) {
  if (field instanceof HTMLInputElement && field.type === "checkbox") return field.checked;
  if (field.dataset.as === "list") return field.value.split("\n").flatMap((line) => line.trim() || []);
  return field.type === "number" ? Number(field.value) : field.value;
}

/**
 * Makes `data-post` on a form or a button, and `data-change` on a field, send a request.
 * @param {() => unknown} refresh What to do afterwards, unless the answer or a `data-go` names another page.
 * @param {(form: HTMLFormElement) => object} bodyOf
 */
export function sendActions(refresh, bodyOf = (form) => valuesOf(fieldsIn(form))) {
  /** @type {[HTMLElement, string, object]} */
  let next;
  const sendNext = handler(async () => {
    const [element, address, body] = next;
    if (element.dataset.asks && !confirm(element.dataset.asks)) return;
    const go = (await call(address, { body })).go ?? element.closest("[data-go]")?.getAttribute("data-go");
    if (go) location.assign(go);
    else await refresh();
  });
  const send = (/** @type {typeof next} */ request, /** @type {Event | undefined} */ event) => {
    next = request;
    sendNext(event);
  };
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (form instanceof HTMLFormElement && form.dataset.post) send([form, form.dataset.post, bodyOf(form)], event);
  });
  document.addEventListener("click", (event) => {
    const button = event.target;
    if (button instanceof HTMLButtonElement && button.dataset.post)
      send([button, button.dataset.post, JSON.parse(button.dataset.body ?? "{}")], event);
  });
  document.addEventListener("change", ({ target }) => {
    if ((target instanceof HTMLInputElement || target instanceof HTMLSelectElement) && target.dataset.change)
      send([target, target.dataset.change, valuesOf([target])], undefined);
  });
}

const picker = find("#version", HTMLSelectElement);
const shownVersion = picker.value;
picker.onchange = () => {
  const version = picker.value;
  picker.value = shownVersion; // the page may be kept, for the sake of unsaved edits
  location.search = new URLSearchParams({ version }).toString();
};
