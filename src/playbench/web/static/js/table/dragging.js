// Follows a pointer that drags something which the art has marked, and draws a line behind it.

import { byId } from "../shared/dom.js";

/** @typedef {{x: number, y: number}} Point In the window. */

const LEAST_DISTANCE = 10;

/**
 * @param {Point} from
 * @param {Point} to
 */
function drawLine(from, to) {
  Object.assign(byId("drag-line").style, {
    left: `${from.x}px`,
    top: `${from.y}px`,
    width: `${Math.hypot(to.x - from.x, to.y - from.y)}px`,
    rotate: `${Math.atan2(to.y - from.y, to.x - from.x)}rad`,
  });
  byId("drag-line").hidden = false;
}

/**
 * @param {(handle: SVGElement) => void} pickUp
 * @param {(from: Point, to: Point) => void} drop
 */
export function watchDrags(pickUp, drop) {
  /** @type {{handle: SVGElement, pointer: number, from: Point} | null} */
  let held = null;
  let hasMoved = false;

  document.addEventListener("pointerdown", ({ target, button, isPrimary, pointerId, x, y }) => {
    if (!isPrimary) return;
    const handle = target instanceof Element && button === 0 ? target.closest(".choosing [data-drag]") : null;
    held = handle instanceof SVGElement ? { handle, pointer: pointerId, from: { x, y } } : null;
    hasMoved = false;
    // Not every browser heeds touch-action inside an SVG.
    held?.handle.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  });
  document.addEventListener("pointermove", ({ pointerId, x, y }) => {
    if (held?.pointer !== pointerId) return;
    if (!hasMoved && Math.hypot(x - held.from.x, y - held.from.y) >= LEAST_DISTANCE) {
      hasMoved = true;
      // The next frame replaces the handle, so something that stays must hold the pointer.
      byId("tabletop").setPointerCapture(pointerId);
      pickUp(held.handle);
    }
    if (hasMoved) drawLine(held.from, { x, y });
  });
  for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
    document.addEventListener(ending, ({ pointerId, x, y }) => {
      if (held?.pointer !== pointerId) return;
      if (hasMoved && ending === "pointerup") drop(held.from, { x, y });
      held = null;
      byId("drag-line").hidden = true;
    });
  }
  // The click that ends a drag would close the menu that the drop has opened.
  document.addEventListener("click", (event) => hasMoved && event.detail > 0 && event.stopPropagation(), true);
}
