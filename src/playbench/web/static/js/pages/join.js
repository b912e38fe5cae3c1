/** @import {Company} from "../shared/types.js" */
import { call, tableId, tablePath } from "../shared/api.js";
import { goToTable, myName, myTables, rememberName } from "../shared/device.js";
import { byId, find, handler } from "../shared/dom.js";
import { personRow } from "../table/seats.js";

const name = find("#name", HTMLInputElement);
// Made here, so that trying again after a lost answer gets the same seat and not a second one.
const token = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join(
  "",
);

/** @param {string} words */
function explain(words) {
  byId("standing").textContent = words;
}

byId("join").onsubmit = handler(async () => {
  await call(`${tablePath}/seats`, { body: { invitation: location.hash.slice(1), name: name.value, token } });
  rememberName(name.value.trim());
  await goToTable(tableId, [token]);
}, explain);

handler(async () => {
  /** @type {Company} */
  const company = await call(`${tablePath}/company`);
  const hasRoom = company.seats.some((seat) => seat.is_open);
  const isSeated = Boolean(myTables()[tableId]?.length);
  byId("heading").textContent = `You are invited to ${company.title}`;
  byId("people").replaceChildren(...company.seats.map((seat, number) => personRow(seat, number)));
  explain(isSeated ? "This browser already has a seat here." : hasRoom ? "" : "Every seat is taken.");
  byId("join").hidden = !hasRoom;
  Object.assign(byId("watch"), { href: `/table/${tableId}`, hidden: false });
  if (isSeated) byId("watch").textContent = "Back to your seat";
  else name.value = myName();
}, explain)();
