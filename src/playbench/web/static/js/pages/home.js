/** @import {Summary} from "../shared/types.js" */
import { call, upload } from "../shared/api.js";
import { forgetTable, myName, myTables, ownersToken } from "../shared/device.js";
import { byId, find, handler, make } from "../shared/dom.js";
import { startTable } from "../shared/starting.js";

const MOST_TABLES_LISTED = 100;

/** @param {Summary} table */
function tableRow({ id, title, names, started, is_your_move, winners }) {
  const outcome = winners?.length ? ` · Won by ${winners.map((seat) => names[seat]).join(" and ")}` : "";
  const when = new Date(1000 * started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const href = `/table/${id}`;
  const remove = () => {
    if (winners || confirm("Remove this game from the list? Without its link you cannot return to your seat.")) {
      forgetTable(id);
      showTables();
    }
  };
  return make(
    "li",
    {},
    make("a", { href }, make("strong", {}, title), make("small", {}, `${when} · ${names.join(", ")}${outcome}`)),
    winners
      ? make("a", { href: `/replay/${id}`, className: "button" }, "Replay")
      : make("a", { href, className: is_your_move ? "button primary" : "button" }, is_your_move ? "Your move" : "Open"),
    make("button", { onclick: remove }, "Remove"),
  );
}

const showTables = handler(async () => {
  const tables = Object.fromEntries(Object.entries(myTables()).slice(0, MOST_TABLES_LISTED));
  /** @type {Summary[]} */
  const summaries = await call("/api/summaries", { body: { tables } });
  for (const section of [byId("unfinished"), byId("finished")]) {
    const rows = summaries.filter((table) => (section.id === "finished") === (table.winners !== null)).map(tableRow);
    find("ul", HTMLElement, section).replaceChildren(...rows);
    section.hidden = !rows.length;
  }
});

for (const button of document.querySelectorAll("button")) {
  const { game, players, preset } = button.dataset;
  if (!game) continue;
  const seats = ["human", ...Array(Number(players) - 1).fill("easy")];
  const names = seats.map((kind) => (kind === "human" && myName()) || null);
  button.onclick = handler(() => startTable({ game, seats, names, preset: preset || undefined, memory_aid: true }));
}

const picker = find("#record", HTMLInputElement);
picker.onchange = handler(async () => {
  const file = picker.files?.[0];
  if (!file) return;
  try {
    location.assign(`/replay/${(await upload("/api/replays", file, Number(picker.dataset.most))).id}`);
  } finally {
    picker.value = "";
  }
});

addEventListener("pageshow", () => {
  byId("to-workbench").hidden = !ownersToken();
  showTables();
});
