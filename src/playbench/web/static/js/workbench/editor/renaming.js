// Mends what refers to a row, a type or a suit once that has another name.

/** @import {Input} from "./inputs.js" */
import { textOf } from "./inputs.js";

export const NAMING = ["name", "type", "suit"];

/** @param {string} words */
function escaped(words) {
  return words.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
}

/**
 * As effects may have it: Cherry or Cherries, Wolf or Wolves.
 * @param {string} name
 */
function oneOrMany(name) {
  return `${escaped(name)}(?:e?s)?|${escaped(name.replace(/y$/i, "ies").replace(/f$/i, "ves"))}`;
}

/**
 * Nothing changes while anything else still has the old name.
 * @param {{column?: string, input: Input}[]} places Every cell and setting.
 * @param {string} from
 * @param {string} to
 */
export function mendReferences(places, from, to) {
  const texts = places.filter(({ input }) => input.matches(".text"));
  const [isName, old] = [
    (/** @type {{column?: string}} */ { column }) => NAMING.includes(column ?? ""),
    from.toLowerCase(),
  ];
  const names = texts.filter(isName).map(({ input }) => textOf(input).toLowerCase());
  if (names.includes(old)) return;
  // A longer name that holds this one is matched first, and left alone.
  const longer = names.filter((name) => name.includes(old)).map(oneOrMany);
  const pattern = new RegExp(
    `(?<![\\p{L}\\d])(?:${[...longer, `(${oneOrMany(from)})`].join("|")})(?![\\p{L}\\d])`,
    "giu",
  );
  for (const { input, column } of texts.filter((place) => !isName(place))) {
    const mended = (/** @type {string} */ all, /** @type {string} */ found, /** @type {number} */ at) =>
      found && (column !== "effect" || isNamedAt(input.value, at)) ? to : all;
    input.value = input.value.replace(pattern, mended);
  }
}

/**
 * A card may be called Coin or Draw, and "gain 2 coins" does not name it.
 * @param {string} effect
 * @param {number} at
 */
function isNamedAt(effect, at) {
  const phrase = effect.slice(0, at).split(/[;.]/).at(-1) ?? "";
  return /\b(each|every|per|have)\b/i.test(phrase) || (phrase.trim() !== "" && /^\p{Lu}/u.test(effect.slice(at)));
}
