/** @import {Length} from "../shared/types.js" */
import { call } from "../shared/api.js";
import { myName, rememberName } from "../shared/device.js";
import { byId, find, handler, messageOf } from "../shared/dom.js";
import "../shared/drafts.js";
import { startTable } from "../shared/starting.js";

const ANY_ROLE = "any";
const QUIET_TIME = 400;

const form = find("#start", HTMLFormElement);
const game = form.dataset.game ?? "";
const version = form.dataset.version ?? "";
const gamePath = `/api/${version ? "workbench" : "games"}/${encodeURIComponent(game)}`;
const players = find("#players", HTMLSelectElement);
const preset = find("#preset", HTMLSelectElement);
const rows = [...form.querySelectorAll("li")].map((row) => {
  const token = find(".token", HTMLElement, row);
  token.style.setProperty("--seat", token.dataset.colour ?? "");
  return { row, kind: find("select", HTMLSelectElement, row), name: find("input", HTMLInputElement, row) };
});
const letIn = document.querySelector("#let-in");
let latestQuery = "";

function seatsInUse() {
  return rows.slice(0, Number(players.value));
}

function tickedProposals() {
  return [...byId("proposals").querySelectorAll("input")].filter((box) => box.checked);
}

/** The server lays presets that are joined by + one over another. */
function chosenRules() {
  return [preset.value, ...tickedProposals().map((box) => box.value)].filter(Boolean).join("+");
}

function rolePickers() {
  return seatsInUse().flatMap(({ row }) => [...row.querySelectorAll("select")].filter((one) => one.matches(".role")));
}

/** No two seats may have one role. */
function limitRoles() {
  const taken = new Set();
  for (const picker of rolePickers()) {
    if (taken.has(picker.value)) picker.value = ANY_ROLE;
    if (picker.value !== ANY_ROLE) taken.add(picker.value);
  }
  for (const picker of rolePickers()) {
    for (const option of picker.options) option.disabled = !option.selected && taken.has(option.value);
  }
}

/** @param {Length} length */
function lengthInWords({ minutes, rounds }) {
  const rounded = minutes > 15 ? 5 * Math.round(minutes / 5) : Math.max(1, Math.round(minutes));
  return `Expect about ${rounded} minute${rounded === 1 ? "" : "s"}, over ${Math.round(rounds)} rounds.`;
}

async function refresh() {
  rows.forEach(({ row, kind, name }, seat) => {
    row.hidden = seat >= Number(players.value);
    name.hidden = kind.value !== "human";
  });
  limitRoles();
  letIn?.toggleAttribute("hidden", !seatsInUse().some(({ kind }) => kind.value === "open"));
  byId("about").textContent = preset.selectedOptions[0].dataset.about ?? "";
  const [rules, titles] = [chosenRules(), tickedProposals().map((box) => box.dataset.title)];
  byId("ticked").textContent = titles.join(", ");
  find("#rules", HTMLAnchorElement).search = rules && `?preset=${encodeURIComponent(rules)}`;
  const bots = seatsInUse().filter(({ kind }) => !["human", "open"].includes(kind.value)).length;
  const query = new URLSearchParams({ players: players.value, bots: String(bots), preset: rules, version }).toString();
  latestQuery = query;
  // An estimate plays many games, so do not ask for one at every tick of a box.
  await new Promise((resolve) => setTimeout(resolve, QUIET_TIME));
  if (query !== latestQuery) return;
  const words = await call(`${gamePath}/length?${query}`).then(lengthInWords, messageOf);
  if (query === latestQuery) byId("length").textContent = words;
}

rows[0].name.value ||= myName();
form.onchange = refresh;
form.onsubmit = handler(async () => {
  if (letIn?.matches(":not([hidden]):has(:checked)")) await call("/api/workbench/network", { body: {} });
  const names = seatsInUse().map(({ kind, name }) => (kind.value === "human" && name.value.trim()) || null);
  if (names[0]) rememberName(names[0]);
  const roles = rolePickers().map((picker) => picker.value);
  return startTable(
    {
      game,
      seats: seatsInUse().map(({ kind }) => kind.value),
      names,
      preset: chosenRules() || undefined,
      settings: roles.some((role) => role !== ANY_ROLE) ? { [form.dataset.roleSetting ?? ""]: roles } : undefined,
      memory_aid: find("#memory-aid", HTMLInputElement).checked,
    },
    version ? `${gamePath}/tables?${new URLSearchParams({ version })}` : undefined,
  );
});
addEventListener("pageshow", refresh);
