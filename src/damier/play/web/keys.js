// Naming keys as the window does, and telling a board's keys from a control's.

const KEY_NAMES = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  " ": "space",
  Enter: "enter",
  Escape: "escape",
  Backspace: "backspace",
  Home: "home",
  End: "end",
  "=": "+",
};
export const ARROWS = { up: [0, -1], left: [-1, 0], down: [0, 1], right: [1, 0] };

// A button that was clicked keeps the focus, but the keys are not meant for it.
let clicked = false;
addEventListener("pointerdown", () => (clicked = true), true);
addEventListener("keydown", (event) => (clicked &&= event.key !== "Tab"), true);

function belongsToControl(key, target) {
  if (target.closest("textarea, select, dialog, [type=text]")) return true;
  if (clicked) return false;
  if (key === "enter") return target.closest("button, input, summary, a");
  if (key === "space")
    return target.closest("button, input:not([type=range]), summary");
  return target.closest("input");
}

/** Offer keys to `answer`, which says whether it took each, until `signal` aborts. */
export function listenForKeys(answer, signal) {
  function keydown(event) {
    const key =
      KEY_NAMES[event.key] ?? (event.key?.length === 1 && event.key.toLowerCase());
    if (!key || event.altKey || belongsToControl(key, event.target)) return;
    const control = event.ctrlKey || event.metaKey;
    if (answer({ key, control, shift: event.shiftKey, repeated: event.repeat }))
      event.preventDefault();
  }
  document.addEventListener("keydown", keydown, { signal });
}
