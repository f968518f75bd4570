// A box to type in, which neither reports every letter nor is changed under the fingers.

import { html } from "./dom.js";

const TYPING_MILLISECONDS = 200;

/** Return a box that calls `commit` when typing pauses, or at once when it is left. */
export function textBox(attributes, commit) {
  const plain = { type: "text", autocomplete: "off", spellcheck: "false" };
  const input = html("input", { ...plain, ...attributes });
  let timer = null;
  function flush() {
    clearTimeout(timer);
    if (timer && input.isConnected) commit();
    timer = null;
  }
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(flush, TYPING_MILLISECONDS);
  });
  input.addEventListener("change", flush);
  return input;
}

export function showUnlessTyping(input, value) {
  if (input !== document.activeElement) input.value = value;
}
