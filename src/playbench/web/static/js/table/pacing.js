/** @import {Frame} from "../shared/types.js" */

/** Bots move faster than anyone can follow, so frames queue here and each is shown for its own pause. */
export class Pacer {
  /** @type {Frame[]} */
  #queue = [];
  #timer = 0;
  #show;
  #settled;

  /**
   * @param {(frame: Frame) => void} show
   * @param {() => void} settled Called when the newest frame has had its pause.
   */
  constructor(show, settled) {
    this.#show = show;
    this.#settled = settled;
  }

  get isBehind() {
    return this.#queue.length > 0;
  }

  get isSettled() {
    return this.#timer === 0;
  }

  /** @param {Frame} frame */
  add(frame) {
    this.#queue.push(frame);
    if (!this.#timer) this.#next();
  }

  /** Show the newest frame now, and the one after it as soon as it comes. */
  skip() {
    const newest = this.#queue.pop();
    this.clear();
    if (newest) this.#show(newest);
  }

  clear() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#queue = [];
  }

  #next() {
    const frame = this.#queue.shift();
    this.#timer = frame ? setTimeout(() => this.#next(), 1000 * frame.pause) : 0;
    if (frame) this.#show(frame);
    else this.#settled();
  }
}
