// What surrounds the pictures, at a table and in a replay: the players, the log, the rules and the scores.

/** @import {Company, Line, Result, Seat} from "../shared/types.js" */
import { call, tablePath } from "../shared/api.js";
import "./win_chances.js";
import { byId, find, handler, make, seatToken } from "../shared/dom.js";

/** @type {WeakMap<Element, Line[]>} */
const linesShown = new WeakMap();
const scrolledBack = new WeakSet();

/** @param {Company} company */
export function dress({ title, colours, seats }) {
  byId("title").textContent = title;
  for (const [name, colour] of Object.entries(colours)) document.documentElement.style.setProperty(`--${name}`, colour);
  seats.forEach(({ colour }, seat) => {
    document.documentElement.style.setProperty(`--seat-${seat}`, colour);
  });
}

/**
 * @param {Seat[]} seats
 * @param {number[]} waiting
 * @param {(seat: Seat, number: number) => string} noteOn
 */
export function showChips(seats, waiting, noteOn) {
  const chips = seats.map((seat, number) =>
    make(
      "li",
      { ariaCurrent: waiting.includes(number) ? "true" : null },
      seatToken(number, seat.colour),
      make("bdi", {}, seat.name),
      make("small", {}, noteOn(seat, number)),
    ),
  );
  byId("chips").replaceChildren(...chips);
}

/**
 * It follows new lines, unless its reader has scrolled back.
 * @param {HTMLElement} list
 * @param {Line[]} lines
 * @param {Seat[]} seats
 */
export function showLines(list, lines, seats) {
  const before = linesShown.get(list) ?? [];
  let same = 0;
  while (same < before.length && before[same][0] === lines[same]?.[0]) same++;
  while (list.children.length > same) list.lastChild?.remove();
  for (const [text, seat] of lines.slice(same)) {
    const item = list.appendChild(make("li", {}, text));
    if (seats[seat]) item.style.setProperty("--seat", seats[seat].colour);
  }
  linesShown.set(list, lines);
  follow(list);
}

/**
 * Marks what has happened since the player's own last move.
 * @param {number} first
 */
export function markFresh(first) {
  [...byId("log").children].forEach((line, at) => {
    line.classList.toggle("fresh", at >= first);
  });
}

/** @param {Element} list */
function follow(list) {
  if (!scrolledBack.has(list)) list.scrollTop = list.scrollHeight;
}

for (const list of document.querySelectorAll(".lines")) {
  let [lastTop, lastHeight] = [0, 0];
  new ResizeObserver(() => {
    follow(list);
    [lastTop, lastHeight] = [list.scrollTop, list.clientHeight];
  }).observe(list);
  list.addEventListener("scroll", () => {
    if (list.scrollHeight - list.scrollTop - list.clientHeight < 30) scrolledBack.delete(list);
    else if (list.scrollTop < lastTop && list.clientHeight === lastHeight) scrolledBack.add(list);
    [lastTop, lastHeight] = [list.scrollTop, list.clientHeight];
  });
}

/**
 * @param {Result} result
 * @param {Seat[]} seats
 */
export function showResult(result, seats) {
  const { scores, winners, parts, teams } = result;
  const rank = (/** @type {number} */ seat) => (winners.includes(seat) ? Infinity : scores[seat]);
  /** @type {[string, number[]][]} */
  const columns = scores.some(Boolean) ? [...parts, ["Total", scores]] : [];
  const rows = [...seats.keys()]
    .sort((a, b) => rank(b) - rank(a) || 0)
    .map((seat) =>
      make(
        "tr",
        { className: winners.includes(seat) ? "winner" : "" },
        make("th", {}, make("span", {}, seatToken(seat, seats[seat].colour), seats[seat].name)),
        ...teams.slice(seat, seat + 1).map((team) => make("td", {}, team)),
        ...columns.map(([, points]) => make("td", {}, String(Math.round(100 * points[seat]) / 100))),
      ),
    );
  const labels = [...(teams.length ? ["Team"] : []), ...columns.map(([label]) => label)];
  const head = make("tr", {}, make("td"), ...labels.map((label) => make("th", {}, label)));
  byId("verdict").textContent = result.verdict;
  byId("scores").replaceChildren(make("thead", {}, head), make("tbody", {}, ...rows));
  byId("scores").hidden = !scores.some(Boolean) && !teams.length; // it keeps no score, or was stopped early
  if (result.is_by_tiebreak) {
    byId("scores").prepend(make("caption", { className: "faint" }, "Decided on the tie-break."));
  }
  find("#download", HTMLAnchorElement).href = `${tablePath}/record`;
  find("#result-dialog", HTMLDialogElement).showModal();
}

byId("show-rules").onclick = handler(async () => {
  // The server writes this from Markdown, with all markup in the source turned off.
  byId("rulebook").innerHTML = (await call(`${tablePath}/rules`)).html;
  if (document.querySelector("#cover[open]")) return;
  find("#rules-dialog", HTMLDialogElement).showModal();
});

for (const dialog of document.querySelectorAll("dialog")) {
  if (!dialog.querySelector(".close")) continue;
  dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  });
}

// On a phone the controls lie over the foot of the page, which must leave room for them.
new ResizeObserver(() => {
  byId("tabletop").style.setProperty("--controls", `${byId("controls").offsetHeight}px`);
}).observe(byId("controls"));
