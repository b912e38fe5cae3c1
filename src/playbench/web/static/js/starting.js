import { call } from "./api.js";
import { goToTable } from "./device.js";

/**
 * @param {{game: string, seats: string[], names: (string | null)[], preset?: string,
 *   settings?: Record<string, string[]>, memory_aid: boolean}} body
 */
export async function startTable(body) {
  /** @type {{id: string, seats: ({token: string} | null)[], invitation: string}} */
  const table = await call("/api/tables", { body });
  const tokens = table.seats.flatMap((seat) => (seat ? [seat.token] : []));
  if (tokens.length || !body.seats.includes("open")) goToTable(table.id, tokens);
  else location.assign(`/join/${table.id}${new URL(table.invitation).hash}`);
}
