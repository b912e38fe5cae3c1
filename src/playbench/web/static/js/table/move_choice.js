// Offers the legal moves: as targets in the pictures, as buttons, and to the keyboard.

/** @import {Choice} from "../shared/types.js" */
/** @import {Thing} from "./selection.js" */
/** @import {Point} from "./dragging.js" */
import { byId, make, toast } from "../shared/dom.js";
import { watchDrags } from "./dragging.js";
import { copyOf } from "./enlarging.js";
import { turn, turnerAt, turnToMove } from "./pickers.js";
import * as selection from "./selection.js";
import { isSettling, settle } from "./settling.js";
import { openTab } from "./tabs.js";

const MOST_BUTTONS_OF_A_KIND = 12;
const MOST_IN_ONE_COLUMN = 6;
const MOST_READ_OUT = 4;
/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const menu = byId("menu");
/** @type {Choice[]} */
let choices = [];
/** @type {(move: string) => void} */
let play = () => {};
let usesKeyboard = false;
let isByFinger = false;
let hinted = "";
/** Where the last move was made, so that the keyboard can go on from there. */
let lastPlace = /** @type {DOMRect | null} */ (null);
/** A drop waits here for the choices that picking up leads to. */
let dropped = /** @type {[from: Point, to: Point] | null} */ (null);

function lit() {
  return [
    .../** @type {NodeListOf<Thing>} */ (
      byId("tabletop").querySelectorAll('[data-moves]:not([data-moves=""]), [data-turns]')
    ),
  ];
}

function targets() {
  return lit().filter((target) => target.dataset.moves);
}

/** Those that turn a dial are among them. */
function targetsOnShow() {
  return lit().filter((target) => !target.closest(".closed, .unpicked") && target.ariaDisabled !== "true");
}

/** @param {Thing} target */
function choicesAt(target) {
  return (target.dataset.moves ?? "").split(" ").flatMap((position) => choices[Number(position)] ?? []);
}

/** @param {Choice} choice */
function inWords({ label, note }) {
  return note ? `${label} (${note})` : label;
}

/** @param {Choice} choice */
function buttonFor({ move, label, note, is_minor }) {
  const properties = { className: is_minor ? "" : "primary", value: move, onclick: () => play(move) };
  return make("button", properties, label, note && make("small", {}, note));
}

/** @param {Choice} choice */
function barButtonFor(choice) {
  if (!choice.asks_first) return buttonFor(choice);
  const button = buttonFor({ ...choice, note: "" });
  button.onclick = (event) => {
    event.stopPropagation();
    openMenu(button, [{ ...choice, is_minor: false }]);
  };
  return button;
}

/** @param {Choice[]} alike */
function pickerFor(alike) {
  const list = make("select", { ariaLabel: "Move" }, ...alike.map((one) => new Option(inWords(one), one.move)));
  return [list, make("button", { className: "primary", onclick: () => play(list.value) }, "Play it")];
}

function closeMenu() {
  menu.hidden = true;
  menu.replaceChildren();
  document.querySelector(".asked")?.classList.remove("asked");
}

/**
 * A card is too small to read on a phone, so there its first touch shows it large.
 * @param {Thing} target
 */
function touch(target, options = choicesAt(target)) {
  lastPlace = target.getBoundingClientRect();
  const isUnread = isByFinger && target.matches(".piece");
  if (target.dataset.names && selection.pickIfMoreFollows(target, options)) showSelection();
  else if (options.length === 1 && !(options[0].asks_first || isUnread)) play(options[0].move);
  else openMenu(target, options);
}

function showButtons() {
  const first = selection.firstPicked();
  const loose = first ? selection.wholeMoves() : choices.filter((choice) => choice.is_button);
  const kinds = [...new Set(loose.map(({ kind }) => kind))].map((kind) => loose.filter((one) => one.kind === kind));
  const controls = kinds.flatMap((alike) =>
    alike.length > MOST_BUTTONS_OF_A_KIND ? pickerFor(alike) : alike.map(barButtonFor),
  );
  const about = make("p", { className: "selected", role: "status" }, `${first?.dataset.title}. Now touch what is lit.`);
  byId("buttons").replaceChildren(
    ...(first ? [about, ...controls, make("button", { onclick: callOff }, "Cancel")] : controls),
  );
}

function showSelection() {
  closeMenu();
  selection.lightUp();
  showButtons();
  labelTargets();
  markHint(hinted);
  if (usesKeyboard) focusNearby();
  bringTargetsIntoView();
}

function callOff() {
  lastPlace = selection.firstPicked()?.getBoundingClientRect() ?? lastPlace;
  selection.putAllBack();
  showSelection();
}

function focusNearby() {
  const distance = (/** @type {Element} */ target) => {
    const { x, y } = target.getBoundingClientRect();
    return lastPlace ? Math.hypot(x - lastPlace.x, y - lastPlace.y) : 0;
  };
  const offered = [...targetsOnShow(), ...byId("buttons").querySelectorAll("button")];
  offered.sort((a, b) => distance(a) - distance(b))[0]?.focus();
}

/** When what had the keyboard's focus has gone, the nearest choice takes it. */
export function keepFocus() {
  const hasLostFocus = !document.activeElement?.getClientRects().length || document.activeElement === document.body;
  if (usesKeyboard && hasLostFocus && choices.length) focusNearby();
}

/** @param {Element | null} handle */
function pickUpAt(handle) {
  const position = handle?.closest("[data-drag]")?.getAttribute("data-drag");
  return position ? choices[Number(position)] : undefined;
}

function finishDrop() {
  if (!dropped || !choices.length || isSettling()) return;
  const [origin, target] = dropped.map(({ x, y }) =>
    targetOf({ target: document.elementsFromPoint(x, y).find((element) => !turnerAt(element)) ?? null }),
  );
  dropped = null;
  if (!target || target === origin) return;
  const options = choicesAt(target).filter((choice) => choice !== pickUpAt(target));
  if (options.length) touch(target, options);
}

/**
 * @param {Element} target
 * @param {Choice[]} options
 */
function openMenu(target, options) {
  closeMenu();
  target.classList.add("asked");
  menu.replaceChildren(isByFinger && target.matches(".piece") ? copyOf(target) : "", ...options.map(buttonFor));
  menu.classList.toggle("long", options.length > MOST_IN_ONE_COLUMN);
  menu.hidden = false;
  const box = target.getBoundingClientRect();
  const left = box.left + box.width / 2 - menu.offsetWidth / 2;
  const top = box.top > menu.offsetHeight + 12 ? box.top - menu.offsetHeight - 4 : box.bottom + 4;
  menu.style.left = `${scrollX + Math.max(4, Math.min(left, innerWidth - menu.offsetWidth - 4))}px`;
  menu.style.top = `${scrollY + Math.max(4, Math.min(top, innerHeight - menu.offsetHeight - 4))}px`;
  menu.querySelector("button")?.focus({ preventScroll: true });
}

/**
 * @param {Thing} from
 * @param {[number, number]} direction
 */
function focusTowards(from, [dx, dy]) {
  const start = from.getBoundingClientRect();
  const ahead = targetsOnShow().flatMap((target) => {
    const box = target.getBoundingClientRect();
    const [x, y] = [
      box.x + box.width / 2 - start.x - start.width / 2,
      box.y + box.height / 2 - start.y - start.height / 2,
    ];
    const [along, aside] = [x * dx + y * dy, Math.abs(x * dy + y * dx)];
    return along > 2 ? [{ target, distance: along + 3 * aside }] : [];
  });
  ahead.sort((a, b) => a.distance - b.distance)[0]?.target.focus();
}

function labelTargets() {
  for (const target of targets()) {
    const all = choicesAt(target).map(inWords);
    const moves = all.slice(0, MOST_READ_OUT).join(", or ") + (all.length > MOST_READ_OUT ? ", and more" : "");
    const words = target.dataset.title ? `${moves}. ${target.dataset.title}` : moves;
    target.setAttribute("role", "button");
    target.setAttribute("tabindex", "0");
    target.setAttribute("aria-label", words);
    if (target instanceof HTMLElement) continue;
    const tooltip = target.querySelector("title") ?? document.createElementNS(target.namespaceURI, "title");
    target.appendChild(tooltip).textContent = words;
  }
}

/**
 * Call it whenever the pictures change. With no choices, nothing can be touched.
 * @param {Choice[]} offered
 * @param {(move: string) => void} onMove
 */
export function offer(offered, onMove) {
  play = onMove;
  if (JSON.stringify(offered) !== JSON.stringify(choices)) {
    choices = offered;
    closeMenu();
    selection.startAfresh(choices);
    showButtons();
    markHint("");
    if (choices.length) settle(finishDrop);
  }
  selection.lightUp();
  document.body.classList.toggle("choosing", choices.length > 0);
  labelTargets();
  keepFocus();
  // The caller has yet to finish showing this frame.
  queueMicrotask(finishDrop);
}

/**
 * @param {string} move
 * @returns {string} The move as it is offered.
 */
export function markHint(move) {
  hinted = move;
  for (const target of targets()) {
    const isHinted = choicesAt(target).some((choice) => choice.move === move);
    target.classList.toggle("hinted", isHinted);
  }
  const marked = targets().filter((target) => target.classList.contains("hinted"));
  if (marked.length && marked.every((target) => target.closest(".closed")))
    openTab(marked[0].closest("svg")?.ariaLabel ?? "");
  for (const button of byId("buttons").querySelectorAll("button")) {
    button.classList.toggle("hinted", move !== "" && button.value === move);
  }
  for (const option of byId("buttons").querySelectorAll("option")) if (option.value === move) option.selected = true;
  const choice = choices.find((one) => one.move === move);
  return choice ? inWords(choice) : "";
}

/** @param {string} move */
export function turnDialsTo(move) {
  turnToMove(choices.findIndex((choice) => choice.move === move));
}

/** On a phone, a move can lead to choices that are all out of sight. */
export function bringTargetsIntoView() {
  const foot = byId("controls").getBoundingClientRect().top;
  const isInSight = (/** @type {Element} */ target) => {
    const { top, bottom } = target.getBoundingClientRect();
    return bottom > 0 && (top + bottom) / 2 < foot;
  };
  const shown = targetsOnShow();
  if (!shown.some(isInSight)) shown[0]?.scrollIntoView({ block: "center", behavior: "smooth" });
}

/** @param {{target: EventTarget | null}} event */
function targetOf({ target }) {
  const found = target instanceof Element ? target.closest("[data-moves]") : null;
  return (found instanceof SVGElement || found instanceof HTMLElement) && choices.length ? found : null;
}

/**
 * A finger cannot hover, so its touch shows the tooltip.
 * @param {Event} event
 */
function explain(event) {
  if (!(event instanceof PointerEvent && event.pointerType === "touch" && event.target instanceof SVGElement)) return;
  const words = event.target.closest("g:has(> title)")?.querySelector("title")?.textContent;
  if (words) toast(words);
}

watchDrags(
  (handle) => {
    const choice = pickUpAt(handle);
    if (choice) play(choice.move);
    turn(turnerAt(handle.querySelector("[data-turns][data-to]")));
  },
  (from, to) => {
    dropped = [from, to];
    finishDrop();
  },
);
document.addEventListener("click", (event) => {
  const target = targetOf(event);
  const picked = event.target instanceof Element && event.target.closest(".picked");
  if (event.target instanceof HTMLButtonElement)
    lastPlace = event.target.closest("#menu") ? lastPlace : event.target.getBoundingClientRect();
  if (target) return touch(target);
  if (picked) {
    selection.putBack(picked);
    return showSelection();
  }
  if (menu.hidden && !turnerAt(event.target)) explain(event);
  closeMenu();
  keepFocus();
});
document.addEventListener("turned", () => {
  closeMenu();
  labelTargets();
  document.querySelector("[data-picker].hinted")?.classList.remove("hinted");
});
document.addEventListener("pointerdown", ({ pointerType }) => {
  [usesKeyboard, isByFinger] = [false, pointerType === "touch"];
  dropped = null;
});
document.addEventListener("keydown", (event) => {
  const target = targetOf(event);
  usesKeyboard = !(event.target instanceof Element && event.target.matches("input, textarea"));
  [dropped, isByFinger] = [null, false];
  if (event.key === "Escape" && menu.hidden && selection.firstPicked()) callOff();
  if (event.key === "Escape" && !menu.hidden) {
    /** @type {HTMLElement | null} */ (document.querySelector(".asked"))?.focus();
    closeMenu();
  }
  const focused = target ?? turnerAt(event.target);
  if (!focused || !(event.key in DIRECTIONS || event.key === "Enter" || event.key === " ")) return;
  event.preventDefault();
  if (event.key in DIRECTIONS) focusTowards(focused, DIRECTIONS[event.key]);
  else if (target) touch(target);
});
