// The small parts that every view uses.

import { html, svg } from "./dom.js";
import { icon } from "./icons.js";

export function button(label, iconName, onclick, className = "") {
  const attributes = { type: "button", class: `button ${className}`, onclick };
  return html(
    "button",
    attributes,
    iconName && icon(iconName),
    html("span", {}, label),
  );
}

export function iconButton(label, iconName, onclick, className = "") {
  const named = { title: label, "aria-label": label };
  const attributes = { type: "button", class: `button square ${className}`, onclick };
  return html("button", { ...attributes, ...named }, icon(iconName));
}

export function div(className, ...children) {
  return html("div", { class: className }, ...children);
}

/** Pairs of a label and a value, as the children of a `dl`. */
export function terms(pairs) {
  return pairs.map(([label, value]) =>
    html("div", {}, html("dt", {}, label), html("dd", {}, value)),
  );
}

/** A drawing on a sheet that grows to fill the frame around it. */
export function sheet({ width, height, background, elements }, label) {
  const viewBox = `0 0 ${width} ${height}`;
  const picture = svg("svg", { viewBox, role: "img", "aria-label": label });
  picture.innerHTML = elements; // The server has escaped the text in it.
  const paper = div("sheet", picture);
  paper.style.setProperty("--ratio", width / height);
  paper.style.backgroundColor = background;
  return paper;
}

/** Show a dialog, in place of any other that this made. It leaves the page once closed. */
export function showModal(title, className, ...children) {
  document.querySelector("body > dialog")?.remove(); // A double click asks twice.
  const attributes = {
    class: className,
    "aria-label": title,
    onclose: () => dialog.remove(),
  };
  const dialog = html("dialog", attributes, ...children);
  document.body.appendChild(dialog).showModal();
  return dialog;
}
