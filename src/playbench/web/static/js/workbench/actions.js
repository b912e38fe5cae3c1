// What every page of the workbench does: changing version, and sending its forms and buttons to the server.

/** @import {Field} from "../shared/drafts.js" */
import { call } from "../shared/api.js";
import { leaveFor, messageOf, toast } from "../shared/dom.js";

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
 * @param {(sender: HTMLElement, body: object) => unknown} refresh What to do afterwards, unless the answer or a `data-go` names another page.
 * @param {(form: HTMLFormElement) => object} bodyOf
 */
export function sendActions(refresh, bodyOf = (form) => valuesOf(fieldsIn(form))) {
  /** @type {WeakMap<HTMLElement, string>} The body that each has on its way. */
  const busy = new WeakMap();
  /** Forms that were sent again meanwhile, with something new in them. */
  const waiting = new WeakSet();
  const send = async (/** @type {HTMLElement} */ sender, /** @type {string} */ address, /** @type {object} */ body) => {
    if (busy.has(sender) && busy.get(sender) !== JSON.stringify(body)) waiting.add(sender);
    if (busy.has(sender) || (sender.dataset.asks && !confirm(sender.dataset.asks))) return;
    busy.set(sender, JSON.stringify(body));
    try {
      const go = (await call(address, { body })).go ?? sender.closest("[data-go]")?.getAttribute("data-go");
      if (go) await leaveFor(go);
      else await refresh(sender, body);
    } catch (error) {
      toast(messageOf(error));
      waiting.delete(sender);
    } finally {
      busy.delete(sender);
    }
    if (waiting.delete(sender) && sender instanceof HTMLFormElement && sender.isConnected) sender.requestSubmit();
  };
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement && form.dataset.post)) return;
    event.preventDefault();
    send(form, form.dataset.post, bodyOf(form));
  });
  document.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement && target.dataset.post)
      send(target, target.dataset.post, JSON.parse(target.dataset.body ?? "{}"));
  });
  document.addEventListener("change", ({ target }) => {
    if ((target instanceof HTMLInputElement || target instanceof HTMLSelectElement) && target.dataset.change)
      send(target, target.dataset.change, valuesOf([target]));
  });
}

// The second half of a double click would repeat the first, or land on whatever has taken the button's place.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !(event.target instanceof Element && event.target.closest("button, a, label.button")))
      return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  { capture: true },
);

const picker = document.querySelector("#version");
if (picker instanceof HTMLSelectElement) {
  const shownVersion = picker.value;
  picker.onchange = () => {
    const version = picker.value;
    picker.value = shownVersion; // for when the page is come back to
    location.search = new URLSearchParams({ version }).toString();
  };
}
