import { ownersToken } from "./device.js";

export class Unreachable extends Error {}
export class NotAllowed extends Error {}

export const SPECTATOR = -1;

/** The id in the address of a table, an invitation or a replay. */
export const tableId = location.pathname.split("/")[2] ?? "";
export const tablePath = `/api/tables/${tableId}`;

/** @returns {never} */
function unreachable() {
  throw new Unreachable("The server cannot be reached.");
}

/**
 * @param {string} path
 * @param {string | null | undefined} token
 * @param {RequestInit} request
 */
async function answerTo(path, token, request = {}) {
  /** @type {HeadersInit} */
  const headers = token ? { Authorization: `Bearer ${token}`, Prefer: "return=minimal" } : {};
  const response = await fetch(path, { ...request, headers }).catch(unreachable);
  if (response.ok) return response;
  const isPage = !new URL(response.url).pathname.startsWith("/api/");
  const words = isPage ? "That cannot be opened. Reload the page." : (await response.json().catch(unreachable)).error;
  throw new (response.status === 401 ? NotAllowed : Error)(words);
}

/**
 * @param {string} path
 * @param {{token?: string | null, body?: object}} request With a body, it is a POST.
 * @returns {Promise<any>}
 */
export async function call(path, { token, body } = {}) {
  const response = await answerTo(path, path.startsWith("/api/workbench/") ? ownersToken() : token, {
    method: body ? "POST" : "GET",
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal: AbortSignal.timeout(60_000),
  });
  return response.json().catch(unreachable);
}

/**
 * @param {string} path
 * @param {File} file
 * @param {number} most Bytes.
 */
export function upload(path, file, most) {
  if (file.size > most) throw new Error(`${file.name} is larger than the limit of ${most / 2 ** 20} MB.`);
  return call(path, { body: file });
}

/** @param {string} address Of a page or a download of the workbench. */
export async function fetchFile(address) {
  const response = await answerTo(address, ownersToken());
  const [, name = ""] =
    /filename\*?=(?:utf-8''|")([^"]*)/.exec(response.headers.get("Content-Disposition") ?? "") ?? [];
  const content = await response.blob().catch(unreachable);
  return new File([content], decodeURIComponent(name), { type: content.type });
}
