/** @import {Company, Frame} from "../shared/types.js" */
import { call, SPECTATOR, tableId, tablePath, Unreachable } from "../shared/api.js";
import { goToTable, rememberTable, tokensHere } from "../shared/device.js";
import { byId, find, handler, messageOf, toast } from "../shared/dom.js";
import { Chat } from "../table/chat.js";
import { Connection } from "../table/connection.js";
import { offerFeedback } from "../table/feedback.js";
import { bringTargetsIntoView, markHint, offer, turnDialsTo } from "../table/move_choice.js";
import { Pacer } from "../table/pacing.js";
import { removeCover, showCover, sweepUp, untilHandedOver } from "../table/pass_device.js";
import { showPeople } from "../table/people.js";
import { addStamps, clearPanels, showPanels } from "../table/pictures.js";
import { closePrimer, offerPrimer } from "../table/primer.js";
import { statusOf } from "../table/seats.js";
import { dress, markFresh, showChips, showLines, showResult } from "../table/side_panels.js";

const STUCK = "A bot cannot move. The server's terminal says why. It will keep trying.";

const tokens = tokensHere(tableId);
const isShared = tokens.length > 1;
const chat = new Chat(tokens);
const pacer = new Pacer(show, settle);

/** The seat on show, and the seats of all the tokens. */
let mine = SPECTATOR;
let held = /** @type {number[]} */ ([]);
let token = /** @type {string | null} */ (null);
let company = /** @type {Company} */ ({
  game: "",
  title: "",
  primer: [],
  colours: {},
  seats: [],
  rematch: null,
  is_stuck: false,
});
let shown = /** @type {Frame | null} */ (null);
let newest = /** @type {Frame | null} */ (null);
/** The decision whose move is on its way to the server. */
let answered = /** @type {number | null} */ (null);
let hint = "";
/** How long the log was after the last move of this seat. */
let linesRead = Infinity;
let hasSeenResult = false;
let hasInvited = false;
/** Set when someone takes a shared device out of turn, to look or to undo. They then pass it on themselves. */
let isVisiting = false;
/** Set when others on a shared device have a new choice, as after a reveal, which all should see first. */
let isTimeToPass = false;

const connection = new Connection({
  welcome(seat, seatsHeld) {
    [mine, held, newest] = [seat, seatsHeld, null];
    pacer.clear();
    chat.restart();
    if (tokens.length) rememberTable(tableId, tokens);
  },
  company(latest) {
    if (latest.rematch && !company.rematch && newest) toast("A new game is ready.");
    company = latest;
    dress(company);
    warn(company.is_stuck ? STUCK : "");
    refresh();
  },
  frame(frame) {
    const isFirst = !newest;
    addStamps(frame.stamps);
    newest = frame;
    pacer.add(frame);
    if (token && !frame.result) offerPrimer(company);
    if (isFirst && mine === SPECTATOR && isShared) pacer.skip();
    refresh();
    if (pacer.isSettled) settle();
    if (!hasInvited && !byId("invite").hidden && mine === Math.min(...held) && isHost()) byId("invite").click();
    hasInvited ||= token !== null;
  },
  chat: (lines) => chat.add(lines, company.seats, newest !== null),
  lost() {
    newest = null;
    warn("The connection is lost. Reconnecting…");
    refresh();
  },
  refused(reason) {
    warn(reason);
    byId("prompt").textContent = "This table cannot be opened.";
  },
});

/** Whether no friend has joined yet, so that inviting them is the next thing to do. */
function isHost() {
  return company.seats.every((seat, number) => !seat.is_person || held.includes(number));
}

/** @param {string} words */
function warn(words) {
  Object.assign(byId("notice"), { textContent: words, hidden: !words });
}

/** @param {string | null} next */
function lookAs(next) {
  [token, shown, newest, answered, hint, isTimeToPass] = [next, null, null, null, "", false];
  [mine, linesRead] = [SPECTATOR, Infinity];
  pacer.clear();
  clearPanels();
  sweepUp();
  chat.speakAs(token);
  showLines(byId("log"), [], []);
  byId("prompt").textContent = byId("aside").textContent = "";
  refresh();
  connection.open(token, tokens);
}

/**
 * @param {Frame} frame
 * @param {boolean} isNew
 */
function show(frame, isNew) {
  const followsMyMove = answered !== null && shown?.decision === answered && frame.decision !== answered;
  const newcomers = held.filter((seat) => frame.waiting.includes(seat) && shown?.waiting.includes(seat) === false);
  isTimeToPass ||= isNew && newcomers.some((seat) => seat !== mine && !company.seats[seat].bot);
  if (frame.decision !== shown?.decision) hint = "";
  shown = frame;
  showPanels(frame);
  if (followsMyMove) linesRead = frame.log.length;
  showLines(byId("log"), frame.log, company.seats);
  markFresh(linesRead);
  refresh();
  if (followsMyMove || (isNew && frame.mats?.length)) bringTargetsIntoView();
}

/** The people on this device for whom the game is waiting. */
function awaitedHere() {
  return held.filter((seat) => newest?.waiting.includes(seat) && !company.seats[seat].bot);
}

/** Once the page has caught up: the scores if the game is over, or the cover if the device must change hands. */
function settle() {
  if (!newest) return;
  const awaited = awaitedHere();
  if (newest.result) {
    if (hasSeenResult) return;
    if (isShared && token) return lookAs(null); // everyone is about to look, and drafts are still private
    removeCover();
    showResult(newest.result, company.seats);
    hasSeenResult = true;
  } else if (
    isShared &&
    mine !== SPECTATOR &&
    awaited.length &&
    (isTimeToPass || !(awaited.includes(mine) || isVisiting))
  ) {
    lookAs(null);
  } else if (isShared && mine === SPECTATOR && awaited.length) {
    askWhoIsThere();
  }
}

function askWhoIsThere() {
  const awaited = awaitedHere();
  showCover([...new Set([...awaited, ...held])], company.seats, (seat) => {
    isVisiting = !awaited.includes(seat);
    lookAs(tokens[held.indexOf(seat)]);
  });
}

/**
 * Words that are set again would be read out again.
 * @param {string} id
 * @param {string} words
 */
function say(id, words) {
  if (byId(id).textContent !== words) byId(id).textContent = words;
}

function refresh() {
  const decision = shown && !pacer.isPaused && shown.decision === newest?.decision ? shown.decision : null;
  const isMyMove = decision !== null && decision !== answered;
  const result = shown?.result;
  const noteOn = (/** @type {import("../shared/types.js").Seat} */ seat, /** @type {number} */ number) =>
    number === mine && !seat.bot ? "you" : statusOf(seat);
  offer(isMyMove && shown ? shown.choices : [], play);
  showChips(company.seats, shown?.waiting ?? [], noteOn);
  showPeople(company.seats, mine, token, newest?.waiting ?? []);
  offerFeedback(
    token,
    held.map((seat, at) => [company.seats[seat]?.name ?? "", tokens[at]]),
  );
  if (shown) {
    const hinted = isMyMove && hint && markHint(hint);
    const news = pacer.news.length ? pacer.news : shown.log.slice(decision === null ? -1 : Infinity);
    const isOwnDoing = shown.log.length === linesRead && decision !== null;
    say("prompt", pacer.isPaused ? "Looking back." : result ? result.verdict : shown.prompt);
    say("aside", hinted ? `Hint: ${hinted}` : result || isOwnDoing ? "" : news.map(([line]) => line).join(" "));
  }
  byId("controls").classList.toggle("your-move", decision !== null);
  byId("hint").hidden = decision === null;
  byId("undo").hidden = !shown?.undo || shown.undo !== newest?.undo;
  say("undo", shown?.is_selecting ? "Cancel" : "Undo");
  byId("look-back").hidden = !pacer.canGoBack;
  byId("look-on").hidden = !pacer.isPaused;
  byId("skip").hidden = !pacer.isBehind || decision !== null;
  byId("pass").hidden = !isShared || !shown;
  byId("take-back").hidden = !company.seats[mine]?.bot || Boolean(newest?.result);
  byId("show-result").hidden = !result;
  byId("rematch").hidden = !tokens.length && !company.rematch;
  byId("rematch").textContent = company.rematch
    ? result?.finished === false
      ? "Go to the new game"
      : "Go to the rematch"
    : "Rematch";
  const isAwaited = awaitedHere().length > 0;
  document.title = `${isAwaited ? "● Your move · " : ""}${company.title || "Playbench"}`;
  const icon = `/static/${isAwaited ? "icon-your-move" : "icon"}.svg`;
  if (newest && byId("icon").getAttribute("href") !== icon) byId("icon").setAttribute("href", icon);
}

/**
 * The server makes a move once however often it is sent, so it is sent until it is answered.
 * @param {string} move
 */
async function play(move) {
  const request = { token, body: { move, decision: shown?.decision } };
  answered = shown?.decision ?? null;
  isVisiting = isTimeToPass = false;
  closePrimer();
  pacer.skip();
  refresh();
  while (true) {
    try {
      await call(`${tablePath}/moves`, request);
      return;
    } catch (error) {
      if (!(error instanceof Unreachable)) {
        if (request.token !== token) return; // the refusal could name the move
        toast(messageOf(error));
        answered = null;
        refresh();
        return;
      }
      await new Promise((resume) => setTimeout(resume, 1000));
    }
  }
}

byId("look-back").onclick = () => pacer.back();
byId("look-on").onclick = () => pacer.forward();
byId("skip").onclick = () => {
  pacer.skip();
  settle();
};
byId("undo").onclick = handler(() => {
  isVisiting = false;
  pacer.skip();
  return untilHandedOver(call(`${tablePath}/undo`, { token, body: { undo: shown?.undo } }));
});
addEventListener(
  "keydown",
  ({ key, repeat }) => {
    const isBusy = document.querySelector("dialog[open], #menu:not([hidden])");
    if (key === "Escape" && shown?.is_selecting && !(repeat || isBusy || byId("undo").hidden)) byId("undo").click();
  },
  true,
);
byId("hint").onclick = handler(async () => {
  const answer = await untilHandedOver(call(`${tablePath}/hint`, { token, body: {} }));
  if (answer.decision === shown?.decision) {
    hint = answer.move;
    turnDialsTo(hint);
  }
  refresh();
});
byId("pass").onclick = () => {
  askWhoIsThere();
  if (token) lookAs(null);
};
byId("take-back").onclick = handler(() =>
  untilHandedOver(call(`${tablePath}/stand-in`, { token, body: { seat: mine, bot: null } })),
);
byId("show-result").onclick = () => shown?.result && showResult(shown.result, company.seats);
byId("rematch").onclick = handler(async () => {
  goToTable(company.rematch ?? (await call(`${tablePath}/rematch`, { token: tokens[0], body: {} })).id, tokens);
});
find("#replay", HTMLAnchorElement).href = `/replay/${tableId}`;
addEventListener("hashchange", () => location.reload());
// Back can bring the page back as it was left, and to someone else.
addEventListener("pagehide", () => isShared && token && lookAs(null));

lookAs(isShared ? null : (tokens[0] ?? null));
