// What this browser remembers. There are no accounts: holding a seat's token is what makes it yours.

import { leaveFor } from "./dom.js";

/**
 * @param {"localStorage" | "sessionStorage"} place
 * @param {string} key
 * @returns {any}
 */
function read(place, key) {
  try {
    return JSON.parse(window[place].getItem(`playbench.1.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} place
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} False where the browser allows no storage.
 */
function write(place, key, value) {
  try {
    window[place].setItem(`playbench.1.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @returns {Record<string, string[]>} Tokens by table, the most recently opened first. */
export function myTables() {
  return read("localStorage", "tables") ?? {};
}

/**
 * The tokens also leave the address, so that copying it shares only a spectator's view.
 * @param {string} id
 * @param {string[]} tokens
 */
export function rememberTable(id, tokens) {
  const { [id]: earlier = [], ...others } = myTables();
  write("localStorage", "tables", { [id]: [...new Set([...earlier, ...tokens])], ...others });
  if (write("sessionStorage", id, tokens)) history.replaceState(null, "", location.pathname);
}

/**
 * A game that was started again has the same seats as the one before.
 * @param {string} id
 * @param {string} before
 */
export function keepSeats(id, before) {
  const tables = myTables();
  if (tables[before]) write("localStorage", "tables", { [id]: tables[before], ...tables });
}

/** @param {string} id */
export function forgetTable(id) {
  const { [id]: _, ...others } = myTables();
  write("localStorage", "tables", others);
}

/**
 * The seats that this tab plays.
 * @param {string} id
 * @returns {string[]}
 */
export function tokensHere(id) {
  if (location.hash === "#watch") return [];
  const linked = location.hash.slice(1).split(",").filter(Boolean);
  return linked.length ? linked : (read("sessionStorage", id) ?? myTables()[id] ?? []);
}

/**
 * @param {string} id
 * @param {string[]} tokens
 */
export function goToTable(id, tokens) {
  return leaveFor(`/table/${id}#${tokens.join(",")}`);
}

/** @returns {string | null} What this browser got for the owner's key. */
export function ownersToken() {
  return read("localStorage", "owner");
}

/** @param {string | null} token */
export function rememberOwnersToken(token) {
  return write("localStorage", "owner", token);
}

/** @type {Map<string, string | null>} For a browser that allows no storage. */
const drafts = new Map();

/**
 * What was typed in this tab and has not been sent.
 * @param {string} key
 * @returns {string | null}
 */
export function draftOf(key) {
  return drafts.has(key) ? (drafts.get(key) ?? null) : read("sessionStorage", `draft.${key}`);
}

/**
 * @param {string} key
 * @param {string | null} text
 */
export function keepDraft(key, text) {
  if (write("sessionStorage", `draft.${key}`, text)) drafts.delete(key);
  else drafts.set(key, text);
}

/**
 * What was changed in the editor and not saved. It outlasts the tab.
 * @param {string} version
 * @returns {Record<string, any> | null}
 */
export function editsOf(version) {
  return read("localStorage", `edits.${version}`);
}

/**
 * @param {string} version
 * @param {object | null} edits
 */
export function keepEdits(version, edits) {
  return write("localStorage", `edits.${version}`, edits);
}

/** @returns {string} */
export function myName() {
  return read("localStorage", "name") ?? "";
}

/** @param {string} name */
export function rememberName(name) {
  write("localStorage", "name", name);
}

/** @param {string} game */
export function knowsHowToPlay(game) {
  return Boolean(read("localStorage", `knows.${game}`));
}

/** @param {string} game */
export function rememberHowToPlay(game) {
  write("localStorage", `knows.${game}`, true);
}

/**
 * @param {string} game
 * @returns {string | null} How many play in its watch, if this tab has one.
 */
export function playersWatched(game) {
  return read("sessionStorage", `watch.${game}`);
}

/**
 * @param {string} game
 * @param {string | null} players
 */
export function keepWatching(game, players) {
  write("sessionStorage", `watch.${game}`, players);
}
