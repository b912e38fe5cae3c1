// Shows a frame's pictures, and animates what differs from the last.

/** @import {Frame, Panel} from "../shared/types.js" */
import { byId, find, svgOf } from "../shared/dom.js";
import { putAway } from "./enlarging.js";
import { enter, mayAnimate } from "./entrances.js";
import { showPickers, turnerAt } from "./pickers.js";
import { factsPanel } from "./plain_view.js";
import { showSpread } from "./spread.js";
import { showTabs } from "./tabs.js";

const AREAS = ["board", "shelf", "focus", "supply", "seats", "tabs"];

/** @type {Map<string, {svg: string, picture: SVGSVGElement}>} By label. */
let onShow = new Map();

/** @param {Record<string, string>} stamps */
export function addStamps(stamps) {
  for (const [id, markup] of Object.entries(stamps)) {
    if (!document.getElementById(id)) find("#stamps", SVGElement).append(...svgOf(markup).children);
  }
}

/** The stamps and the dials go too, since they show what the last viewer has seen and meant to do. */
export function clearPanels() {
  showPanels({ panels: [], facts: null, waiting: [] });
  putAway();
  find("#stamps", SVGElement).replaceChildren();
}

export function stampsHeld() {
  return [...find("#stamps", SVGElement).children].map((stamp) => stamp.id);
}

/** @param {SVGSVGElement | undefined} picture */
function piecesIn(picture) {
  const pieces = [...(picture?.querySelectorAll("g") ?? [])].filter((group) => group.dataset.key);
  return new Map(pieces.map((piece) => [piece.dataset.key, piece]));
}

/**
 * @param {SVGSVGElement | undefined} before
 * @param {SVGSVGElement} after
 */
function animate(before, after) {
  const earlier = piecesIn(before);
  for (const [key, piece] of piecesIn(after)) {
    const { at = "" } = piece.dataset;
    const from = earlier.get(key)?.dataset.at;
    if (from === undefined) enter(piece);
    else if (from !== at) {
      const [[x, y], [toX, toY]] = [from, at].map((place) => place.split(" ").map(Number));
      piece.animate({ translate: [`${x - toX}px ${y - toY}px`, "0 0"] }, { duration: 450, easing: "ease-in-out" });
    }
  }
}

/** @param {Panel} panel */
function pictureOf({ svg, label, across, down }) {
  const picture = svgOf(svg);
  picture.classList.add("panel");
  picture.setAttribute("viewBox", `0 0 ${across} ${down}`);
  picture.setAttribute("role", "group");
  picture.setAttribute("aria-label", label);
  picture.style.setProperty("--shape", String(across / down));
  return picture;
}

/** @param {Pick<Frame, "panels" | "facts" | "pickers" | "mats" | "waiting">} frame */
export function showPanels({ panels, facts, waiting, pickers = {}, mats = [] }) {
  const before = onShow;
  const mayMove = before.size > 0 && mayAnimate();
  const inHand = turnerAt(document.activeElement)?.ariaLabel;
  onShow = new Map();
  panels.forEach((panel, order) => {
    const old = before.get(panel.label);
    const picture = old?.svg === panel.svg ? old.picture : pictureOf(panel);
    if (mayMove && picture !== old?.picture) animate(old?.picture, picture);
    picture.style.order = String(order);
    onShow.set(panel.label, { svg: panel.svg, picture });
  });
  const kept = new Set([...onShow.values()].map(({ picture }) => /** @type {Element} */ (picture)));
  kept.add(byId("spread")).add(byId("zoom"));
  // A picture that is the same stays where it is, so that a touch in progress on it is not lost.
  for (const area of AREAS.map(byId)) {
    const wanted = panels.flatMap((panel) => (panel.area === area.id && onShow.get(panel.label)?.picture) || []);
    const { scrollTop } = area;
    area.append(...wanted.filter((picture) => picture.parentNode !== area));
    for (const child of [...area.children]) if (!kept.has(child)) child.remove();
    area.scrollTop = scrollTop;
  }
  showPickers(pickers);
  const turners = [...document.querySelectorAll("[data-turns]")].map(turnerAt);
  if (inHand) turners.find((turner) => turner?.ariaLabel === inHand)?.focus({ preventScroll: true });
  const isTab = (/** @type {Panel} */ panel) => panel.area === "tabs";
  byId("tabbed").style.setProperty("--order", String(panels.findIndex(isTab)));
  byId("board").style.setProperty("--order", String(panels.findIndex(({ area }) => area === "board")));
  showTabs(panels.filter(isTab).map(({ label }) => label));
  if (facts) byId(mats.length ? "focus" : "board").append(factsPanel(facts));
  showSpread(mats, waiting);
}

// A whole board is small on a phone.
byId("zoom").onclick = () => {
  const [zoom, board] = [byId("zoom"), byId("board")];
  zoom.ariaPressed = String(zoom.ariaPressed !== "true");
  const lit = board.querySelector('[data-moves]:not([data-moves=""])');
  board.scrollTo(board.clientWidth / 2, board.clientHeight / 2);
  lit?.scrollIntoView({ block: "nearest", inline: "center" });
};
