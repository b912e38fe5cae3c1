// The dialog of players: names, stand-ins, and the links to pass on.

/** @import {Seat} from "../shared/types.js" */
import { call, tablePath } from "../shared/api.js";
import { rememberName } from "../shared/device.js";
import { byId, find, handler, make, svgOf } from "../shared/dom.js";
import { untilHandedOver } from "./pass_device.js";
import { SeatField } from "./seat_field.js";
import { personRow } from "./seats.js";

const dialog = find("#people-dialog", HTMLDialogElement);
const name = new SeatField("name");
let stateOnShow = "";

/** @param {string} words */
function complain(words) {
  byId("people-error").textContent = words;
}

/**
 * @param {HTMLInputElement} field
 * @param {HTMLElement} button
 */
async function copy(field, button) {
  field.select();
  // The clipboard's own interface is missing on a plain http address, as on a home network.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  button.textContent = "Copied";
}

dialog.addEventListener("close", () => {
  name.showFor(null);
  const ownLink = byId("link-seat");
  find("input", HTMLInputElement, ownLink).value = "";
  find(".qr", HTMLElement, ownLink).replaceChildren();
});

/** @param {string} token */
async function showLinks(token) {
  const links = await untilHandedOver(call(`${tablePath}/links`, { token }));
  for (const kind of ["invitation", "watch", "seat"]) {
    const section = byId(`link-${kind}`);
    const [field, button] = [find("input", HTMLInputElement, section), find("button", HTMLElement, section)];
    field.value = links[kind].link;
    find(".qr", HTMLElement, section).replaceChildren(...svgOf(links[kind].qr).children);
    Object.assign(button, { textContent: "Copy", onclick: handler(() => copy(field, button), complain) });
    find(".warning", HTMLElement, section).hidden = links.is_shared;
  }
}

/**
 * @param {Seat[]} seats
 * @param {number} mine
 * @param {string | null} token
 * @param {number[]} waiting
 */
export function showPeople(seats, mine, token, waiting) {
  const isOver = waiting.length === 0;
  const state = JSON.stringify([seats, mine, token, waiting]);
  if (state === stateOnShow) return; // rebuilding the list would lose a touch in progress
  stateOnShow = state;
  const hasOpenSeat = Boolean(token) && !isOver && seats.some((seat) => seat.is_open);
  const rows = seats.map((seat, number) => {
    const handOver = handler(
      () => untilHandedOver(call(`${tablePath}/stand-in`, { token, body: { seat: number, bot: "normal" } })),
      complain,
    );
    const button = make("button", { onclick: handOver }, "Hand to a bot");
    const mayHandOver =
      token && !seat.bot && !isOver && (number === mine || !seat.is_connected || waiting.includes(number));
    return personRow(seat, number, ...(mayHandOver ? [button] : []));
  });
  byId("people").replaceChildren(...rows);
  byId("invite").hidden = byId("link-invitation").hidden = !hasOpenSeat;
  byId("for-a-seat").hidden = !token;
  byId("rename").onsubmit = handler(async () => {
    const { text } = name;
    await untilHandedOver(call(`${tablePath}/name`, { token, body: { name: text } }));
    rememberName(text.trim());
    if (name.text !== text) return;
    name.edit(token, () => "");
    dialog.close();
  }, complain);
  byId("invite").onclick = byId("show-people").onclick = handler(async () => {
    complain("");
    name.showFor(token, seats[mine]?.name);
    for (const section of dialog.querySelectorAll("details")) section.open = section.id === "link-invitation";
    if (token) await showLinks(token);
    dialog.showModal();
  });
}
