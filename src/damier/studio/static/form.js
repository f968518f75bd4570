// The options of a view: the everyday ones first, and the rest folded away.

import { withProgress } from "./activity.js";
import { Refusal } from "./api.js";
import { html, setText } from "./dom.js";
import { CONTROLS } from "./fields.js";
import { checkCount, nameOf, tokensOf, upload, withFiles } from "./files.js";
import { secretKeys, state, words } from "./state.js";
import { phrase } from "./text.js";
import { iconButton } from "./widgets.js";

function applies({ when }) {
  return Object.entries(when).every(
    ([key, isSet]) => Boolean(state.values[key]) === isSet,
  );
}

export class Form {
  /** `page` has `change(values)`, `openPuzzles(files)`, `reset()` and `fail(error)`. */
  constructor(fields, page) {
    this.page = page;
    this.rows = new Map(fields.map((field) => [field.key, this.build(field)]));
    const elements = (everyday) =>
      [...this.rows.values()]
        .filter(({ field }) => field.everyday === everyday)
        .map(({ element }) => element);
    this.reset = iconButton(words.reset, "restart", page.reset, "quiet reset");
    this.count = html("span", { class: "count" });
    this.fold = html(
      "details",
      { class: "fold" },
      html("summary", {}, words.moreOptions, this.count),
      html("div", { class: "fields" }, elements(false)),
    );
    const onsubmit = (event) => event.preventDefault();
    // A secret goes out of sight once typed, but not under a pointer that is pressing.
    const onfocusout = () => secretKeys().length && setTimeout(() => this.show(), 300);
    const everyday = html("div", { class: "fields" }, elements(true));
    this.notices = noticeBox();
    this.element = html(
      "form",
      { onsubmit, onfocusout },
      everyday,
      this.notices,
      this.fold,
    );
    this.show();
  }

  build(described) {
    const id = `field-${described.key}`;
    const field = { ...described, id, help: sentence(described.help) };
    // A file in use is never out of sight, nor is what is said of it.
    field.everyday ||= "accept" in field && Boolean(state.values[field.key]);
    const control = CONTROLS[field.control](field, (value) => this.set(field, value));
    const label = html(
      control.group ? "span" : "label",
      {
        class: "label",
        id: `${id}-label`,
        for: !control.group && id,
        title: field.help,
      },
      field.label,
    );
    const explained =
      !field.everyday ||
      "accept" in field ||
      (field.control === "text" && !field.example);
    const help = html(
      "p",
      { class: "help", id: `${id}-help`, hidden: !explained },
      field.help,
    );
    const error = html("p", { class: "error", id: `${id}-error`, role: "alert" });
    const grouping = control.group
      ? { role: "group", "aria-labelledby": label.id }
      : {};
    const attributes = {
      class: `field is-${field.control}`,
      "data-key": field.key,
      ...grouping,
    };
    const notices = "accept" in field && noticeBox();
    const parts = [label, control.action, control.element, error, notices, help];
    const element = html("div", attributes, parts);
    const inputs = [...element.querySelectorAll("input, select")];
    for (const input of inputs)
      input.setAttribute("aria-describedby", `${error.id} ${help.id}`);
    return { field, control, element, error, notices, inputs };
  }

  /** Set a field to some text, or to files, which may be a promise. */
  async set(field, value) {
    const { key } = field;
    if (typeof value !== "string") {
      // A box that has the focus would not show that its text was replaced.
      if (document.activeElement.type === "text") document.activeElement.blur();
      if (key === "file") return this.page.openPuzzles(value);
      try {
        value = await withProgress(async (job) => send(field, await value, job));
      } catch (error) {
        return this.page.fail(Object.assign(error, { field: key }));
      }
    }
    const changes = { [key]: value === field.default ? "" : value };
    this.page.change(key === "file" ? { ...changes, solution: "" } : changes);
  }

  /** Show the values, and a puzzle's `implied` ones, `notices` and `total` in its file. */
  show(puzzle = this.puzzle ?? {}) {
    this.puzzle = puzzle;
    let folded = 0;
    const secrets = state.view === "play" ? secretKeys() : [];
    for (const { field, control, element } of this.rows.values()) {
      const typing = element.contains(document.activeElement);
      const secret = secrets.includes(field.key) && !typing;
      const value = secret ? "" : (state.values[field.key] ?? "");
      const isPlace = field.key === "number";
      element.hidden = !applies(field) || (isPlace && !(puzzle.total > 1) && !value);
      element.hidden ||= secret;
      const implied = puzzle.implied?.[field.key.replace(/^(read|solve)\./, "")];
      control.show(value, implied, isPlace ? puzzle.total : undefined);
      if (value && !element.hidden && !field.everyday && field.key !== "seed")
        folded += 1;
    }
    this.count.textContent = folded || "";
    this.reset.hidden = Object.keys(state.values).every((key) => key === "seed");
    this.showNotices(puzzle.notices ?? []);
  }

  /** Put each notice under the file that it begins with, or else below the fields. */
  showNotices(notices) {
    const boxFor = (text) =>
      this.holderOf((name) => text.startsWith(name))?.notices ?? this.notices;
    for (const { notices: box } of [...this.rows.values(), this]) {
      if (!box) continue;
      const own = notices.filter((text) => boxFor(text) === box);
      const texts = own.map((text) => sentence(text, box !== this.notices));
      if (box.textContent !== texts.join(""))
        box.replaceChildren(...texts.map((text) => html("p", {}, text)));
    }
  }

  /** Open the fold if some message names a field in it. */
  reveal(message) {
    const names = ({ label }) => [
      phrase(words.quoted, { label }),
      phrase(words.quoted, { label: `${label} = \0` }).split("\0")[0],
    ];
    const isNamed = ({ field, element }) =>
      !field.everyday &&
      !element.hidden &&
      names(field).some((name) => message.includes(name));
    const named = [...this.rows.values()].filter(isNamed);
    for (const each of this.rows.values())
      each.element.classList.toggle("named", named.includes(each));
    if (!named.length || this.fold.open) return;
    this.fold.open = true;
    // Beside the desk the options scroll alone; below it, that would hide the message.
    const aside = this.element.parentElement;
    if (aside.scrollHeight > aside.clientHeight)
      named.at(-1).element.scrollIntoView({ block: "nearest" });
  }

  /** Put an error beside its field, clear any other, and say if it has a field. */
  showError(refusal) {
    const atFault = refusal && this.rowAtFault(refusal);
    for (const each of this.rows.values()) {
      setText(each.error, each === atFault ? explain(refusal) : "");
      for (const input of each.inputs)
        input.ariaInvalid = each === atFault ? "true" : null;
    }
    if (!atFault) return false;
    atFault.element.hidden = false;
    this.fold.open ||= !atFault.field.everyday;
    atFault.element.scrollIntoView({ block: "nearest" });
    return true;
  }

  rowAtFault({ field: key, file }) {
    return this.rows.get(key) ?? this.holderOf((name) => name === file);
  }

  /** Return the row in sight that holds a file whose name passes a test. */
  holderOf(test) {
    return [...this.rows.values()].find(
      ({ field, element }) =>
        "accept" in field &&
        !element.hidden &&
        tokensOf(state.values[field.key]).map(nameOf).some(test),
    );
  }
}

function noticeBox() {
  return html("div", { class: "notices", role: "status" });
}

/** Upload files, and return a field's value with them: a list of files grows. */
async function send({ key, control, accept }, files, job) {
  if (control !== "folder") {
    if (files.length > 1) throw new Refusal({ text: words.oneFile });
    return upload(files, job);
  }
  // A folder holds other things too. If it holds nothing else, the server says why.
  const fits = ({ name }) =>
    accept.split(",").some((end) => name.toLowerCase().endsWith(end));
  const added = await upload(files.some(fits) ? files.filter(fits) : files, job);
  const value = withFiles(state.values[key], added);
  checkCount(tokensOf(value));
  return value;
}

/** Return the server's words as a sentence. */
export function sentence(text, startsWithFile = false) {
  return startsWithFile ? text : text[0].toUpperCase() + text.slice(1);
}

export function explain(refusal) {
  return sentence(refusal.message, Boolean(refusal.file));
}
