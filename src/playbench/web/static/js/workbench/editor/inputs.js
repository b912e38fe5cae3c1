// The input for one value in the editor, and its words.

/** @import {Control} from "../../shared/types.js" */
import { make } from "../../shared/dom.js";

/**
 * @typedef {Record<string, string>} Row
 * @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Input
 */

/** @param {string} key */
export function inWords(key) {
  const words = key.replaceAll("_", " ").replaceAll(".", ": ");
  return words[0].toUpperCase() + words.slice(1);
}

const USUAL_COLUMNS = new Map([
  ["type", "Its family, which sets its colour. Effects can count a type."],
  ["text", "Your own words, to print in place of the effect. They change no rule."],
  ["image", "Your picture. With none, it gets an icon that fits its name."],
]);

/** @param {Control} control */
export function helpFor({ key, about, range }) {
  return [about || USUAL_COLUMNS.get(key), range && `From ${range}.`].filter(Boolean).join(" ");
}

/**
 * @param {Control} control
 * @param {string} value
 * @returns {Input}
 */
export function inputFor(control, value) {
  if (control.control === "choice") {
    const options = control.choices.map((choice) => new Option(choice.replaceAll("_", " "), choice));
    return Object.assign(make("select", {}, ...options), { value: value || control.choices[0] });
  }
  if (control.control === "switch") return make("input", { type: "checkbox", checked: value === "true" });
  // An input would drop its line breaks.
  if (value.includes("\n")) return make("textarea", { value, className: control.control, spellcheck: false });
  // Not type=number, which would hide what was typed from the check that explains it.
  return make("input", { value, className: control.control, autocomplete: "off", spellcheck: false });
}

/**
 * @param {Control} column
 * @param {string} text From a spreadsheet.
 */
export function asTyped({ control, default: usual }, text) {
  if (control === "switch") return String(/^(true|yes|y|x|1)$/i.test(text));
  if (control === "choice") return text.toLowerCase().replaceAll(" ", "_");
  return text || (control === "number" ? usual : "");
}

/** @param {Input} input */
export function textOf(input) {
  return input instanceof HTMLInputElement && input.type === "checkbox" ? String(input.checked) : input.value.trim();
}
