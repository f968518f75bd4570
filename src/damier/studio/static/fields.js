// One control for each sort of option. A control shows a value, as text that a
// command would take, and calls `set` with a new one. It is an `element` and
// `show(value, implied)`; it may be a `group` of inputs, and have an `action` button.

import { html } from "./dom.js";
import { gallery } from "./gallery.js";
import { fileField } from "./file_field.js";
import { integer, shift, size } from "./number_fields.js";
import { state, words } from "./state.js";
import { showUnlessTyping, textBox } from "./text_box.js";
import { div } from "./widgets.js";

const MAX_SEGMENT_LETTERS = 34;

function text(field, set) {
  const placeholder = field.default || field.example;
  const input = textBox({ id: field.id, placeholder }, () => set(input.value));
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
  return { element: div("share", input, figure), show };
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
  const blank = ["", field.example || words.any];
  const choices = field.default ? field.choices : [blank, ...field.choices];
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
  return { element: div("segments", labels), group: true, show };
}

function several(field, set) {
  const { inputs, labels } = toggles(field, "checkbox", field.choices, () => {
    const chosen = inputs.filter((input) => input.checked);
    set(chosen.map((input) => input.value).join(",") || ",");
  });
  function show(value) {
    const chosen = (value || field.default).split(",");
    for (const input of inputs) input.checked = chosen.includes(input.value);
  }
  return { element: div("chips", labels), group: true, show };
}

export const CONTROLS = {
  text,
  integer,
  flag,
  share,
  choice,
  several,
  gallery,
  size,
  shift,
  file: fileField,
  folder: fileField,
};
