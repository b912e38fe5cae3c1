// The door to the workbench. It stands at the printed link, and in place of any page that was asked for with no ticket.

import { call } from "../shared/api.js";
import { ownersToken, rememberOwnersToken } from "../shared/device.js";
import { byId, messageOf } from "../shared/dom.js";

const isAtTheLink = location.pathname === "/owner";

/** @param {string} key */
async function signIn(key) {
  history.replaceState(null, "", location.pathname);
  const { token } = await call("/api/owner", { token: key, body: { replaces: ownersToken() } });
  if (!rememberOwnersToken(token)) throw new Error("The workbench needs this browser to allow site data.");
}

addEventListener("hashchange", () => location.reload());
try {
  if (isAtTheLink && location.hash.length > 1) await signIn(location.hash.slice(1));
  if (!ownersToken())
    throw new Error("This browser is signed out. Open the link that the server printed as it started.");
  const page = new URL(isAtTheLink ? "/workbench" : location.href, location.href);
  page.searchParams.set("ticket", (await call("/api/workbench/tickets", { body: {} })).ticket);
  location.replace(page);
} catch (error) {
  byId("status").textContent = messageOf(error);
  byId("door").classList.add("shut");
}
