/** @import {Change, Control, Fault} from "../shared/types.js" */
import { call, upload } from "../shared/api.js";
import { editsOf, keepEdits } from "../shared/device.js";
import { byId, find, handler, leaveFor, make, messageOf, toast } from "../shared/dom.js";
import { clearForm } from "../shared/drafts.js";
import { sendActions } from "./actions.js";
import { Fields } from "./editor/fields.js";
import { offerToWatch } from "./editor/watch.js";

const QUIET_TIME = 250;
const MOST_LISTED = 30;

const addresses = /** @type {Record<string, string>} */ (byId("editor").dataset);
const text = find("#rulebook", HTMLTextAreaElement);
const filter = find("#filter", HTMLInputElement);
offerToWatch(addresses.game);
const form = await call(addresses.form).catch((error) => {
  byId("numbers").replaceChildren(make("p", { className: "error" }, messageOf(error)));
  throw error;
});
let fields = new Fields(byId("numbers"), form, form.values);
const saved = { values: fields.values(), rulebook: /** @type {string} */ (form.rulebook) };
const place = `${addresses.game} ${addresses.version}`;
/** @type {[table: string, row: number] | undefined} Whose face is on show. */
let rowShown = form.tables[0] && [form.tables[0].key, 0];
let isKept = true;
let latestCheck = 0;
/** As of the last draft without a fault, so that a slip does not wipe the marks. */
let changes = { unsaved: /** @type {Change[]} */ ([]), from_parent: /** @type {Change[]} */ ([]) };

function draft() {
  return { values: fields.values(), rulebook: text.value };
}

function newValues() {
  return Object.entries(fields.values()).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(saved.values[key]),
  );
}

function hasNewNumbers() {
  return newValues().length > 0;
}

function hasEdits() {
  return hasNewNumbers() || text.value !== saved.rulebook;
}

/** Only what was changed is kept, so the rest still follows the game's files. */
function keepAndCheck() {
  const rulebook = text.value === saved.rulebook ? undefined : text.value;
  isKept = keepEdits(place, hasEdits() ? { values: Object.fromEntries(newValues()), rulebook } : null);
  byId("next-step").classList.toggle("set-aside", hasEdits());
  byId("discard").hidden = !hasEdits();
  check();
}

/** @param {import("./editor/fields.js").Values} values */
function showValues(values) {
  fields = new Fields(byId("numbers"), form, values);
  fields.showOnly(filter.value);
  showParts();
  keepAndCheck();
}

function naming() {
  return { name: find("#name", HTMLInputElement).value, about: find("#tries", HTMLTextAreaElement).value };
}

/**
 * @param {HTMLElement} list
 * @param {(string | Node)[]} lines
 */
function showList(list, lines) {
  const more = lines.length > MOST_LISTED ? [`And ${lines.length - MOST_LISTED} more.`] : [];
  list.replaceChildren(...[...lines.slice(0, MOST_LISTED), ...more].map((line) => make("li", {}, line)));
}

/** @param {Change} change */
function inWords([key, was, now]) {
  if (was === null || now === null) return `${key}: ${was === null ? "added" : "removed"}`;
  return `${key}: ${was || "blank"} → ${now || "blank"}`;
}

/** @param {Fault} fault */
function pointingAt(fault) {
  const onclick = () => {
    filter.value = "";
    fields.showOnly("");
    showTab(false);
    fields.goTo(fault);
  };
  return fault.key ? make("button", { className: "link", onclick }, fault.message) : fault.message;
}

function showParts() {
  const sections = [...byId("numbers").querySelectorAll("section")].filter((section) => !section.hidden);
  const parts = sections.map((section) => ({ words: section.querySelector("h2")?.textContent ?? "", section }));
  const buttons = [...parts, { words: "Save", section: find("aside", HTMLElement) }].map(({ words, section }) =>
    make("button", { className: "link", onclick: () => section.scrollIntoView(), ariaLabel: `Go to ${words}` }, words),
  );
  byId("parts").replaceChildren(...(parts.length > 2 ? buttons : []));
}

/**
 * @param {string} id
 * @param {Change[]} listed
 * @param {string[]} others
 */
function showChanges(id, listed, others = []) {
  const lines = [...listed.map(inWords), ...others];
  showList(find("ul", HTMLElement, byId(id)), lines);
  byId(id).hidden = lines.length === 0;
}

async function check(wait = QUIET_TIME) {
  const mine = ++latestCheck;
  await new Promise((resume) => setTimeout(resume, wait));
  if (mine !== latestCheck) return;
  const hasNewText = text.value !== saved.rulebook;
  const body = hasNewText || !byId("text").hidden ? draft() : { values: fields.values() };
  rowShown = fields.rowInHand() ?? rowShown;
  Object.assign(body, { row: rowShown });
  const answer = await call(addresses.draft, { body }).catch((error) => ({ faults: [{ message: messageOf(error) }] }));
  if (mine !== latestCheck) return;
  if (answer.unsaved) changes = answer;
  const [{ faults, rulebook }, { unsaved, from_parent }] = [answer, changes];
  fields.mark(faults, unsaved, from_parent);
  showList(byId("faults"), faults.map(pointingAt));
  showChanges("unsaved", unsaved, hasNewText ? ["The rulebook's text"] : []);
  showChanges("from-parent", from_parent);
  if (rulebook !== undefined) byId("preview").innerHTML = rulebook; // from Markdown, with all markup turned off
  if (answer.face !== undefined) byId("face").innerHTML = answer.face; // drawn by the server, which escapes all text
  byId("warnings").textContent = answer.warnings?.join(" ") ?? "";
  byId("untouched").hidden = hasNewText || hasNewNumbers();
  byId("save-text").hidden = !addresses.wording || !hasNewText || hasNewNumbers();
}

/** @param {boolean} isText */
function showTab(isText) {
  byId("numbers").hidden = filter.hidden = byId("parts").hidden = isText;
  byId("text").hidden = !isText;
  byId("show-numbers").ariaPressed = String(!isText);
  byId("show-text").ariaPressed = String(isText);
  const title = Math.max(0, text.value.search(/^# /m)); // what comes before it is machinery
  text.scrollTop ||= (text.scrollHeight * title) / text.value.length;
  check(0);
}

/**
 * @param {string} address
 * @param {object} body
 */
async function save(address, body) {
  const sent = JSON.stringify([draft(), naming()]);
  const { name } = await call(address, { body });
  if (JSON.stringify([draft(), naming()]) !== sent) {
    toast(`${name} is saved. What you have typed since is still here, and is not in it.`);
    return;
  }
  if (address === addresses.save) clearForm(find("#save", HTMLFormElement));
  Object.assign(saved, draft());
  keepEdits(place, null);
  await leaveFor(`?${new URLSearchParams({ version: name })}`);
}

const picker = find("#workbook", HTMLInputElement);
picker.onchange = handler(async () => {
  const file = picker.files?.[0];
  picker.value = "";
  if (!file) return;
  const { values } = await upload(addresses.workbook, file, Number(addresses.most));
  if (hasNewNumbers() && !confirm("Replace your unsaved numbers with the workbook's?")) return;
  showValues(values);
  toast("The workbook's numbers are in the editor. Save them as a new version.");
  showTab(false);
});

byId("discard").onclick = () => {
  if (!confirm("Discard all that you have changed since this version was saved?")) return;
  text.value = saved.rulebook;
  showValues(saved.values);
};
byId("save").onsubmit = handler(() => save(addresses.save, { ...draft(), ...naming(), idea: addresses.idea || null }));
byId("save-text").onclick = handler(() => save(addresses.wording, { rulebook: text.value }));
byId("show-numbers").onclick = () => showTab(false);
byId("show-text").onclick = () => showTab(true);
byId("numbers").oninput = text.oninput = keepAndCheck;
byId("numbers").addEventListener("focusin", () => fields.rowInHand() && check());
filter.oninput = () => {
  fields.showOnly(filter.value);
  showParts();
};
addEventListener("beforeunload", (event) => {
  if (!isKept && hasEdits()) event.preventDefault();
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
find(".bench-bar nav .primary", HTMLElement).onclick = () =>
  !hasEdits() || confirm("Your changes are not saved, so they will not be in this game. Play without them?");

text.value = form.rulebook;
saved.rulebook = text.value; // a text area has its own line ends
const edits = editsOf(place);
if (edits) {
  text.value = edits.rulebook ?? text.value;
  showValues({ ...saved.values, ...edits.values });
}
byId("sample").textContent =
  `{{ ${form.singles.find((/** @type {Control} */ one) => one.control === "number")?.key ?? "design.title"} }}`;
showParts();
sendActions(() => location.reload());
check(0);
