/** @import {Line, Seat} from "./types.js" */
import { call, tablePath } from "./api.js";
import { byId, find, handler, toast } from "./dom.js";
import { showLines } from "./surround.js";

export class Chat {
  /** @type {Line[]} */
  #lines = [];
  /** @type {string | null} */
  #token = null;

  constructor() {
    const message = find("#message", HTMLInputElement);
    byId("log-tab").onclick = () => this.#open("log");
    byId("chat-tab").onclick = () => this.#open("chat");
    byId("jump-to-chat").onclick = () => {
      this.#open("chat");
      scrollTo({ top: document.body.scrollHeight, behavior: "smooth" });
    };
    byId("say").onsubmit = handler(async () => {
      await call(`${tablePath}/chat`, { token: this.#token, body: { text: message.value } });
      message.value = "";
    });
  }

  /** @param {string | null} token Who is speaking. The server is about to send every line again. */
  restart(token) {
    this.#token = token;
    this.#lines = [];
    byId("say").hidden = !token || Boolean(byId("chat").hidden);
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
    byId("say").hidden = tab !== "chat" || !this.#token;
    if (tab === "chat") for (const id of ["chat-tab", "jump-to-chat"]) byId(id).classList.remove("unread");
  }
}
