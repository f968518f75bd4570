// The button that saves a puzzle, or a set of them, as a page that plays offline.

import { html } from "./dom.js";
import { download } from "./downloads.js";
import { currentKind, words } from "./state.js";
import { button, div, showModal } from "./widgets.js";

export function webPageButton(page, call) {
  function ask() {
    const hints = html("input", { type: "checkbox", role: "switch" });
    function save() {
      dialog.close();
      download(call, { hints: hints.checked }).catch(page.fail);
    }
    const dialog = showModal(
      words.webPage,
      "form-dialog",
      html("h2", {}, words.webPage),
      html("p", {}, words.aboutWebPage),
      html("label", { class: "toggle" }, hints, words.withHints),
      div(
        "toolbar",
        button(words.cancel, null, () => dialog.close(), "quiet end"),
        button(words.download, "download", save, "primary"),
      ),
    );
  }
  return currentKind().webPage && button(words.webPage, "download", ask);
}
