// What a player leaves for the designer: notes during a game, and a rating after it.

import { call, tablePath } from "../shared/api.js";
import { byId, find, handler, toast } from "../shared/dom.js";
import { untilHandedOver } from "./pass_device.js";
import { SeatField } from "./seat_field.js";

const dialog = find("#note-dialog", HTMLDialogElement);
const note = new SeatField("note");
const remark = new SeatField("remark");
const rating = find("#rating", HTMLFormElement);
const rater = find("#rater", HTMLSelectElement);
let ratersShown = "";

/**
 * @param {string | null} token Of the seat on show.
 * @param {[name: string, token: string][]} people Everyone on this device.
 */
export function offerFeedback(token, people) {
  byId("add-note").hidden = !token;
  if (token !== note.token) note.showFor(token);
  if (JSON.stringify(people) === ratersShown) return;
  ratersShown = JSON.stringify(people);
  rater.replaceChildren(...people.map(([name, theirs]) => new Option(name, theirs)));
  if (people.length > 1) rater.prepend(new Option("Who are you?", ""));
  rater.hidden = people.length < 2;
  rating.hidden = people.length === 0;
  rateAs(remark.token ?? rater.options[0]?.value ?? "");
}

/** @param {string} token Blank until someone on a shared device says who they are. */
function rateAs(token) {
  rater.value = token;
  byId("remark").toggleAttribute("disabled", !token);
  if ((token || null) === remark.token) return;
  remark.showFor(token || null);
  for (const star of rating.querySelectorAll("input")) star.checked = false;
}

/** @param {string} words */
function tell(words) {
  byId("rated").textContent = words;
}

byId("add-note").onclick = () => {
  byId("note-error").textContent = "";
  dialog.showModal();
};
byId("pin").onsubmit = handler(
  async () => {
    await untilHandedOver(note.send((token, text) => call(`${tablePath}/notes`, { token, body: { text } })));
    if (note.text) byId("note-error").textContent = "That is pinned, but not yet what you have typed since.";
    else dialog.close();
    toast("Your note is pinned to this move.");
  },
  (words) => Object.assign(byId("note-error"), { textContent: words }),
);
rater.onchange = () => {
  tell("");
  rateAs(rater.value);
};
find("#result-dialog", HTMLDialogElement).addEventListener("close", () => rateAs(rater.options[0]?.value ?? ""));
rating.onsubmit = handler(async () => {
  const [{ text: name, value: theirs }, stars] = [rater.selectedOptions[0], Number(new FormData(rating).get("stars"))];
  await remark.send((token, text) => call(`${tablePath}/rating`, { token, body: { stars, remark: text } }));
  if (rater.value === theirs && !remark.text) rateAs(rater.options[0].value);
  tell(`Thank you, ${name}.`);
}, tell);
