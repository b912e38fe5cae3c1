export class Unreachable extends Error {}

/** The id in the address of a table, an invitation or a replay. */
export const tableId = location.pathname.split("/")[2] ?? "";
export const tablePath = `/api/tables/${tableId}`;

/**
 * @param {string} path
 * @param {{token?: string | null, body?: object}} request With a body, it is a POST.
 * @returns {Promise<any>}
 */
export async function call(path, { token, body } = {}) {
  let response;
  let answer;
  try {
    response = await fetch(path, {
      method: body ? "POST" : "GET",
      headers: token ? { Authorization: `Bearer ${token}`, Prefer: "return=minimal" } : {},
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: AbortSignal.timeout(60_000),
    });
    answer = await response.json();
  } catch {
    throw new Unreachable("The server cannot be reached.");
  }
  if (!response.ok) throw new Error(answer.error);
  return answer;
}
