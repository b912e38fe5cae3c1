// The screen between people who share a device. Behind it the page holds only what a spectator may see.

/** @import {Seat} from "../shared/types.js" */
import { Abandoned, byId, clearToast, find, make } from "../shared/dom.js";

const cover = find("#cover", HTMLDialogElement);
/** @type {Set<(error: Abandoned) => void>} */
const awaited = new Set();

/**
 * An answer is for the seat that asked. If the device changes hands first, whatever waits for it is abandoned.
 * @template Answer
 * @param {Promise<Answer>} answer
 * @returns {Promise<Answer>}
 */
export function untilHandedOver(answer) {
  return new Promise((resolve, reject) => {
    awaited.add(reject);
    answer.then(resolve, reject).finally(() => awaited.delete(reject));
  });
}

/** Takes away all that a seat has asked for, opened or been told, and where it was looking. */
export function sweepUp() {
  for (const abandon of awaited) abandon(new Abandoned());
  for (const dialog of document.querySelectorAll("dialog")) if (dialog !== cover) dialog.close();
  for (const complaint of document.querySelectorAll("dialog .error")) complaint.textContent = "";
  clearToast();
  getSelection()?.removeAllRanges();
  scrollTo(0, 0);
}

/**
 * @param {number[]} people The seats on this device, with the one to pass it to first.
 * @param {Seat[]} seats
 * @param {(seat: number) => void} uncover
 */
export function showCover(people, seats, uncover) {
  const buttons = people.map((seat, order) => {
    const onclick = () => {
      cover.close();
      uncover(seat);
    };
    return make("button", { onclick, className: order ? "" : "primary" }, `I am ${seats[seat].name}`);
  });
  byId("pass-to").textContent = `Pass the device to ${seats[people[0]].name}`;
  byId("uncover").replaceChildren(...buttons);
  if (!cover.open) cover.showModal();
}

export function removeCover() {
  cover.close();
}
