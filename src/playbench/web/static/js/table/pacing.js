/** @import {Frame} from "../shared/types.js" */

const MOST_KEPT = 300;

/**
 * Bots move faster than anyone can follow, so frames queue here and each is shown for its own pause.
 * Those that have been shown are kept, for a player who wants to step through them again.
 */
export class Pacer {
  /** @type {Frame[]} */
  #frames = [];
  #at = -1;
  /** The furthest that has been shown. */
  #reached = -1;
  #timer = 0;
  #show;
  #settled;
  isPaused = false;

  /**
   * @param {(frame: Frame, isNew: boolean) => void} show
   * @param {() => void} settled Called when the newest frame has had its pause.
   */
  constructor(show, settled) {
    this.#show = show;
    this.#settled = settled;
  }

  get isBehind() {
    return this.#at < this.#frames.length - 1;
  }

  get isSettled() {
    return this.#timer === 0 && !this.isPaused;
  }

  get canGoBack() {
    return this.#earlier() >= 0;
  }

  /** The lines that the frame on show added to the log. */
  get news() {
    return this.#frames[this.#at]?.log.slice(this.#frames[this.#at - 1]?.log.length ?? Infinity) ?? [];
  }

  /** @param {Frame} frame */
  add(frame) {
    this.#frames.push(frame);
    if (this.#frames.length > MOST_KEPT && this.#at > 0) {
      this.#frames.shift();
      [this.#at, this.#reached] = [this.#at - 1, this.#reached - 1];
    }
    if (this.isSettled) this.#next();
  }

  /** Show the newest frame now, and the one after it as soon as it comes. */
  skip() {
    const isBehind = this.isBehind;
    this.#stop(false);
    if (isBehind) this.#goTo(this.#frames.length - 1);
  }

  /** Back to the last frame that had news, where it waits. */
  back() {
    this.#stop(true);
    this.#goTo(Math.max(0, this.#earlier()));
  }

  /** On to the next that has. At the newest, it no longer waits. */
  forward() {
    const last = this.#frames.length - 1;
    let at = Math.min(last, this.#at + 1);
    while (at < last && !this.#hasNews(at)) at++;
    this.#stop(at < last);
    this.#goTo(at);
    if (at === last) this.#settled();
  }

  clear() {
    this.#stop(false);
    [this.#frames, this.#at, this.#reached] = [[], -1, -1];
  }

  /** @param {number} at */
  #hasNews(at) {
    return at === 0 || this.#frames[at].log.length !== this.#frames[at - 1].log.length;
  }

  #earlier() {
    return this.#frames.findLastIndex((_, at) => at < this.#at && this.#hasNews(at));
  }

  /** @param {boolean} isPaused */
  #stop(isPaused) {
    clearTimeout(this.#timer);
    [this.#timer, this.isPaused] = [0, isPaused];
  }

  /** @param {number} at */
  #goTo(at) {
    const isNew = at > this.#reached;
    [this.#at, this.#reached] = [at, Math.max(at, this.#reached)];
    this.#show(this.#frames[at], isNew);
  }

  #next() {
    const frame = this.#frames[this.#at + 1];
    this.#timer = frame ? setTimeout(() => this.#next(), 1000 * frame.pause) : 0;
    if (frame) this.#goTo(this.#at + 1);
    else this.#settled();
  }
}
