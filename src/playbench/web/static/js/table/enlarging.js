// Shows a card large enough to read: beside it under a pointer or the keyboard's focus, and with its whole pile on request.

/** @import {Item, Spot} from "../shared/types.js" */
import { byId, find, make } from "../shared/dom.js";
import { pictureOf } from "./spread.js";

const lens = byId("lens");

/** @param {Element} piece */
export function copyOf(piece) {
  return piece.querySelector("svg")?.cloneNode(true) ?? "";
}

function hide() {
  lens.hidden = true;
  lens.replaceChildren();
}

/** @param {HTMLElement} piece */
function show(piece) {
  if (document.querySelector("#menu:not([hidden])")) return;
  lens.replaceChildren(copyOf(piece));
  lens.hidden = false;
  const aside = find("aside", HTMLElement).getBoundingClientRect();
  const box = piece.getBoundingClientRect();
  const left = aside.width ? aside.left + (aside.width - lens.offsetWidth) / 2 : (innerWidth - lens.offsetWidth) / 2;
  const top = aside.width ? box.top - lens.offsetHeight / 2 : box.top - lens.offsetHeight - 8;
  lens.style.left = `${left}px`;
  lens.style.top = `${Math.max(8, Math.min(top, innerHeight - lens.offsetHeight - 8))}px`;
}

/** @param {HTMLElement} piece */
export function showNear(piece) {
  piece.onpointerenter = ({ pointerType }) => pointerType === "mouse" && show(piece);
  piece.onfocus = () => piece.matches(":focus-visible") && show(piece);
  piece.onpointerleave = piece.onblur = hide;
}

/**
 * @param {Spot} spot
 * @param {Item} [first] The one that was touched.
 */
export function openSpot({ label, count, items, style }, first) {
  const known = items.filter(({ kind }) => kind);
  const shown = style === "pile" ? known.reverse() : known;
  const cards = shown.map((item) => make("li", { role: "img", ariaLabel: item.title }, pictureOf(item)));
  const hidden = (count ?? items.length) - known.length;
  hide();
  byId("pile-name").textContent = label;
  byId("pile-note").textContent = hidden > 0 ? `${hidden} face down.` : items.length ? "" : "It is empty.";
  byId("pile").replaceChildren(...cards);
  find("#pile-dialog", HTMLDialogElement).showModal();
  if (first) cards[shown.indexOf(first)]?.scrollIntoView({ block: "center" });
}

/** On a shared device, the next player must find nothing open. */
export function putAway() {
  hide();
  find("#pile-dialog", HTMLDialogElement).close();
  byId("pile").replaceChildren();
}

new MutationObserver(hide).observe(byId("spread"), { childList: true });
