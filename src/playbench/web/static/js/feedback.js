// What a player leaves for the designer: notes during a game, and a rating after it.

import { call, tablePath } from "./api.js";
import { byId, find, handler, toast } from "./dom.js";

const dialog = find("#note-dialog", HTMLDialogElement);
const note = find("#note", HTMLTextAreaElement);
const rating = find("#rating", HTMLFormElement);
const rater = find("#rater", HTMLSelectElement);
let ratersShown = "";

/**
 * @param {string | null} token Of the seat on show.
 * @param {[name: string, token: string][]} people Everyone on this device.
 */
export function offerFeedback(token, people) {
  byId("add-note").hidden = !token;
  byId("pin").onsubmit = handler(
    async () => {
      await call(`${tablePath}/notes`, { token, body: { text: note.value } });
      note.value = "";
      dialog.close();
      toast("Your note is pinned to this move.");
    },
    (words) => Object.assign(byId("note-error"), { textContent: words }),
  );
  if (JSON.stringify(people) === ratersShown) return;
  ratersShown = JSON.stringify(people);
  rater.replaceChildren(...people.map(([name, theirs]) => new Option(name, theirs)));
  rater.hidden = people.length < 2;
  rating.hidden = people.length === 0;
}

/** @param {string} words */
function tell(words) {
  byId("rated").textContent = words;
}

byId("add-note").onclick = () => {
  byId("note-error").textContent = "";
  dialog.showModal();
};
rating.onsubmit = handler(async () => {
  const { stars, remark } = Object.fromEntries(new FormData(rating));
  await call(`${tablePath}/rating`, { token: rater.value, body: { stars: Number(stars), remark } });
  const [name, next] = [rater.selectedOptions[0].text, rater.selectedIndex + 1];
  if (next < rater.length) {
    rating.reset();
    rater.selectedIndex = next;
  }
  tell(`Thank you, ${name}.`);
}, tell);
