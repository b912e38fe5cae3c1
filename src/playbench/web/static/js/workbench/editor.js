/** @import {Change, Control, Fault} from "../shared/types.js" */
import { call } from "../shared/api.js";
import { byId, find, handler, make, messageOf, toast } from "../shared/dom.js";
import { sendActions } from "./actions.js";
import { clearForm } from "./drafts.js";
import { Fields } from "./fields.js";

const QUIET_TIME = 250;
const MOST_LISTED = 30;

const addresses = /** @type {Record<string, string>} */ (byId("editor").dataset);
const text = find("#rulebook", HTMLTextAreaElement);
const filter = find("#filter", HTMLInputElement);
const form = await call(addresses.form).catch((error) => {
  byId("numbers").replaceChildren(make("p", { className: "error" }, messageOf(error)));
  throw error;
});
let fields = new Fields(byId("numbers"), form, form.values);
let saved = { values: "", rulebook: "" };
let latestCheck = 0;
/** As of the last draft without a fault, so that a slip does not wipe the marks. */
let changes = { unsaved: /** @type {Change[]} */ ([]), from_parent: /** @type {Change[]} */ ([]) };

function draft() {
  return { values: fields.values(), rulebook: text.value };
}

function hasNewNumbers() {
  return JSON.stringify(fields.values()) !== saved.values;
}

function countAsSaved() {
  saved = { values: JSON.stringify(fields.values()), rulebook: text.value };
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
  Object.assign(body, { row: fields.rowInHand() });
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
  countAsSaved();
  location.assign(`?${new URLSearchParams({ version: name })}`);
}

const upload = find("#workbook", HTMLInputElement);
upload.onchange = handler(async () => {
  const [file, most] = [upload.files?.[0], Number(addresses.most)];
  if (!file) return;
  try {
    if (file.size > most) throw new Error(`That file is larger than the limit of ${most / 2 ** 20} MB.`);
    const { values } = await call(addresses.workbook, { body: file });
    if (hasNewNumbers() && !confirm("Replace your unsaved numbers with the workbook's?")) return;
    fields = new Fields(byId("numbers"), form, values);
    fields.showOnly(filter.value);
    showParts();
    toast("The workbook's numbers are in the editor. Save them as a new version.");
    showTab(false);
  } finally {
    upload.value = "";
  }
});

byId("save").onsubmit = handler(() => save(addresses.save, { ...draft(), ...naming(), idea: addresses.idea || null }));
byId("save-text").onclick = handler(() => save(addresses.wording, { rulebook: text.value }));
byId("show-numbers").onclick = () => showTab(false);
byId("show-text").onclick = () => showTab(true);
byId("numbers").oninput = text.oninput = () => check();
byId("numbers").addEventListener("focusin", () => fields.rowInHand() && check());
filter.oninput = () => {
  fields.showOnly(filter.value);
  showParts();
};
addEventListener("beforeunload", (event) => {
  if (hasNewNumbers() || text.value !== saved.rulebook) event.preventDefault();
});

text.value = form.rulebook;
byId("sample").textContent =
  `{{ ${form.singles.find((/** @type {Control} */ one) => one.control === "number")?.key ?? "design.title"} }}`;
countAsSaved();
showParts();
sendActions(() => location.reload());
check(0);
