/** @import {Company, Frame} from "../shared/types.js" */
import { call, tablePath } from "../shared/api.js";
import { byId, find, handler, messageOf } from "../shared/dom.js";
import { addStamps, showPanels, stampsHeld } from "../table/pictures.js";
import { dress, showChips, showLines, showResult } from "../table/side_panels.js";

const slider = find("#step", HTMLInputElement);
const viewer = find("#viewer", HTMLSelectElement);

/** @type {Company} */
let company;
let isLoading = false;
let isRunning = false;
let timer = 0;

/**
 * @param {string} step
 * @param {string} seat
 * @returns {Promise<Frame & {step: number, steps: number}>}
 */
function fetchFrame(step, seat) {
  return call(`${tablePath}/replay?${new URLSearchParams({ step, seat, has: stampsHeld().join(",") })}`);
}

/** @param {unknown} error */
function warn(error) {
  Object.assign(byId("notice"), { textContent: messageOf(error), hidden: false });
  run(false);
}

/** One request at a time: while the slider is dragged, only its latest place is fetched. */
async function load() {
  if (isLoading) return;
  isLoading = true;
  const [step, seat] = [slider.value, viewer.value];
  try {
    show(await fetchFrame(step, seat), Number(seat));
  } catch (error) {
    warn(error);
  }
  isLoading = false;
  if (step !== slider.value || seat !== viewer.value) load();
}

/**
 * @param {Frame & {step: number, steps: number}} frame
 * @param {number} seat
 */
function show(frame, seat) {
  byId("notice").hidden = true;
  slider.max = String(frame.steps);
  addStamps(frame.stamps);
  showPanels(frame);
  showLines(byId("log"), frame.log, company.seats);
  showChips(company.seats, frame.waiting, (_, number) => (number === seat ? "viewing" : ""));
  byId("prompt").textContent = frame.steps ? `Move ${frame.step} of ${frame.steps}` : frame.prompt;
  byId("aside").textContent = frame.log.at(-1)?.[0] ?? "";
  clearTimeout(timer);
  if (frame.step === frame.steps) run(false);
  if (isRunning) timer = setTimeout(() => goBy(1), 1000 * frame.pause);
}

/** @param {number} moves */
function goBy(moves) {
  slider.value = String(slider.valueAsNumber + moves);
  load();
}

/** @param {boolean} shouldRun */
function run(shouldRun) {
  isRunning = shouldRun;
  clearTimeout(timer);
  byId("run").textContent = isRunning ? "Pause" : "Play";
  if (isRunning) goBy(slider.value === slider.max ? -slider.valueAsNumber : 1);
}

/** @param {number} moves */
function stepBy(moves) {
  run(false);
  goBy(moves);
}

try {
  company = await call(`${tablePath}/company`);
  dress(company);
  document.title = `Replay · ${company.title}`;
  viewer.append(...company.seats.map(({ name }, seat) => new Option(`${name}'s view`, String(seat))));
  slider.oninput = () => stepBy(0);
  viewer.onchange = load;
  byId("back").onclick = () => stepBy(-1);
  byId("next").onclick = () => stepBy(1);
  byId("run").onclick = () => run(!isRunning);
  byId("show-result").onclick = handler(async () => {
    const { result } = await fetchFrame(slider.max, viewer.value);
    if (result) showResult(result, company.seats);
  });
  document.onkeydown = ({ key, target }) => {
    const moves = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (moves && target !== slider && target !== viewer) stepBy(moves);
  };
  const goToLinkedMove = () => {
    const move = location.hash.slice(1);
    if (!/^\d+$/.test(move)) return load();
    find("#result-dialog", HTMLDialogElement).close();
    slider.max = String(Math.max(Number(slider.max), Number(move)));
    slider.value = move;
    return load();
  };
  addEventListener("hashchange", goToLinkedMove);
  await goToLinkedMove();
} catch (error) {
  warn(error);
}
