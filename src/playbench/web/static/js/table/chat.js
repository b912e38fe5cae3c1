/** @import {Line, Seat} from "../shared/types.js" */
import { call, tablePath } from "../shared/api.js";
import { draftOf, keepDraft } from "../shared/device.js";
import { byId, handler, toast } from "../shared/dom.js";
import { untilHandedOver } from "./pass_device.js";
import { SeatField } from "./seat_field.js";
import { showLines } from "./side_panels.js";

/** @param {string | null} token */
function unsentKey(token) {
  return `${tablePath}.${token}.unsent`;
}

export class Chat {
  /** @type {Line[]} */
  #lines = [];
  #message = new SeatField("message");
  /** @type {Map<string | null, string[]>} By token, the messages that the server has yet to take, oldest first. */
  #unsent = new Map();

  /** @param {string[]} tokens Of every seat on this device. */
  constructor(tokens) {
    byId("log-tab").onclick = () => this.#open("log");
    byId("chat-tab").onclick = () => this.#open("chat");
    byId("jump-to-chat").onclick = () => {
      this.#open("chat");
      scrollTo({ top: document.body.scrollHeight, behavior: "smooth" });
    };
    byId("say").onsubmit = (event) => handler(() => untilHandedOver(this.#send()))(event);
    for (const token of tokens) this.#giveBack(token); // what a reload cut off
  }

  /** @param {string | null} token */
  speakAs(token) {
    this.#message.showFor(token);
    this.#showUnsent();
    byId("say").hidden = !token || Boolean(byId("chat").hidden);
  }

  /** The server is about to send every line again. */
  restart() {
    this.#lines = [];
  }

  /** A message waits in sight above the field, which is then free for the next. They go one at a time, in order. */
  async #send() {
    const { token, text } = this.#message;
    const queue = [...(this.#unsent.get(token) ?? []), text];
    this.#setUnsent(token, queue);
    this.#message.edit(token, () => "");
    if (queue.length > 1) return;
    try {
      while (this.#unsent.get(token)?.length) {
        await call(`${tablePath}/chat`, { token, body: { text: this.#unsent.get(token)?.[0] } });
        this.#setUnsent(token, this.#unsent.get(token)?.slice(1) ?? []);
      }
    } finally {
      this.#giveBack(token);
    }
  }

  /**
   * @param {string | null} token
   * @param {string[]} queue
   */
  #setUnsent(token, queue) {
    this.#unsent.set(token, queue);
    keepDraft(unsentKey(token), queue.join("\n"));
    this.#showUnsent();
  }

  #showUnsent() {
    const textContent = this.#unsent.get(this.#message.token)?.join("\n") ?? "";
    Object.assign(byId("unsent"), { textContent, hidden: !textContent });
  }

  /** @param {string | null} token */
  #giveBack(token) {
    const unsent = draftOf(unsentKey(token));
    if (!unsent) return;
    this.#message.edit(token, (draft) => (draft ? `${unsent}\n${draft}` : unsent));
    this.#setUnsent(token, []);
  }

  /**
   * @param {Line[]} lines
   * @param {Seat[]} seats
   * @param {boolean} isNews
   */
  add(lines, seats, isNews) {
    this.#lines = [
      ...this.#lines,
      ...lines.map(([text, seat]) => /** @type {Line} */ ([`${seats[seat].name}: ${text}`, seat])),
    ];
    showLines(byId("chat"), this.#lines, seats);
    const isInSight = !byId("chat").hidden && byId("chat").getBoundingClientRect().top < innerHeight - 150;
    if (isNews && !isInSight) {
      toast(this.#lines[this.#lines.length - 1][0]);
      for (const id of ["chat-tab", "jump-to-chat"]) byId(id).classList.add("unread");
    }
  }

  /** @param {"log" | "chat"} tab */
  #open(tab) {
    for (const name of ["log", "chat"]) {
      byId(`${name}-tab`).ariaPressed = String(name === tab);
      byId(name).hidden = name !== tab;
    }
    byId(tab).scrollTop = byId(tab).scrollHeight;
    byId("say").hidden = tab !== "chat" || !this.#message.token;
    if (tab === "chat") for (const id of ["chat-tab", "jump-to-chat"]) byId(id).classList.remove("unread");
  }
}
