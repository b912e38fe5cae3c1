/** @import {Seat} from "../shared/types.js" */
import { make, seatToken } from "../shared/dom.js";

/** @param {Seat} seat */
export function statusOf(seat) {
  if (seat.bot) return seat.is_person ? "bot standing in" : seat.bot;
  if (seat.is_open) return "seat open";
  return seat.is_connected ? "" : "away";
}

/**
 * @param {Seat} seat
 * @param {number} number
 * @param {Node[]} actions
 */
export function personRow(seat, number, ...actions) {
  const about = make("div", {}, make("strong", {}, seat.name), make("small", {}, statusOf(seat)));
  return make("li", {}, seatToken(number, seat.colour), about, ...actions);
}
