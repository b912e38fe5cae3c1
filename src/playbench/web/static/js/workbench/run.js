/** @import {Progress} from "../shared/types.js" */
import { call } from "../shared/api.js";
import { byId, find, messageOf, toast } from "../shared/dom.js";
import { keepTyped, restoreTyped } from "../shared/drafts.js";
import { fieldsIn, sendActions, valuesOf } from "./actions.js";

const BETWEEN_LOOKS = 700;

const form = find("#job", HTMLFormElement);
const list = byId("jobs");
let statesShown = "";
let timer = 0;
let wasPrint = chosenKind() === "print";

function chosenKind() {
  return find("[name=kind]:checked", HTMLInputElement).value;
}

function showKind() {
  for (const part of form.querySelectorAll("[data-for]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-for")?.split(" ").includes(chosenKind()));
  }
  for (const field of fieldsIn(form)) field.disabled = field.closest("[hidden]") !== null;
}

/** @param {HTMLFormElement} sent */
function bodyOf(sent) {
  const { kind, ...options } = valuesOf(fieldsIn(sent).filter((field) => !field.disabled));
  if (sent !== form) return options;
  return { kind: chosenKind(), players: Number(find("#players", HTMLSelectElement).value), options };
}

/** The list is drawn again only when a job changes state, so that it stays still while it is being read. */
async function look() {
  clearTimeout(timer);
  try {
    const { states, progress, html, next_step } = await call(form.dataset.post ?? "");
    if (JSON.stringify(states) !== statesShown) {
      statesShown = JSON.stringify(states);
      const opened = [...list.querySelectorAll("details[open]")].map((details) => details.id);
      const typingIn = list.querySelector("form:has(input:focus)")?.id;
      list.innerHTML = html; // the server escapes all text
      byId("next-step").innerHTML = next_step;
      restoreTyped(list);
      for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
      if (typingIn) document.getElementById(typingIn)?.querySelector("input")?.focus();
    }
    showProgress(progress);
    if (!/queued|running/.test(statesShown)) return;
  } catch (error) {
    toast(messageOf(error));
  }
  clearTimeout(timer);
  timer = setTimeout(look, BETWEEN_LOOKS);
}

/** @param {Progress} progress */
function showProgress({ label, done, total }) {
  const bar = list.querySelector("progress");
  if (!bar) return;
  if (total) bar.value = (done ?? 0) / total;
  else bar.removeAttribute("value");
  byId("doing").textContent = total ? `${label}: ${done?.toLocaleString()} of ${total.toLocaleString()}` : `${label}…`;
}

/**
 * @param {string} name Of a field with one on each line.
 * @param {string} line It takes the place of any for the same key.
 */
function addLine(name, line) {
  const field = find(`[name=${name}]`, HTMLTextAreaElement);
  const others = field.value.split("\n").filter((one) => one.trim() && one.split("=")[0] !== line.split("=")[0]);
  field.value = [...others, line].join("\n");
  keepTyped(field);
}

const aimer = find("#add-target", HTMLSelectElement);
aimer.onchange = () => {
  if (aimer.value) addLine("targets", aimer.value);
  aimer.value = "";
};
const adder = find("#add-setting", HTMLInputElement);
adder.onchange = () => {
  const values = [...(adder.list?.options ?? [])].find((option) => option.value === adder.value)?.dataset.values;
  if (adder.value) addLine("vary", `${adder.value}=${values ?? "+-2"}`);
  adder.value = "";
};
form.addEventListener("change", ({ target }) => {
  showKind();
  const players = find("#players", HTMLSelectElement);
  if (!(target instanceof HTMLInputElement && target.name === "kind")) return;
  // A prototype should serve the largest table.
  const usual = Math.max(
    0,
    [...players.options].findIndex((option) => option.defaultSelected),
  );
  if (target.value === "print") players.selectedIndex = players.length - 1;
  else if (wasPrint) players.selectedIndex = usual;
  wasPrint = target.value === "print";
  keepTyped(players);
});
sendActions(look, bodyOf);
showKind();
look();
