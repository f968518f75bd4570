// The command that makes the same thing, folded away until it is wanted.

import { html } from "./dom.js";
import { icon } from "./icons.js";
import { words } from "./state.js";
import { storage } from "./storage.js";
import { div, iconButton } from "./widgets.js";

const COPIED_MILLISECONDS = 1500;

export function commandBox() {
  const code = html("code");
  const copy = iconButton(words.copy, "copy", copyCommand, "quiet");
  const ontoggle = () => storage.set("command", element.open);
  const element = html(
    "details",
    { class: "fold", open: Boolean(storage.get("command")), ontoggle },
    html("summary", {}, words.command),
    div("command", code, copy),
  );

  async function copyCommand() {
    getSelection().selectAllChildren(code); // Left ready for Ctrl-C if this is refused.
    await navigator.clipboard.writeText(code.textContent).then(
      () => {
        getSelection().empty();
        copy.replaceChildren(icon("check"));
        setTimeout(() => copy.replaceChildren(icon("copy")), COPIED_MILLISECONDS);
      },
      () => {},
    );
  }

  function show(command) {
    element.hidden = !command;
    // A box for each word, so that no line breaks within a flag.
    const parts = command.split(/( )/);
    code.replaceChildren(
      ...parts.map((part) => (part === " " ? part : html("span", {}, part))),
    );
  }

  return { element, show };
}
