// A choice among many pictures: a button that shows the chosen one, and opens them all.

import { call } from "./api.js";
import { html, svg } from "./dom.js";
import { icon } from "./icons.js";
import { state, words } from "./state.js";
import { div, iconButton } from "./widgets.js";

const fetched = new Map();

/** Return each name's path. Without the server, the names alone still do. */
function pathsOf(key) {
  const id = `${state.kind} ${key}`;
  if (!fetched.has(id)) {
    const forget = () => (fetched.delete(id), {});
    const paths = call("pictures", { key }).then((answer) => answer.paths, forget);
    fetched.set(id, paths);
  }
  return fetched.get(id);
}

function thumbnail() {
  return svg("svg", { viewBox: "0 0 1 1", "aria-hidden": "true" }, svg("path"));
}

function paint(element, path) {
  element.querySelector("path").setAttribute("d", path ?? "");
}

function folded(text) {
  const letters = text.toLowerCase().replace("œ", "oe").normalize("NFD");
  return letters.replace(/[^a-z]/g, "");
}

/** A dialog with a tile for each choice. Tab stops at one tile; arrows move on. */
class Picker {
  constructor(field, set) {
    this.key = field.key;
    const close = () => this.element.close();
    this.tiles = field.choices.map(([value, label]) => {
      const onclick = () => (close(), set(value));
      const attributes = { type: "button", class: "button", value, onclick };
      return html("button", attributes, thumbnail(), html("span", {}, label));
    });
    this.search = html("input", {
      type: "text",
      placeholder: words.search,
      "aria-label": words.search,
      autocomplete: "off",
      oninput: () => this.filter(),
    });
    this.nothing = html("p", { role: "status" });
    this.element = html(
      "dialog",
      {
        class: "gallery",
        "aria-label": field.label,
        onkeydown: (event) => this.keydown(event),
        onclick: (event) => event.target === this.element && close(),
      },
      div("gallery-bar", this.search, iconButton(words.close, "close", close, "quiet")),
      div("gallery-tiles", this.tiles, this.nothing),
    );
  }

  get shown() {
    return this.tiles.filter((tile) => !tile.hidden);
  }

  async open(value) {
    this.search.value = "";
    this.filter();
    for (const tile of this.tiles) tile.ariaPressed = tile.value === value || null;
    this.element.showModal();
    // Not the search box, which would raise a phone's keyboard over the pictures.
    this.setTabStop(
      this.tiles.find((tile) => tile.ariaPressed) ?? this.tiles[0],
    ).focus();
    const paths = await pathsOf(this.key);
    for (const tile of this.tiles) paint(tile, paths[tile.value]);
  }

  setTabStop(stop) {
    for (const tile of this.tiles) tile.tabIndex = tile === stop ? 0 : -1;
    return stop;
  }

  filter() {
    const typed = folded(this.search.value);
    for (const tile of this.tiles) {
      const names = [tile.textContent, tile.value];
      tile.hidden = !names.some((name) => folded(name).includes(typed));
    }
    this.nothing.textContent = this.setTabStop(this.shown[0]) ? "" : words.nothingFound;
  }

  keydown(event) {
    event.stopPropagation(); // These keys are not for a game behind the dialog.
    const { shown } = this;
    const at = shown.indexOf(event.target);
    if (event.target === this.search) {
      if (event.key === "Enter") shown[0]?.click();
      else if (event.key === "ArrowDown") shown[0]?.focus();
      else return;
    } else if (at < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
    else if (/^\p{L}$|^Backspace$/u.test(event.key)) return this.search.focus();
    else {
      const across = shown.filter((tile) => tile.offsetTop === shown[0].offsetTop);
      const next = {
        ArrowLeft: at - 1,
        ArrowRight: at + 1,
        ArrowUp: at - across.length,
        ArrowDown: at + across.length,
        Home: 0,
        End: shown.length - 1,
      }[event.key];
      if (next === undefined) return;
      if (shown[next]) this.setTabStop(shown[next]).focus();
    }
    event.preventDefault();
  }
}

export function gallery(field, set) {
  const picker = new Picker(field, set);
  const [picture, empty] = [thumbnail(), icon("plus")];
  const name = html("span", { id: `${field.id}-name` });
  let chosen = "";
  const attributes = {
    id: field.id,
    type: "button",
    "aria-haspopup": "dialog",
    "aria-labelledby": `${field.id}-label ${name.id}`,
    onclick: () => picker.open(chosen),
  };
  const opener = html("button", attributes, empty, picture, name);
  const clear = () => (opener.focus(), set(""));
  const remove = iconButton(words.remove, "close", clear, "quiet");
  const chooser = div("chooser", opener, remove);
  async function show(value) {
    chosen = value;
    name.textContent = new Map(field.choices).get(value) ?? (value || words.choose);
    chooser.classList.toggle("filled", Boolean(value));
    remove.hidden = !value;
    if (!value) return;
    const paths = await pathsOf(field.key);
    paint(picture, paths[chosen]);
  }
  return { element: html("div", {}, chooser, picker.element), show };
}
