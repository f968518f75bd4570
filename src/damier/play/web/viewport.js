// The window onto a game's board: it fits, scrolls and zooms it, and turns the mouse
// and one finger into the game's pointer. Two fingers pan and pinch, and a swipe that
// the game has no use for is left to the browser, which scrolls.

import { html } from "./dom.js";
import { iconButton, row } from "./widgets.js";

const BUTTONS = ["left", "middle", "right"];
const TOUCH_SLOP = 8;
const FILL = 0.96;
const SCROLLING_ZOOM = 2.5;
const MAX_ZOOM = 8;
const FOCUS_MARGIN = 0.25;
const ZOOM_STEP = 1.4;
const FINGER_PIXELS = 44;

export const TOUCH = matchMedia("(pointer: coarse)");

export class Viewport {
  constructor(board, { title, leastZoom, drags }, words, onPointer) {
    Object.assign(this, { board, leastZoom, drags, onPointer });
    this.magnification = null;
    this.fingers = new Map();
    const named = { role: "application", "aria-label": title, tabindex: 0 };
    this.window = html("div", { class: "board", ...named }, board.element);
    this.zoomers = row(
      "zoomers",
      iconButton(words.zoomOut, "minus", () => this.zoomBy(-1)),
      iconButton(words.zoomIn, "plus", () => this.zoomBy(1)),
    );
    this.element = row("viewport", this.window);
    for (const name of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
      board.element.addEventListener(name, (event) => this[name](event));
    }
    const active = { passive: false };
    board.element.addEventListener("touchstart", (event) => this.touch(event), active);
    this.window.addEventListener("wheel", (event) => this.wheel(event), active);
    board.element.addEventListener("contextmenu", (event) => event.preventDefault());
    this.window.addEventListener("scroll", () => this.look());
    board.lookAt(new DOMRect()); // Nothing is in view until the board has its size.
    new ResizeObserver(() => this.layOut()).observe(this.element);
  }

  layOut() {
    const { width, height, element, colour } = this.board;
    const room = this.element.getBoundingClientRect();
    const fit = Math.min(room.width / width, room.height / height) * FILL;
    if (!fit) return;
    // A board that nearly fits is better seen whole.
    const fits = fit >= 0.7 * this.leastZoom;
    this.magnification ??= fits ? 1 : (SCROLLING_ZOOM * this.leastZoom) / fit;
    this.zoom = fit * this.magnification;
    const ample = TOUCH.matches
      ? Math.max(FINGER_PIXELS, 2.5 * this.leastZoom)
      : 1.5 * this.leastZoom;
    this.zoomers.hidden = this.magnification === 1 && fit >= ample;
    this.window.classList.toggle("scrolls", this.magnification > 1);
    this.window.style.backgroundColor = colour;
    element.style.width = `${Math.floor(width * this.zoom)}px`;
    element.style.height = `${Math.floor(height * this.zoom)}px`;
    this.reveal();
    this.look();
  }

  look() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.window;
    const view = [scrollLeft, scrollTop, clientWidth, clientHeight];
    this.board.lookAt(new DOMRect(...view.map((pixels) => pixels / this.zoom)));
  }

  zoomBy(steps) {
    this.magnify(ZOOM_STEP ** steps);
    if (this.drags === "anywhere") this.reveal(this.lastFocus);
  }

  /** A pinch on a trackpad comes as the wheel, with Ctrl. */
  wheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    this.magnify(ZOOM_STEP ** -Math.max(-1, Math.min(event.deltaY / 40, 1)));
  }

  magnify(factor) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.window;
    const before = this.zoom;
    const largest = Math.max(MAX_ZOOM * this.leastZoom, 3 * FINGER_PIXELS);
    const most = (largest * this.magnification) / this.zoom;
    this.magnification = Math.max(1, Math.min(this.magnification * factor, most));
    this.focus = null;
    this.layOut();
    const grown = this.zoom / before;
    this.window.scrollTo(
      (scrollLeft + clientWidth / 2) * grown - this.window.clientWidth / 2,
      (scrollTop + clientHeight / 2) * grown - this.window.clientHeight / 2,
    );
  }

  /** Go after the game's focus when it moves; until then, the player may scroll. */
  follow(focus) {
    if (`${focus}` === `${this.lastFocus}`) return;
    this.focus = this.lastFocus = focus;
    this.reveal();
  }

  /** Scroll just enough to keep a point of the board away from the edges. */
  reveal(focus = this.focus) {
    const margin = this.followed ? FOCUS_MARGIN : 0.5; // The first is centred.
    if (!focus || !(this.magnification > 1)) return;
    this.followed = true;
    const within = (scroll, length, place) =>
      Math.min(
        Math.max(scroll, place - length * (1 - margin)),
        place - length * margin,
      );
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.window;
    this.window.scrollTo(
      within(scrollLeft, clientWidth, focus[0] * this.zoom),
      within(scrollTop, clientHeight, focus[1] * this.zoom),
    );
  }

  send(phase, { clientX, clientY }) {
    const toBoard = this.board.element.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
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
    this.board.element.setPointerCapture(event.pointerId);
    this.fingers.set(event.pointerId, event);
    if (this.fingers.size > 1) return this.letGo(event);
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
    this.letGo(this.fingers.get(event.pointerId) ?? event);
    this.fingers.delete(event.pointerId);
  }

  press() {
    this.send("press", this.waiting);
    [this.waiting, this.pressed] = [null, true];
  }

  letGo(place) {
    if (this.pressed) this.send("release", place);
    [this.waiting, this.pressed] = [null, false];
  }

  pinch(last, now) {
    const other = [...this.fingers.values()].find((finger) => finger !== now);
    this.magnify(distance(now, other) / distance(last, other) || 1);
    this.window.scrollBy(
      (last.clientX - now.clientX) / 2,
      (last.clientY - now.clientY) / 2,
    );
  }
}

function distance(first, second) {
  return Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
}
