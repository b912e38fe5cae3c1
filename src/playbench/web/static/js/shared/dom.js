const SVG = "http://www.w3.org/2000/svg";

/**
 * Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @param {ParentNode} within
 * @returns {Kind}
 */
export function find(selector, kind, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`The page has no ${selector}.`);
  return element;
}

/** @param {string} id */
export function byId(id) {
  return find(`#${id}`, HTMLElement);
}

/** @param {string} markup Drawn by the server, which escapes all text. */
export function svgOf(markup) {
  const picture = document.createElementNS(SVG, "svg");
  picture.innerHTML = markup;
  return picture;
}

/**
 * @param {number} seat
 * @param {string} colour
 */
export function seatToken(seat, colour) {
  const token = make("span", { className: "token" }, String(seat + 1));
  token.style.setProperty("--seat", colour);
  return token;
}

let toastTimer = 0;

/** @param {string} words */
export function toast(words) {
  const box = byId("toast");
  box.textContent = words;
  box.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.toggleAttribute("hidden", true), 3000 + 40 * words.length);
}

export function clearToast() {
  Object.assign(byId("toast"), { textContent: "", hidden: true });
}

/** Ends a handler without a word, as whoever began it has gone. */
export class Abandoned extends Error {}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * A handler that ignores repeats while it is working, and shows why it failed.
 * @param {() => Promise<unknown>} action
 * @param {(words: string) => void} complain
 * @returns {(event?: Event) => Promise<void>}
 */
export function handler(action, complain = toast) {
  let isBusy = false;
  return async (event) => {
    event?.preventDefault();
    if (isBusy) return;
    isBusy = true;
    try {
      await action();
    } catch (error) {
      if (!(error instanceof Abandoned)) complain(messageOf(error));
    } finally {
      isBusy = false;
    }
  };
}

const TIME_TO_LEAVE = 10_000;

/**
 * It settles only if the page is still here much later, or is come back to. So whatever awaits it stays busy, and a
 * second click does nothing while the next page loads.
 * @param {string} address
 */
export function leaveFor(address) {
  location.assign(address);
  return new Promise((resume) => {
    addEventListener("pageshow", resume, { once: true });
    setTimeout(resume, TIME_TO_LEAVE);
  });
}
