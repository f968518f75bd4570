// Writing the address. Safari refuses more than 100 writes in 30 seconds, and a held
// key makes that many changes in three, so those past a first few are spaced out.

import { address } from "./state.js";

const WINDOW_MILLISECONDS = 30_000;
const PROMPT_WRITES = 30;
const PAUSE_MILLISECONDS = 500;

let times = [];
let timer = null;
let isStep = false;

/** Put the state in the address; as a `step`, Back returns to what was there. */
export function writeAddress(step = false) {
  isStep ||= step;
  times = times.filter((time) => time > performance.now() - WINDOW_MILLISECONDS);
  if (times.length < PROMPT_WRITES) write();
  else timer ??= setTimeout(write, PAUSE_MILLISECONDS);
}

function write() {
  const method = isStep ? "pushState" : "replaceState";
  forget();
  times.push(performance.now());
  history[method](null, "", address());
}

function forget() {
  clearTimeout(timer);
  [timer, isStep] = [null, false];
}

addEventListener("popstate", forget);
