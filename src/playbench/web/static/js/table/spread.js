// The table of a game that draws none of its own: mats, with piles and rows of pieces that travel between them.

/** @import {Item, Mat, Spot} from "../shared/types.js" */
import { byId, make, svgOf } from "../shared/dom.js";
import { openSpot, showNear } from "./enlarging.js";
import { mayAnimate } from "./entrances.js";
import { noteWhereAllLies, travel } from "./travelling.js";

const SCALES = [1.5, 1.35, 1.2, 1.1, 1, 0.92, 0.84, 0.76, 0.7];
const SMALLEST_ON_A_PHONE = 0.84;
const MOST_IN_A_FAN = 8;
const root = byId("spread");
const isPhone = matchMedia("(max-width: 1000px), (max-height: 520px)");
let onShow = "";
/** It never grows back during a game, or the table would keep changing size. */
let scale = 0;

/** @param {Item} item */
export function pictureOf({ svg, across, down }) {
  const picture = svgOf(svg);
  picture.setAttribute("viewBox", `0 0 ${across} ${down}`);
  picture.style.setProperty("--across", String(across));
  picture.style.setProperty("--down", String(down));
  return picture;
}

/**
 * @param {Item} item
 * @param {Spot} spot
 */
function elementOf(item, spot) {
  const picture = item.svg ? pictureOf(item) : "";
  const isBoard = spot.style === "board";
  const element = make("div", { className: `item${item.is_set_aside ? " aside" : ""}` }, picture);
  Object.assign(element, { role: isBoard ? "group" : "img", ariaLabel: item.title });
  Object.assign(element.dataset, { kind: item.kind, title: item.title });
  if (item.words) element.append(make("span", {}, item.words));
  if (item.names.length) element.dataset.names = item.names.join("\n");
  if (spot.family) {
    element.classList.add("piece");
    element.onclick = () => element.matches("[data-moves], .picked") || openSpot(spot, item);
    if (item.kind) showNear(element);
  }
  return element;
}

/** @param {Spot} spot */
function spotOf(spot) {
  const { id, label, style, family, count, items } = spot;
  const heading = make(family || style === "key" ? "button" : "span", { className: "name" }, label);
  if (heading instanceof HTMLButtonElement) heading.onclick = () => openSpot(spot);
  if (count !== null) heading.append(" ", make("b", {}, String(count)));
  const isBlind = style === "fan" && items.every(({ kind }) => !kind);
  const shown = style === "key" ? [] : items.slice(style === "pile" ? -1 : isBlind ? -MOST_IN_A_FAN : 0);
  const pieces = make("div", { className: "items" }, ...shown.map((item) => elementOf(item, spot)));
  pieces.style.setProperty("--many", String(shown.length));
  pieces.classList.toggle("deep", style === "pile" && (count ?? 0) > 1);
  const element = make("div", { className: `spot ${style}`, role: "group", ariaLabel: label }, pieces);
  Object.assign(element.dataset, { id, family, size: String(count ?? items.length) });
  if (label) element.append(heading);
  return element;
}

/**
 * @param {Mat} mat
 * @param {number[]} waiting
 */
function matOf({ seat, area, title, note, spots }, waiting) {
  const element = make("section", { className: `mat ${area}`, ariaLabel: title });
  if (seat >= 0) {
    const token = make("span", { className: "token" }, String(seat + 1));
    token.style.setProperty("--seat", `var(--seat-${seat})`);
    const header = make("header", {}, token, make("bdi", {}, title), note && make("small", {}, note));
    Object.assign(header.dataset, { names: `seat ${seat}`, title });
    element.dataset.seat = String(seat);
    element.classList.toggle("awaited", waiting.includes(seat));
    element.append(header);
  }
  const board = area === "middle" && spots.find(({ style }) => style === "board");
  const rest = spots.filter((spot) => spot !== board).map(spotOf);
  element.append(...(board ? [spotOf(board), make("div", { className: "beside" }, ...rest)] : rest));
  return element;
}

function fit() {
  const foot = () =>
    isPhone.matches ? innerHeight - byId("controls").offsetHeight - root.offsetTop : root.clientHeight;
  const isTooLarge = () => root.scrollHeight > foot() + 1 || root.scrollWidth > root.clientWidth + 1;
  const isSmallest = () => scale === SCALES.length - 1 || (isPhone.matches && SCALES[scale] <= SMALLEST_ON_A_PHONE);
  if (isPhone.matches) scale = Math.max(scale, SCALES.indexOf(1.1));
  root.style.setProperty("--scale", String(SCALES[scale]));
  while (isTooLarge() && !isSmallest()) root.style.setProperty("--scale", String(SCALES[++scale]));
}

/**
 * @param {Mat[]} mats
 * @param {number[]} waiting
 */
export function showSpread(mats, waiting) {
  const wanted = JSON.stringify([mats, waiting]);
  if (wanted === onShow) return;
  onShow = wanted;
  const before = noteWhereAllLies(root);
  const rivals = mats.filter(({ area }) => area === "top").map((mat) => matOf(mat, waiting));
  const rest = mats.filter(({ area }) => area !== "top").map((mat) => matOf(mat, waiting));
  root.replaceChildren(...(mats.length ? [make("div", { className: "rivals" }, ...rivals), ...rest] : []));
  root.hidden = !mats.length;
  if (!mats.length) return;
  fit();
  if (mayAnimate()) travel(root, before);
}

let width = innerWidth;
addEventListener("resize", () => {
  if (root.hidden || (isPhone.matches && innerWidth === width)) return; // a phone's bars come and go as it scrolls
  [scale, width] = [0, innerWidth];
  fit();
});
