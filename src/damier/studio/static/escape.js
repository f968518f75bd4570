// The escape game: a dialog in which to fill in the hunt's messages, and download it.

import { call, Refusal } from "./api.js";
import { html, setText } from "./dom.js";
import { download } from "./downloads.js";
import { explain, sentence } from "./form.js";
import { icon } from "./icons.js";
import { state, words } from "./state.js";
import { button, div, iconButton, showModal } from "./widgets.js";

/** What was typed, by language. It is secret, so it goes in no address or storage. */
const drafts = {};

export function escapeButton(page) {
  const control = button(
    words.escapeGame,
    "lock",
    () => open().catch(page.fail),
    "quiet",
  );
  return Object.assign(control, { id: "escape", ariaLabel: words.escapeGame });
}

async function open() {
  const hunt = (drafts[state.lang] ??= await call("hunt"));
  const status = html("p", { class: "outcome", role: "status" });
  const fields = [
    field("title", hunt, "title", words.gameTitle),
    ...hunt.stages.map((stage, index) =>
      field(`message-${index + 1}`, stage, "message", `${index + 1}. ${stage.title}`),
    ),
  ];

  async function save(part) {
    const messages = hunt.stages.map(({ message }) => message);
    for (const each of fields) each.showError("");
    setText(status, words.preparing);
    try {
      const { notices } = await download("escape", {
        part,
        title: hunt.title,
        messages,
      });
      setText(status, notices.map((text) => sentence(text)).join(" "));
    } catch (error) {
      if (!(error instanceof Refusal || error.name === "AbortError")) throw error;
      const atFault = fields.find(({ key }) => key === error.field);
      atFault?.showError(explain(error));
      setText(status, atFault || !(error instanceof Refusal) ? "" : explain(error));
    }
  }

  const parts = Object.entries({
    players: words.playersPages,
    key: words.booklet,
    page: words.webPage,
    recipe: words.recipe,
  }).map(([part, label]) => button(label, "download", () => save(part)));
  const dialog = showModal(
    words.escapeGame,
    "form-dialog escape",
    div(
      "heading",
      html("h2", {}, words.escapeGame),
      iconButton(words.cancel, "close", () => dialog.close(), "quiet"),
    ),
    html("p", {}, words.aboutEscapeGame),
    div(
      "fields",
      fields.map(({ element }) => element),
    ),
    status,
    div(
      "downloads",
      button(words.everything, "download", () => save("all"), "primary"),
      parts,
    ),
  );
}

function field(key, holder, name, label) {
  const id = `escape-${key}`;
  const oninput = () => (holder[name] = input.value);
  const input = html("input", { id, type: "text", autocomplete: "off", oninput });
  input.value = holder[name];
  input.setAttribute("aria-describedby", `${id}-error`);
  const error = html("p", { class: "error", id: `${id}-error`, role: "alert" });
  const title = html(
    "label",
    { class: "label", for: id, title: holder.story },
    holder.icon && icon(holder.icon),
    label,
  );
  function showError(text) {
    setText(error, text);
    input.ariaInvalid = text ? "true" : null;
    if (text) input.focus();
  }
  return { key, showError, element: div("field", title, input, error) };
}
