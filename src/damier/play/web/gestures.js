// The mouse and one finger on a board become the game's pointer. Two fingers pan and
// pinch, and a swipe that the game has no use for is left to the browser, which scrolls.

import { pointIn } from "./dom.js";

const BUTTONS = ["left", "middle", "right"];
const TOUCH_SLOP = 8;

export class Gestures {
  fingers = new Map();

  /** `drags` says what the game lets a finger drag: "anywhere", "pieces" or "nothing". */
  constructor(viewport, drags, onPointer) {
    const { element } = viewport.board;
    Object.assign(this, { viewport, element, drags, onPointer });
    for (const name of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
      element.addEventListener(name, (event) => this[name](event));
    }
    const active = { passive: false };
    element.addEventListener("touchstart", (event) => this.touch(event), active);
    element.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  send(phase, event) {
    const { x, y } = pointIn(this.element, event);
    this.onPointer({ phase, x, y, button: this.button });
  }

  grabs({ target }) {
    const onPiece = this.drags === "pieces" && target.closest(".piece");
    return this.drags === "anywhere" || Boolean(onPiece);
  }

  touch(event) {
    if (event.cancelable && (this.grabs(event) || event.touches.length > 1))
      event.preventDefault();
  }

  pointerdown(event) {
    this.grabbed = this.grabs(event);
    this.element.setPointerCapture(event.pointerId);
    this.fingers.set(event.pointerId, event);
    if (this.fingers.size > 1) return this.release(event);
    // A trackpad has no middle button.
    this.button = event.shiftKey ? "middle" : (BUTTONS[event.button] ?? "left");
    // A touch waits, since a second finger may yet make a pinch of it.
    this.waiting = event;
    if (event.pointerType !== "touch") this.press();
  }

  pointermove(event) {
    const last = this.fingers.get(event.pointerId);
    if (!last) return;
    this.fingers.set(event.pointerId, event);
    if (this.fingers.size === 2) return this.pinch(last, event);
    if (this.waiting && distance(this.waiting, event) > TOUCH_SLOP) {
      if (this.grabbed) this.press();
      else if (distance(this.waiting, event) > 2 * TOUCH_SLOP) this.waiting = null;
    }
    if (this.pressed && this.drags !== "nothing") this.send("drag", event);
  }

  pointerup(event) {
    if (this.waiting) this.press();
    this.pointercancel(event);
  }

  pointercancel(event) {
    this.release(this.fingers.get(event.pointerId) ?? event);
    this.fingers.delete(event.pointerId);
  }

  press() {
    this.send("press", this.waiting);
    [this.waiting, this.pressed] = [null, true];
  }

  release(place) {
    if (this.pressed) this.send("release", place);
    [this.waiting, this.pressed] = [null, false];
  }

  pinch(last, now) {
    const other = [...this.fingers.values()].find((finger) => finger !== now);
    this.viewport.magnify(distance(now, other) / distance(last, other) || 1);
    this.viewport.window.scrollBy(
      (last.clientX - now.clientX) / 2,
      (last.clientY - now.clientY) / 2,
    );
  }
}

function distance(first, second) {
  return Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
}
