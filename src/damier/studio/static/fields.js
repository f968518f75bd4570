// One control for each sort of option. A control shows a value, as text that a
// command would take, and calls `set` with a new one.

import { uploadedNames } from "./api.js";
import { html } from "./dom.js";
import { icon } from "./icons.js";
import { currentKind, state, words } from "./state.js";
import { iconButton, row } from "./widgets.js";

const TYPING_MILLISECONDS = 200;
const MAX_SEGMENT_LETTERS = 34;

/** Call `commit` when typing pauses, or at once when the box is left. */
function whenTyped(input, commit) {
  let timer = null;
  function flush() {
    clearTimeout(timer);
    if (timer && input.isConnected) commit();
    timer = null;
  }
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(flush, TYPING_MILLISECONDS);
  });
  input.addEventListener("change", flush);
}

function showUnlessTyping(input, value) {
  if (input !== document.activeElement) input.value = value;
}

function text(field, set) {
  const input = html("input", {
    id: field.id,
    type: "text",
    inputmode: field.control === "whole" && "numeric",
    placeholder: field.default || field.example,
    autocomplete: "off",
    spellcheck: "false",
  });
  whenTyped(input, () => set(input.value));
  return { element: input, show: (value) => showUnlessTyping(input, value) };
}

function flag(field, set) {
  const onchange = () => set(input.checked ? "1" : "");
  const input = html("input", {
    id: field.id,
    type: "checkbox",
    role: "switch",
    onchange,
  });
  return {
    element: input,
    show: (value) => (input.checked = /^(1|true)$/i.test(value)),
  };
}

function share(field, set) {
  const percent = new Intl.NumberFormat(state.lang, { style: "percent" });
  const input = html("input", { id: field.id, type: "range", max: 1, step: 0.05 });
  const figure = html("span", { "aria-hidden": "true" });
  input.addEventListener("input", () => set(input.value));
  function show(value) {
    input.value = value || field.default || 0;
    figure.textContent = percent.format(input.value);
  }
  return { element: row("share", input, figure), show };
}

function toggles(field, type, choices, onchange) {
  const inputs = choices.map(([value]) =>
    html("input", { type, name: field.id, value, onchange }),
  );
  const labels = choices.map(([, label], index) =>
    html("label", {}, inputs[index], html("span", {}, label)),
  );
  return { inputs, labels };
}

function choice(field, set) {
  const choices = field.default ? field.choices : [["", words.any], ...field.choices];
  const onchange = (event) => set(event.target.value);
  const letters = choices.map(([, label]) => label).join("").length;
  if (choices.length > 4 || letters > MAX_SEGMENT_LETTERS) {
    const options = choices.map(([value, label]) => html("option", { value }, label));
    const select = html("select", { id: field.id, onchange }, options);
    return {
      element: select,
      show: (value) => (select.value = value || field.default),
    };
  }
  const { inputs, labels } = toggles(field, "radio", choices, onchange);
  function show(value) {
    for (const input of inputs)
      input.checked = input.value === (value || field.default);
  }
  return { element: row("segments", labels), group: true, show };
}

function several(field, set) {
  const { inputs, labels } = toggles(field, "checkbox", field.choices, () => {
    const chosen = inputs.filter((input) => input.checked);
    set(chosen.map((input) => input.value).join(","));
  });
  function show(value) {
    const chosen = (value || field.default).split(",");
    for (const input of inputs) input.checked = chosen.includes(input.value);
  }
  return { element: row("chips", labels), group: true, show };
}

function size(field, set) {
  const inputs = [0, 1].map(() =>
    html("input", { type: "text", inputmode: "numeric" }),
  );
  const nameInput = (input, name) => (input.ariaLabel = input.title = name);
  const side = (input) => input.value.trim() || input.placeholder;

  function commit() {
    const used = element.matches(".single") ? inputs.slice(0, 1) : inputs;
    const typed = used.some((input) => input.value.trim());
    set(typed ? used.map(side).filter(Boolean).join("x") : "");
  }

  function stepper(input) {
    function step(by) {
      input.value = Math.max(field.least, (parseInt(side(input), 10) || 0) + by);
      commit();
    }
    whenTyped(input, commit);
    input.addEventListener("keydown", (event) => {
      const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!by) return;
      event.preventDefault();
      step(by);
    });
    const fewer = iconButton(words.fewer, "minus", () => step(-1), "quiet");
    const more = iconButton(words.more, "plus", () => step(1), "quiet");
    fewer.tabIndex = more.tabIndex = -1; // The arrow keys do their work.
    return row("stepper", fewer, input, more);
  }

  function show(value, made) {
    const [key, name] = currentKind().oneNumber ?? [];
    const single = Boolean(key) && state.values[key] === name;
    element.classList.toggle("single", single);
    nameInput(inputs[0], single ? words.rings : words.rows);
    const typed = value.split("x");
    const implied = (made || field.default).split("x");
    inputs.forEach((input, index) => {
      showUnlessTyping(input, typed.at(-index));
      input.placeholder = implied.at(-index);
    });
  }
  const [rows, columns] = inputs.map(stepper);
  const element = row("size", rows, html("span", {}, "×"), columns);
  nameInput(inputs[1], words.columns);
  return { element, group: true, show };
}

function file(field, set) {
  const multiple = field.control === "folder";
  const input = html("input", {
    id: field.id,
    type: "file",
    accept: field.accept,
    multiple,
  });
  const name = html("span");
  const remove = iconButton(words.remove, "close", () => set(""), "quiet");
  const element = row(
    "chooser",
    html("label", {}, input, icon("upload"), name),
    remove,
  );
  input.addEventListener("change", () => {
    if (input.files.length) set([...input.files]);
    input.value = "";
  });
  element.addEventListener("drop", (event) => {
    event.preventDefault();
    const files = [...event.dataTransfer.files];
    if (files.length) set(multiple ? files : files.slice(0, 1));
  });
  function show(value) {
    const invitation = multiple ? words.chooseFiles : words.chooseFile;
    name.textContent = value ? uploadedNames(value).join(", ") : invitation;
    element.classList.toggle("filled", Boolean(value));
    remove.hidden = !value;
  }
  return { element, show };
}

export const CONTROLS = {
  text,
  whole: text,
  flag,
  share,
  choice,
  several,
  size,
  file,
  folder: file,
};
