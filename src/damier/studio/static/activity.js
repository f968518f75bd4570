// The notes at the foot of the page: long work with its progress, and errors.

import { html, setText } from "./dom.js";
import { words } from "./state.js";
import { button, div, iconButton } from "./widgets.js";

const QUIET_MILLISECONDS = 450;

export const notes = div("notes");

/** Run `work({signal, onProgress})`; if it lasts, show how far it is, and Cancel. */
export async function withProgress(work, outerSignal) {
  const own = new AbortController();
  const signal = outerSignal ? AbortSignal.any([own.signal, outerSignal]) : own.signal;
  const label = html("span", { role: "status" }, words.working);
  const bar = html("progress", { "aria-label": words.working });
  const cancel = button(words.cancel, null, () => own.abort(), "quiet");
  const note = div("note busy", div("note-body", label, bar), cancel);
  const timer = setTimeout(() => notes.append(note), QUIET_MILLISECONDS);

  function onProgress({ text, share }) {
    setText(label, text ? `${text}…` : words.working);
    if (share == null) bar.removeAttribute("value");
    else bar.value = share;
  }

  try {
    return await work({ signal, onProgress });
  } finally {
    clearTimeout(timer);
    note.remove();
  }
}

export function clearWarning() {
  notes.querySelector(".warning")?.remove();
}

export function warn(text) {
  clearWarning();
  const close = iconButton(words.close, "close", clearWarning, "quiet");
  notes.append(div("note warning", html("span", { role: "alert" }, text), close));
}
