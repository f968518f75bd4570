// The options of a view: the everyday ones first, and the rest folded away.

import { withProgress } from "./activity.js";
import { upload, uploadedNames } from "./api.js";
import { html, setText } from "./dom.js";
import { fileChanges } from "./file_drop.js";
import { CONTROLS } from "./fields.js";
import { currentView, state, words } from "./state.js";
import { iconButton } from "./widgets.js";

function applies({ when }) {
  return Object.entries(when).every(
    ([key, isSet]) => Boolean(state.values[key]) === isSet,
  );
}

export class Form {
  /** `page` has `change(values)`, `reset()` and `fail(error)`. */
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
    const everyday = html("div", { class: "fields" }, elements(true));
    this.notices = html("div", { class: "notices", role: "status" });
    this.element = html("form", { onsubmit }, everyday, this.notices, this.fold);
    this.show();
  }

  build(described) {
    const id = `field-${described.key}`;
    const field = { ...described, id, help: sentence(described.help) };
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
    const element = html("div", attributes, label, control.element, error, help);
    const inputs = [...element.querySelectorAll("input, select")];
    for (const input of inputs)
      input.setAttribute("aria-describedby", `${error.id} ${help.id}`);
    return { field, control, element, error, inputs };
  }

  async set(field, value) {
    try {
      if (Array.isArray(value)) value = await withProgress((job) => upload(value, job));
    } catch (error) {
      return this.page.fail(Object.assign(error, { field: field.key }));
    }
    const changes = { [field.key]: value === field.default ? "" : value };
    this.page.change(field.key === "file" ? fileChanges(value) : changes);
  }

  /** Show the values. `puzzle` has its `size`, `notices`, and perhaps `several`. */
  show(puzzle = this.puzzle ?? {}) {
    this.puzzle = puzzle;
    const notices = (puzzle.notices ?? []).map((text) => sentence(text, true));
    this.notices.replaceChildren(...notices.map((text) => html("p", {}, text)));
    let folded = 0;
    for (const { field, control, element } of this.rows.values()) {
      const value = state.values[field.key] ?? "";
      const needless = field.key === "number" && !puzzle.several && !value;
      element.hidden = !applies(field) || needless;
      control.show(value, puzzle.size);
      if (value && !element.hidden && !field.everyday && field.key !== "seed")
        folded += 1;
    }
    this.count.textContent = folded || "";
    this.reset.hidden = Object.keys(state.values).every((key) => key === "seed");
  }

  /** Put an error beside its field, clear any other, and say if it has a field. */
  blame(refusal) {
    const culprit = refusal && this.culprit(refusal);
    for (const each of this.rows.values()) {
      setText(each.error, each === culprit ? explain(refusal) : "");
      for (const input of each.inputs)
        input.ariaInvalid = each === culprit ? "true" : null;
    }
    if (!culprit) return false;
    culprit.element.hidden = false;
    this.fold.open ||= !culprit.field.everyday;
    culprit.element.scrollIntoView({ block: "nearest" });
    return true;
  }

  culprit({ field: key, file }) {
    const holdsFile = ({ field, element }) =>
      "accept" in field &&
      !element.hidden &&
      uploadedNames(state.values[field.key] ?? "").includes(file);
    return this.rows.get(key) ?? [...this.rows.values()].find(holdsFile);
  }
}

/** Return the server's words as a sentence, with a command's flags named as fields. */
export function sentence(message, startsWithFile = false) {
  const quoted = (label) => words.quoted.replace("{label}", label);
  const text = message.replace(/(--[a-z-]+)( [a-z-]+)?/g, (all, flag, next = "") => {
    const field = currentView().fields.findLast((each) => each.flag === flag);
    if (!field) return all;
    const choice = new Map(field.choices).get(next.trim());
    return choice ? quoted(`${field.label} = ${choice}`) : quoted(field.label) + next;
  });
  return startsWithFile ? text : text[0].toUpperCase() + text.slice(1);
}

export function explain(refusal) {
  return sentence(refusal.message, Boolean(refusal.file));
}
