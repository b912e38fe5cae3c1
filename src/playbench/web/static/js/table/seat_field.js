import { tableId } from "../shared/api.js";
import { draftOf, keepDraft } from "../shared/device.js";
import { byId } from "../shared/dom.js";
import { leftAfter } from "../shared/typing.js";

/** A text field that shows one seat's draft at a time. A seat is known by its token, and a spectator has none. */
export class SeatField {
  #id;
  /** @type {string | null} */
  #token = null;

  /** @param {string} id */
  constructor(id) {
    this.#id = id;
    this.#field.form?.addEventListener("input", ({ target }) => {
      if (target === this.#field) keepDraft(this.#keyFor(this.#token), this.text);
    });
  }

  get #field() {
    return /** @type {HTMLInputElement | HTMLTextAreaElement} */ (byId(this.#id));
  }

  get token() {
    return this.#token;
  }

  get text() {
    return this.#field.value;
  }

  /** @param {string | null} token */
  #keyFor(token) {
    return `${tableId}.${token}.${this.#id}`;
  }

  /**
   * @param {string | null} token
   * @param {string} otherwise For a seat with no draft.
   */
  showFor(token, otherwise = "") {
    this.#token = token;
    // A new element, or the browser's own Undo could bring back what the last seat typed.
    const value = (token && draftOf(this.#keyFor(token))) || otherwise;
    this.#field.replaceWith(Object.assign(this.#field.cloneNode(), { value }));
  }

  /**
   * @param {string | null} token It need not be the seat on show.
   * @param {(draft: string) => string} change
   */
  edit(token, change) {
    const text = change(draftOf(this.#keyFor(token)) ?? "");
    keepDraft(this.#keyFor(token), text);
    if (token === this.#token) this.#field.value = text;
  }

  /**
   * The text leaves the field only once the server has it.
   * @param {(token: string | null, text: string) => Promise<unknown>} request
   */
  async send(request) {
    const [token, text] = [this.#token, this.text];
    await request(token, text);
    this.edit(token, (draft) => leftAfter(text, draft));
  }
}
