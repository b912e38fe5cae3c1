// No touch or key may land on a choice that appeared under it a moment before, as the second half of a double click would.

const NEAR = 24;
const GUARDED = "[data-moves], .picked, #buttons button, #menu button";

let timer = 0;
let last = { time: -Infinity, x: 0, y: 0 };

function moment() {
  return Number.parseFloat(getComputedStyle(document.documentElement).getPropertyValue("--settling"));
}

/**
 * Call it when new choices appear. Until they have settled, touches pass through them.
 * @param {() => void} then
 */
export function settle(then) {
  clearTimeout(timer);
  document.body.classList.add("settling");
  timer = setTimeout(() => {
    document.body.classList.remove("settling");
    then();
  }, moment());
}

export function isSettling() {
  return document.body.classList.contains("settling");
}

/**
 * A menu, or the next thing to pick, may open just where the last touch was.
 * @param {Event} event
 * @param {boolean} isInSamePlace
 */
function isTooSoon(event, isInSamePlace) {
  if (!(event.target instanceof Element && event.target.closest(GUARDED))) return false;
  if (isSettling() || (isInSamePlace && event.timeStamp - last.time < moment())) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return true;
  }
  last.time = event.timeStamp;
  return false;
}

addEventListener(
  "click",
  (event) => {
    const { x, y, detail } = event;
    if (detail > 0 && !isTooSoon(event, Math.hypot(x - last.x, y - last.y) < NEAR)) last = { ...last, x, y };
  },
  true,
);
addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    if (event.repeat) last.time = event.timeStamp;
    isTooSoon(event, true);
  },
  true,
);
