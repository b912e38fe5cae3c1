// The figures of the version on show. Saving opens the new version's page, which then asks about that.
import { call } from "../../shared/api.js";
import { keepWatching, playersWatched } from "../../shared/device.js";
import { byId, find, make, messageOf } from "../../shared/dom.js";

const BETWEEN_LOOKS = 300;
const AFTER_A_FAILURE = 3000;

/** @param {string} game */
export function offerToWatch(game) {
  const panel = byId("watch");
  const isOn = find("input", HTMLInputElement, panel);
  const players = find("select", HTMLSelectElement, panel);
  const figures = find("div", HTMLElement, panel);
  let shown = "";
  let latest = 0;

  /** @param {number} mine */
  async function look(mine) {
    let pause = BETWEEN_LOOKS;
    try {
      const body = { players: Number(players.value) };
      const html = document.hidden ? shown : (await call(panel.dataset.address ?? "", { body })).html;
      if (mine === latest && html !== shown) figures.innerHTML = shown = html; // the server escapes all text
    } catch (error) {
      if (mine === latest) figures.replaceChildren(make("p", { className: "error" }, messageOf(error)));
      [shown, pause] = ["", AFTER_A_FAILURE];
    }
    setTimeout(() => mine === latest && look(mine), pause);
  }

  panel.onchange = ({ target }) => {
    keepWatching(game, isOn.checked ? players.value : null);
    figures.innerHTML = shown = "";
    latest += 1;
    if (isOn.checked) look(latest);
    else if (target === isOn) call("/api/workbench/watch/end", { body: {} }).catch(() => {});
  };
  const kept = playersWatched(game);
  isOn.checked = [...players.options].some((option) => option.value === kept);
  if (!(kept && isOn.checked)) return;
  players.value = kept;
  look(latest);
}
