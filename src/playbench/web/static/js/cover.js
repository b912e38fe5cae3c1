// The screen between people who share a device. Behind it the page holds only what a spectator may see.

/** @import {Seat} from "./types.js" */
import { byId, find, make } from "./dom.js";

const cover = find("#cover", HTMLDialogElement);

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
