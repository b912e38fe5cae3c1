/** @import {Started} from "./types.js" */
import { call } from "./api.js";
import { goToTable } from "./device.js";
import { leaveFor } from "./dom.js";

/**
 * @param {{game: string, seats: string[], names: (string | null)[], preset?: string,
 *   settings?: Record<string, string[]>, memory_aid: boolean}} body
 * @param {string} path
 */
export async function startTable(body, path = "/api/tables") {
  /** @type {Started} */
  const table = await call(path, { body });
  const tokens = table.seats.flatMap((seat) => (seat ? [seat.token] : []));
  if (tokens.length || !body.seats.includes("open")) await goToTable(table.id, tokens);
  else await leaveFor(`/join/${table.id}${new URL(table.invitation).hash}`);
}
