// The control for a file, or for a folder's worth of them.

import { html } from "./dom.js";
import { nameOf, onFilesDropped, tokensOf, withoutFiles } from "./files.js";
import { icon } from "./icons.js";
import { state, words } from "./state.js";
import { phrase } from "./text.js";
import { div, iconButton } from "./widgets.js";

/** `set` takes a value, or else files to send, which may be a promise. */
export function fileField(field, set) {
  const isList = field.control === "folder";
  const input = html("input", {
    id: field.id,
    type: "file",
    accept: field.accept,
    multiple: isList || field.key === "file",
  });
  const name = html("span");
  const clear = isList ? words.removeAll : words.remove;
  const remove = iconButton(clear, "close", () => set(""), "quiet");
  const chooser = div(
    "chooser",
    html("label", {}, input, icon("upload"), name),
    remove,
  );
  const list = html("ul", { class: "file-list" });
  const element = div("files", chooser, isList && list);
  input.addEventListener("change", () => {
    if (input.files.length) set([...input.files]);
    input.value = "";
  });
  onFilesDropped(element, set);

  function item(token) {
    function takeOut() {
      input.focus({ preventScroll: true });
      set(withoutFiles(state.values[field.key], token));
    }
    const label = phrase(words.removeOne, { name: nameOf(token) });
    const text = html("span", {}, nameOf(token));
    return html("li", {}, text, iconButton(label, "close", takeOut, "quiet"));
  }

  let listed;
  function show(value) {
    const tokens = tokensOf(value);
    const count = tokens.length;
    if (!isList) name.textContent = count ? nameOf(value) : words.chooseFile;
    else if (count > 1) name.textContent = phrase(words.addFiles, { count });
    else name.textContent = count ? words.addToFile : words.chooseFiles;
    chooser.classList.toggle("filled", count > 0);
    remove.hidden = !count;
    if (isList && value !== listed) list.replaceChildren(...tokens.map(item));
    listed = value;
  }
  return { element, show };
}
