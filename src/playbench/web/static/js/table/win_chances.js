// The chart of everyone's chance of winning, in the dialog of scores.

/** @import {ChanceChart} from "../shared/types.js" */
import { call, tableId, tablePath } from "../shared/api.js";
import { find, handler, make, svgOf } from "../shared/dom.js";

const section = find("#chances", HTMLDetailsElement);
const place = find("div", HTMLElement, section);

/** @param {string} words */
function say(words) {
  place.replaceChildren(make("p", { className: "faint" }, words));
}

section.ontoggle = handler(async () => {
  if (!section.open || place.querySelector("svg")) return;
  say("Bots are playing on from each moment. This takes a few seconds…");
  /** @type {ChanceChart} */
  const { svg, across, down, method, turns } = await call(`${tablePath}/chances`);
  const chart = Object.assign(svgOf(svg), { role: "img", ariaLabel: "Each player's chance of winning, move by move" });
  chart.setAttribute("viewBox", `0 0 ${across} ${down}`);
  const items = turns.map(({ move, text }) => make("li", {}, make("a", { href: `/replay/${tableId}#${move}` }, text)));
  place.replaceChildren(
    chart,
    items.length ? make("ol", { type: "A" }, ...items) : make("p", {}, "No one stretch of play turned the game."),
    make("p", { className: "faint" }, make("small", {}, method)),
  );
}, say);
