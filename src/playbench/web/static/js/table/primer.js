// A few lines on how to play, over the board, until the first move of someone's first game.

/** @import {Company} from "../shared/types.js" */
import { knowsHowToPlay, rememberHowToPlay } from "../shared/device.js";
import { byId, find, make } from "../shared/dom.js";
import { keepFocus } from "./move_choice.js";

const card = byId("primer");
let gameOnShow = "";

/** @param {Company} company */
export function offerPrimer({ game, primer }) {
  if (gameOnShow || !primer.length || knowsHowToPlay(game)) return;
  gameOnShow = game;
  find("ul", HTMLElement, card).replaceChildren(...primer.map((line) => make("li", {}, line)));
  card.hidden = false;
  if (document.activeElement === document.body) find("button", HTMLElement, card).focus({ preventScroll: true });
}

export function closePrimer() {
  if (!card.hidden) rememberHowToPlay(gameOnShow);
  card.hidden = true;
}

find("button", HTMLElement, card).onclick = () => {
  closePrimer();
  keepFocus();
};
