// Dials that turn on this page alone, such as dice being set, and the parts of the pictures that follow them.

/** @import {Option} from "../shared/types.js" */
import { enter } from "./entrances.js";

/** @type {Record<string, Option[]>} By key. */
let pickers = {};
/** @type {Map<string, Option>} By key. */
let picked = new Map();

/** @param {string} list */
function numbersIn(list = "") {
  return list.split(" ").map(Number);
}

/** @param {string} selector */
function parts(selector) {
  return [.../** @type {NodeListOf<SVGElement>} */ (document.querySelectorAll(`[data-picker]${selector}`))];
}

/** @param {SVGElement} part */
function stateOf({ dataset: { picker: key = "" } }) {
  return { key, options: pickers[key], now: /** @type {Option} */ (picked.get(key)) };
}

/**
 * @param {SVGElement} part
 * @param {Option} option
 */
function isShownAt({ dataset: { when = "" } }, [faces]) {
  return when.split(",").every((term) => {
    const [dial, ...wanted] = numbersIn(term);
    return wanted.includes(faces[dial]);
  });
}

/**
 * Where a touch would lead, if anywhere.
 * @param {SVGElement} turner
 */
function optionAfter(turner) {
  const { options, now } = stateOf(turner);
  const [dial, ...kept] = numbersIn(turner.dataset.turns);
  const fitting = options.filter(([faces]) => kept.every((other) => faces[other] === now[0][other]));
  const ring = [...new Set(fitting.map(([faces]) => faces[dial]))].sort((a, b) => a - b);
  const [at, by] = [ring.indexOf(now[0][dial]), Number(turner.dataset.by)];
  const stepped = ring[by ? Math.max(0, Math.min(ring.length - 1, at + by)) : (at + 1) % ring.length];
  const face = Number(turner.dataset.to ?? stepped);
  return face === now[0][dial] ? undefined : fitting.find(([faces]) => faces[dial] === face);
}

function showParts(hasTurned = false) {
  for (const part of parts("[data-when]")) {
    const isShown = isShownAt(part, stateOf(part).now);
    if (hasTurned && isShown && part.classList.contains("unpicked")) part.querySelectorAll("g").forEach(enter);
    part.classList.toggle("unpicked", !isShown);
  }
  for (const part of parts("[data-reads]")) {
    part.querySelector("text")?.replaceChildren(String(stateOf(part).now[0][Number(part.dataset.reads)]));
  }
  for (const part of parts("[data-moves]")) part.dataset.moves = String(stateOf(part).now[1] ?? "");
  for (const turner of parts("[data-turns]")) turner.ariaDisabled = String(!optionAfter(turner));
  if (hasTurned) document.dispatchEvent(new Event("turned"));
}

/**
 * Call it whenever the pictures change. Dials stay as they are while their key and their faces are still on offer.
 * @param {Record<string, Option[]>} offered
 */
export function showPickers(offered) {
  const before = picked;
  [pickers, picked] = [offered, new Map()];
  for (const [key, options] of Object.entries(pickers)) {
    const held = String(before.get(key)?.[0]);
    picked.set(key, options.find(([faces]) => String(faces) === held) ?? options[0]);
  }
  showParts();
}

/** @param {EventTarget | null} element */
export function turnerAt(element) {
  const found = element instanceof Element ? element.closest("[data-turns]") : null;
  return found instanceof SVGElement ? found : null;
}

/** @param {SVGElement | null} turner */
export function turn(turner) {
  const option = turner && optionAfter(turner);
  if (!option) return;
  picked.set(stateOf(turner).key, option);
  showParts(true);
}

/**
 * Turn the dials until a legal move can be touched.
 * @param {number} position Among the choices.
 */
export function turnToMove(position) {
  for (const [key, options] of Object.entries(pickers)) {
    const option = options.find(([, move]) => move === position);
    if (option) picked.set(key, option);
  }
  for (const part of parts(`[data-when]:has([data-moves~="${position}"])`)) {
    const { key, options, now } = stateOf(part);
    picked.set(key, [now, ...options].find((option) => isShownAt(part, option)) ?? now);
  }
  showParts(true);
}

document.addEventListener("click", ({ target }) => turn(turnerAt(target)));
document.addEventListener("keydown", (event) => {
  const turner = turnerAt(event.target);
  if (!turner || (event.key !== "Enter" && event.key !== " ")) return;
  event.preventDefault();
  turn(turner);
});
