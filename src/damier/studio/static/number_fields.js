// The controls for numbers: a whole one, a size, and a shift in millimetres.

import { html } from "./dom.js";
import { currentKind, state, words } from "./state.js";
import { showUnlessTyping, textBox } from "./text_box.js";
import { div, iconButton } from "./widgets.js";

/** A box whose number is replaced by what is typed, and never added to. */
function numberBox(attributes, commit) {
  const input = textBox(attributes, commit);
  input.addEventListener("focus", () => input.select());
  input.addEventListener("mousedown", (event) => {
    if (input === document.activeElement) return;
    event.preventDefault(); // WebKit would place the caret, and lose the selection.
    input.focus();
  });
  return input;
}

const numberIn = (input) => input.value.trim() || input.placeholder;

/** Let the arrow keys step a box, and return a function that does the same. */
function stepping(input, { least, most }, commit) {
  function step(by) {
    const number = (parseInt(numberIn(input), 10) || 0) + by;
    input.value = Math.min(Math.max(least, number), most);
    commit();
  }
  input.addEventListener("keydown", (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    step(by);
  });
  return step;
}

function stepper(input, step) {
  const fewer = iconButton(words.fewer, "minus", () => step(-1), "quiet");
  const more = iconButton(words.more, "plus", () => step(1), "quiet");
  fewer.tabIndex = more.tabIndex = -1; // The arrow keys do their work.
  return div("stepper", fewer, input, more);
}

export function integer(field, set) {
  const commit = () => set(input.value.trim());
  const input = numberBox({ id: field.id, inputmode: "numeric" }, commit);
  const range = { least: field.least, most: field.most };
  // Past this, a script's numbers lose their last digits, as a seed must not.
  const step = Number.isSafeInteger(field.most) && stepping(input, range, commit);
  function show(value, implied, most = field.most) {
    range.most = most;
    showUnlessTyping(input, value);
    input.placeholder = implied || field.default || field.example;
  }
  return { element: step && field.default ? stepper(input, step) : input, show };
}

export function size(field, set) {
  const inputs = [0, 1].map(() => numberBox({ inputmode: "numeric" }, commit));
  const nameInput = (input, name) => (input.ariaLabel = input.title = name);

  function commit() {
    const used = boxes.matches(".single") ? inputs.slice(0, 1) : inputs;
    const typed = used.map((input) => input.value.trim());
    const both = typed.find((text) => /\d\s*[x×*]\s*\d/i.test(text));
    if (both) set(both.replace(/\s*[x×*]\s*/i, "x"));
    else set(typed.some(Boolean) ? used.map(numberIn).filter(Boolean).join("x") : "");
  }

  function show(value, implied) {
    const [key, name] = currentKind().oneNumber ?? [];
    const single = Boolean(key) && state.values[key] === name;
    boxes.classList.toggle("single", single);
    nameInput(inputs[0], single ? words.rings : words.rows);
    inputs.forEach((input, index) => {
      showUnlessTyping(input, value.split("x").at(-index));
      input.placeholder = (implied || field.default).split("x").at(-index);
    });
    action.hidden = !value || Boolean(field.default);
  }

  const [rows, columns] = inputs.map((input) =>
    stepper(input, stepping(input, field, commit)),
  );
  const boxes = div("size", rows, html("span", {}, "×"), columns);
  const action = html("button", { type: "button", class: "link" }, words.automatic);
  action.addEventListener("click", () => {
    for (const input of inputs) input.value = "";
    commit();
  });
  nameInput(inputs[1], words.columns);
  return { element: boxes, group: true, action, show };
}

/** Two boxes, so that a comma can only be a decimal one. */
export function shift(field, set) {
  const names = [words.right, words.down];
  const inputs = names.map(() => numberBox({ placeholder: "0" }, commit));

  function commit() {
    const typed = inputs.some((input) => input.value.trim());
    set(typed ? inputs.map(numberIn).join(";") : "");
  }

  function show(value) {
    const parts = value.split(value.includes(";") ? ";" : ",");
    inputs.forEach((input, index) => showUnlessTyping(input, parts[index] ?? ""));
  }

  const labels = inputs.map((input, index) => html("label", {}, names[index], input));
  return { element: div("shift", labels), group: true, show };
}
