// The page: it follows the address, and has the view show what the options ask for.

import { clearWarning, notes, warn, withProgress } from "./activity.js";
import { call, Refusal } from "./api.js";
import { commandBox } from "./command.js";
import { html } from "./dom.js";
import { FileDrop } from "./file_drop.js";
import { nameOf } from "./files.js";
import { explain, Form } from "./form.js";
import { applyTheme, fullScreenButton, header, tab, updateTabs } from "./header.js";
import { writeAddress } from "./history.js";
import { icon } from "./icons.js";
import { pinnedPreview } from "./pinned_preview.js";
import {
  changed,
  currentKind,
  currentView,
  navigate,
  preferredLanguage,
  readAddress,
  secretKeys,
  state,
  words,
} from "./state.js";
import { storage } from "./storage.js";
import { phrase } from "./text.js";
import { MakeView } from "./views/make.js";
import { PlayView } from "./views/play.js";
import { PrintView } from "./views/print.js";
import { WatchView } from "./views/watch.js";
import { button, div } from "./widgets.js";

// A view has `stage`, `toolbar` and `refresh(job)`, and may have `aside` and `leave()`.
const VIEWS = { make: MakeView, play: PlayView, watch: WatchView, print: PrintView };
const REFRESH_MILLISECONDS = 300;

const RETRY_MILLISECONDS = 1000;

const page = { go, change, reset, refresh, fail, recover, setLanguage, openPuzzles };
const drops = new FileDrop(page);
const notice = html("div", { class: "notice", role: "status" });
let view, form, command, workspace, pinned, refreshing, refreshedAt, nextRefresh;

function go(kind, viewName, values) {
  navigate(kind, viewName, values);
  writeAddress(true);
  build();
}

function change(changes) {
  const before = state.values;
  state.values = changed(state.kind, before, changes);
  const replaced = Object.keys(before).some(
    (key) => !(key in { ...state.values, ...changes }),
  );
  // Back then undoes "Another one" and a value replaced, but not every letter typed.
  writeAddress("seed" in changes || replaced);
  form.show();
  drops.show();
  updateTabs();
  // Under a held key, each preview gets time to arrive before the next cancels it.
  const left = refreshedAt + REFRESH_MILLISECONDS - performance.now();
  if (workspace.ariaBusy && left > 0) nextRefresh ??= setTimeout(refresh, left);
  else refresh();
}

function openPuzzles(files) {
  drops.open(files, true);
}

function reset() {
  go(state.kind, state.view, { seed: state.values.seed });
}

async function setLanguage(lang) {
  try {
    state.setup = await call("setup", {}, { lang });
  } catch (error) {
    return warn(error.message);
  }
  storage.set("lang", (document.documentElement.lang = state.lang = lang));
  Object.assign(words, state.setup.words);
  followAddress();
}

function followAddress() {
  readAddress();
  writeAddress();
  build();
}

function build() {
  const focused = document.activeElement?.id;
  const kind = currentKind();
  view?.leave?.();
  view = new VIEWS[state.view](page);
  form = new Form(currentView().fields, page);
  command = commandBox();
  const tabs = kind.views.map(({ name, title: label }) =>
    tab(page, {
      kind: kind.name,
      view: name,
      name,
      label,
      current: name === state.view,
    }),
  );
  const desk = div("desk", view.stage, notice);
  pinned = pinnedPreview(desk);
  workspace = div("workspace", drops.element, desk, view.toolbar, pinned.element);
  const main = html(
    "main",
    { "data-view": state.view },
    div(
      "intro",
      html("h1", {}, kind.title),
      form.reset,
      html("p", {}, kind.invitation),
    ),
    html(
      "nav",
      { class: "views", "aria-label": words.activities },
      tabs,
      fullScreenButton(),
    ),
    workspace,
    html(
      "aside",
      { "aria-label": words.options },
      view.aside,
      form.element,
      command.element,
    ),
  );
  const target = div("drop-target", html("p", {}, icon("upload"), words.dropHere));
  document.body.replaceChildren(header(page), main, notes, target);
  document.title = `${kind.title} · ${currentView().title} · Damier`;
  drops.show();
  updateTabs();
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  refresh();
}

async function refresh() {
  refreshing?.abort();
  const { signal } = (refreshing = new AbortController());
  clearTimeout(nextRefresh);
  [nextRefresh, refreshedAt] = [null, performance.now()];
  clearWarning();
  workspace.ariaBusy = "true";
  try {
    const answer = await withProgress((job) => view.refresh(job), signal);
    form.show(answer);
    form.showError(null);
    command.show(state.view === "play" && secretKeys().length ? "" : answer.command);
    halt();
  } catch (error) {
    if (signal.aborted) return; // A newer request has taken over.
    command.show("");
    form.show({ ...form.puzzle, notices: [] });
    if (error.name === "AbortError") halt(words.cancelled, retryButton());
    else if (!(error instanceof Refusal)) throw error;
    else if (form.showError(error)) halt(...aboutField(error));
    else haltOnError(error);
  }
  const said = document.querySelectorAll("main :is([role=status], [role=alert])");
  form.reveal([...said].map((each) => each.textContent).join(" "));
  pinned.show();
  if (!nextRefresh) workspace.ariaBusy = null;
}

/** Say why the view shows nothing new; with no `text`, that it does again. */
function halt(text, remedy) {
  workspace.classList.toggle("halted", Boolean(text));
  notice.replaceChildren(...[text && html("p", {}, text), remedy].filter(Boolean));
}

/** Show an error. If it is that the studio has stopped, go on once it answers. */
function haltOnError(error) {
  halt(explain(error), retryButton());
  if (error.unreachable) whenReachable(refreshing.signal, refresh);
}

async function whenReachable(signal, then) {
  while (!signal.aborted) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    const answer = await fetch("/", { method: "HEAD", signal }).catch(() => null);
    if (answer && !signal.aborted) return then();
  }
}

function retryButton() {
  return button(words.retry, "restart", refresh);
}

/** Name the option at fault, and offer its default, unless it is there already. */
function aboutField(error) {
  const { key, label, control } = form.rowAtFault(error).field;
  const [value, clear] = [state.values[key], () => form.set({ key }, "")];
  const remove = () =>
    button(phrase(words.removeOne, { name: nameOf(value) }), "close", clear);
  return [
    phrase(words.fieldError, { label, cause: error.message }),
    value && (control === "file" ? remove() : button(words.resetOne, "restart", clear)),
  ];
}

/** Show an error that leaves the view as it is. */
function fail(error) {
  if (error.name === "AbortError") return;
  if (!(error instanceof Refusal)) throw error;
  if (!form.showError(error)) warn(explain(error));
  if (error.unreachable) whenReachable(refreshing.signal, clearWarning);
}

/** Deal with an error from a game or an animation, which the server may have let go. */
function recover(error) {
  if (error.expired) refresh();
  else haltOnError(error);
}

applyTheme();
addEventListener("scroll", () => pinned?.show());
addEventListener("popstate", followAddress);
document.body.append(notes);
setLanguage(preferredLanguage());
