// Files dropped anywhere on the page. The server says what they could be; the page takes
// the likeliest reading, and offers the others in a bar above the desk.

import { withProgress } from "./activity.js";
import { call } from "./api.js";
import { html } from "./dom.js";
import {
  hasFiles,
  nameOf,
  onFilesDropped,
  tokensOf,
  upload,
  withFiles,
  withoutFiles,
} from "./files.js";
import { changed, kindNamed, state, valuesOf, words } from "./state.js";
import { storage } from "./storage.js";
import { phrase } from "./text.js";
import { div, iconButton } from "./widgets.js";

export class FileDrop {
  /** The `files`, the `index` of the one shown, and its `readings`. */
  last = storage.get("dropped");
  element = html("div", { class: "reading", hidden: true });

  constructor(page) {
    this.page = page;
    const showTarget = (dragging) =>
      document.body.classList.toggle("dragging", dragging);
    document.addEventListener("dragover", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      showTarget(true);
    });
    document.addEventListener(
      "dragleave",
      (event) => event.relatedTarget || showTarget(false),
    );
    document.addEventListener("drop", () => showTarget(false));
    onFilesDropped(document, (files) => this.open(files));
  }

  /** Open files, or a promise of them. `asPuzzle` says that they are meant as puzzles. */
  open(files, asPuzzle = false) {
    const work = async (job) =>
      this.place({ files: await upload(await files, job), index: 0, asPuzzle }, job);
    withProgress(work).catch((error) =>
      this.page.fail(Object.assign(error, asPuzzle && { field: "file" })),
    );
  }

  async place({ files, index, asPuzzle }, job) {
    const asked = { files, index, asPuzzle };
    const { readings } = await call("place", asked, job);
    this.keep({ ...asked, readings });
    this.take(readings[0]);
  }

  keep(dropped) {
    storage.set("dropped", (this.last = dropped));
  }

  take({ kind, key, value, ownPuzzle }) {
    const before = valuesOf(kind);
    const changes = ownPuzzle ? {} : { file: "" };
    if (key === "file") changes.solution = "1";
    else if (before.file && !ownPuzzle) changes.solution = "";
    const { views } = kindNamed(kind);
    const fieldOf = (view) => view?.fields.find((field) => field.key === key);
    const [view] = [views.find(({ name }) => name === state.view), ...views].filter(
      fieldOf,
    );
    if (fieldOf(view).control === "folder") value = withFiles(before[key], value);
    this.page.go(kind, view.name, changed(kind, before, { ...changes, [key]: value }));
    scrollTo(0, 0); // On a phone, the bar and the verdict are above the field.
  }

  /** Take back the reading shown, and use another. */
  correct(wrong, right) {
    const undone = { [wrong.key]: withoutFiles(state.values[wrong.key], wrong.value) };
    if (wrong.key === "file") undone.solution = "";
    state.values = changed(state.kind, state.values, undone);
    this.take(right);
  }

  /** Show the bar, for as long as the page shows what was dropped. */
  show() {
    const shown = this.last?.readings.find(
      ({ kind, key, value }) =>
        kind === state.kind && tokensOf(state.values[key]).includes(tokensOf(value)[0]),
    );
    this.element.hidden = !shown;
    if (!shown) return this.element.replaceChildren();
    const { files, index, readings } = this.last;
    const [tokens, count] = [tokensOf(files), tokensOf(shown.value).length];
    const showFile = (index) =>
      withProgress((job) => this.place({ ...this.last, index }, job)).catch(
        this.page.fail,
      );
    const lines = [
      count === 1 &&
        tokens.length > 1 &&
        chips("file", phrase(words.files, { count: tokens.length }), {
          labels: tokens.map(nameOf),
          chosen: index,
          choose: showFile,
        }),
      chips("kind", takenAs(count, tokens.length, nameOf(shown.value)), {
        labels: readings.map(({ label }) => label[state.lang]),
        chosen: readings.indexOf(shown),
        choose: (index) => this.correct(shown, readings[index]),
      }),
    ];
    const close = () => (this.keep(null), this.show());
    this.element.replaceChildren(
      div("lines", lines),
      iconButton(words.close, "close", close, "quiet"),
    );
  }
}

function takenAs(count, total, name) {
  if (count === 1) return phrase(words.readAs, { name });
  return phrase(count < total ? words.someReadAs : words.allReadAs, { count, total });
}

function chips(name, title, { labels, chosen, choose }) {
  const choices = labels.map((label, index) => {
    const id = `reading-${name}-${index}`;
    const attributes = { id, type: "radio", name, checked: index === chosen };
    const input = html("input", { ...attributes, onchange: () => choose(index) });
    return html("label", {}, input, html("span", {}, label));
  });
  const group = { class: "chips", role: "radiogroup", "aria-label": title };
  return html("div", group, html("p", {}, title), choices);
}
