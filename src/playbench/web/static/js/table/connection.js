// The connection to a table. After any break it starts afresh, and the server sends everything again.

/** @import {Company, Frame, Line} from "../shared/types.js" */
import { tablePath } from "../shared/api.js";

/**
 * @typedef {object} Listener
 * @property {(seat: number, held: number[]) => void} welcome
 * @property {(company: Company) => void} company
 * @property {(frame: Frame) => void} frame
 * @property {(lines: Line[]) => void} chat
 * @property {() => void} lost
 * @property {(reason: string) => void} refused
 */

const LONGEST_SILENCE = 12_000;
const LONGEST_WAIT = 3000;

/**
 * @param {Frame & {log_kept: number}} changes
 * @param {Frame | null} last
 * @returns {Frame}
 */
function completed(changes, last) {
  const panels = changes.panels.map((panel) => ({
    ...panel,
    svg: panel.svg ?? last?.panels.find(({ label }) => label === panel.label)?.svg,
  }));
  return { ...changes, panels, log: [...(last?.log.slice(0, changes.log_kept) ?? []), ...changes.log] };
}

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {{token: string | null, held: string[]}} */
  #hello = { token: null, held: [] };
  #listener;
  #timer = 0;
  #failures = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    addEventListener("offline", () => this.#socket && this.#retry());
  }

  /**
   * @param {string | null} token The seat whose view to get, or none for a spectator's.
   * @param {string[]} held
   */
  open(token, held) {
    this.#close();
    this.#hello = { token, held };
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${tablePath}/live`);
    /** @type {Frame | null} */
    let last = null;
    let expected = 1;
    this.#socket = socket;
    this.#expectWord();
    socket.onopen = () => socket.send(JSON.stringify(this.#hello));
    socket.onclose = () => this.#retry();
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#expectWord();
      this.#failures = 0;
      if (message.kind === "beat") return;
      if (message.kind === "refused") {
        this.#close();
        this.#listener.refused(message.error);
      } else if (message.number !== expected++) this.#retry();
      else if (message.kind === "welcome") this.#listener.welcome(message.seat, message.held);
      else if (message.kind === "company") this.#listener.company(message);
      else if (message.kind === "chat") this.#listener.chat(message.lines);
      else {
        last = completed(message, last);
        this.#listener.frame(last);
      }
    };
  }

  #expectWord() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), LONGEST_SILENCE);
  }

  #close() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    this.#socket = null;
  }

  #retry() {
    this.#close();
    this.#listener.lost();
    const wait = Math.min(LONGEST_WAIT, 250 * 2 ** this.#failures++);
    this.#timer = setTimeout(() => this.open(this.#hello.token, this.#hello.held), wait);
  }
}
