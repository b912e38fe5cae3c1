// What every page behind the door does with the browser's token: downloads, and signing out.

import { call, fetchFile, NotAllowed } from "../shared/api.js";
import { ownersToken, rememberOwnersToken } from "../shared/device.js";
import { handler, make } from "../shared/dom.js";

const TIME_TO_START_A_DOWNLOAD = 60_000;

/** @param {HTMLAnchorElement} link */
async function download(link) {
  const file = await fetchFile(link.href);
  const href = URL.createObjectURL(file);
  make("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), TIME_TO_START_A_DOWNLOAD);
}

const signOut = handler(async () => {
  await call("/api/workbench/sign-out", { body: {} }).catch((error) => {
    if (!(error instanceof NotAllowed)) throw error; // else it has expired already
  });
  rememberOwnersToken(null);
  location.replace("/workbench");
});

document.addEventListener("click", (event) => {
  const target = event.target instanceof Element ? event.target.closest("a[download], #sign-out") : null;
  if (target instanceof HTMLAnchorElement) handler(() => download(target))(event);
  else if (target) signOut();
});
addEventListener("pageshow", ({ persisted }) => persisted && !ownersToken() && location.reload());

const address = new URL(location.href);
address.searchParams.delete("ticket");
history.replaceState(null, "", address);
