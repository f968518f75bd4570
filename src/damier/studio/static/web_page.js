// The button that saves a puzzle, or a set of them, as a page that plays offline.

import { html } from "./dom.js";
import { download } from "./downloads.js";
import { currentKind, words } from "./state.js";
import { button, row } from "./widgets.js";

export function webPageButton(page, call) {
  function ask() {
    const hints = html("input", { type: "checkbox", role: "switch" });
    function save() {
      dialog.close();
      download(call, { hints: hints.checked }).catch(page.fail);
    }
    const dialog = html(
      "dialog",
      {
        class: "web-page",
        "aria-label": words.webPage,
        onclose: () => dialog.remove(),
      },
      html("h2", {}, words.webPage),
      html("p", {}, words.aboutWebPage),
      html("label", { class: "toggle" }, hints, words.withHints),
      row(
        "toolbar",
        button(words.cancel, null, () => dialog.close(), "quiet end"),
        button(words.download, "download", save, "primary"),
      ),
    );
    document.body.appendChild(dialog).showModal();
  }
  return currentKind().webPage && button(words.webPage, "download", ask);
}
