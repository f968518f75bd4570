// The small parts that every view uses.

import { html, svg } from "./dom.js";
import { icon } from "./icons.js";

export function button(label, iconName, onclick, style = "") {
  const attributes = { type: "button", class: `button ${style}`, onclick };
  return html(
    "button",
    attributes,
    iconName && icon(iconName),
    html("span", {}, label),
  );
}

export function iconButton(label, iconName, onclick, style = "") {
  const named = { title: label, "aria-label": label };
  const attributes = { type: "button", class: `button square ${style}`, onclick };
  return html("button", { ...attributes, ...named }, icon(iconName));
}

export function row(style, ...children) {
  return html("div", { class: style }, ...children);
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
  const paper = row("sheet", picture);
  paper.style.setProperty("--ratio", width / height);
  paper.style.backgroundColor = background;
  return paper;
}
