// Panels that share one place, of which one is open.

import { byId, make } from "../shared/dom.js";

let open = "";
/** The labels of the panels that held targets in the last frame. */
let calling = "";

function sheets() {
  return [...byId("tabs").querySelectorAll("svg")];
}

/** @param {string} label */
export function openTab(label) {
  if (label !== open) byId("tabs").scrollTop = 0;
  open = label;
  for (const sheet of sheets()) sheet.classList.toggle("closed", sheet.ariaLabel !== open);
  for (const button of byId("tab-names").children) button.ariaPressed = String(button.textContent === open);
}

/**
 * When the choices move to other tabs, the first of those opens. Otherwise the reader's own choice stands.
 * @param {string[]} labels In order.
 */
export function showTabs(labels) {
  const names = byId("tab-names");
  if ([...names.children].map((button) => button.textContent).join() !== labels.join()) {
    names.replaceChildren(...labels.map((label) => make("button", { onclick: () => openTab(label) }, label)));
  }
  const lit = labels.filter((label) =>
    sheets().some((one) => one.ariaLabel === label && one.querySelector("[data-moves]")),
  );
  for (const button of names.children) button.classList.toggle("lit", lit.includes(button.textContent ?? ""));
  const hasMoved = lit.length > 0 && lit.join() !== calling && !lit.includes(open);
  calling = lit.join();
  byId("tabbed").hidden = !labels.length;
  openTab(hasMoved ? lit[0] : labels.includes(open) ? open : (labels[0] ?? ""));
}
