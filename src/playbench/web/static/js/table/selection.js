// A move that is spelt out by touching things, one after another. Nothing is sent until it is whole.

/** @import {Choice} from "../shared/types.js" */
/** @typedef {HTMLElement | SVGElement} Thing */

/** @type {Choice[]} */
let choices = [];
/** @type {Thing[]} */
let picked = [];

/** @param {Thing} thing */
function namesOf(thing) {
  return thing.dataset.names?.split("\n") ?? [];
}

/**
 * The names that could be touched next. Null if what was picked is not how the move starts.
 * @param {Choice} choice
 * @param {Thing[]} things
 */
function nextNames({ steps = [] }, things) {
  const left = steps.map((step) => [...step]);
  for (const thing of things) {
    const at = left[0]?.findIndex((name) => namesOf(thing).includes(name)) ?? -1;
    if (at < 0) return null;
    left[0].splice(at, 1);
    if (!left[0].length) left.shift();
  }
  return left[0] ?? [];
}

/** Marks all that can be touched next with the moves that it would lead to. */
export function lightUp() {
  if (!picked.every((thing) => thing.isConnected)) picked = [];
  const next = choices.map((choice) => nextNames(choice, picked));
  for (const thing of /** @type {NodeListOf<Thing>} */ (document.querySelectorAll("[data-names]"))) {
    const names = namesOf(thing);
    const positions = next.flatMap((wanted, at) => (wanted?.some((name) => names.includes(name)) ? [at] : []));
    const wasLit = thing.dataset.moves !== undefined;
    thing.classList.toggle("picked", picked.includes(thing));
    if (positions.length && !picked.includes(thing)) thing.dataset.moves = positions.join(" ");
    else if (wasLit) {
      delete thing.dataset.moves;
      for (const name of ["tabindex", "title"]) thing.removeAttribute(name);
      Object.assign(thing, { role: thing.matches(".item") ? "img" : null, ariaLabel: thing.dataset.title });
    }
  }
}

/** @param {Choice[]} offered */
export function startAfresh(offered) {
  [choices, picked] = [offered, []];
}

export function firstPicked() {
  return picked.at(0);
}

/** Those that are whole as things stand, though more could be touched. */
export function wholeMoves() {
  return picked.length ? choices.filter((choice) => nextNames(choice, picked)?.length === 0) : [];
}

/**
 * Picks it, unless nothing more could then be touched.
 * @param {Thing} thing
 * @param {Choice[]} options The moves that it leads to.
 */
export function pickIfMoreFollows(thing, options) {
  const hasMore = options.length > 1 && options.some((choice) => nextNames(choice, [...picked, thing])?.length);
  if (hasMore) picked.push(thing);
  return hasMore;
}

/**
 * Puts it back, with all that was picked after it.
 * @param {Element} thing
 */
export function putBack(thing) {
  const at = /** @type {Element[]} */ (picked).indexOf(thing);
  if (at >= 0) picked.splice(at, thing.closest(".dice") ? 1 : Infinity);
}

export function putAllBack() {
  picked = [];
}
