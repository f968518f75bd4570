// The window onto a game's board, which it fits, scrolls and zooms.

import { html } from "./dom.js";
import { div, iconButton } from "./widgets.js";

const FILL = 0.96;
const SCROLLING_ZOOM = 2.5;
const MAX_ZOOM = 8;
const FOCUS_MARGIN = 0.25;
const ZOOM_STEP = 1.4;
const FINGER_PIXELS = 44;

export const TOUCH = matchMedia("(pointer: coarse)");

export class Viewport {
  constructor(board, { title, leastZoom, drags }, words) {
    Object.assign(this, { board, leastZoom, drags });
    this.magnification = null;
    const named = { role: "application", "aria-label": title, tabindex: 0 };
    this.window = html("div", { class: "board", ...named }, board.element);
    this.zoomers = div(
      "zoomers",
      iconButton(words.zoomOut, "minus", () => this.zoomBy(-1)),
      iconButton(words.zoomIn, "plus", () => this.zoomBy(1)),
    );
    this.element = div("viewport", this.window);
    this.window.addEventListener("wheel", (event) => this.wheel(event), {
      passive: false,
    });
    this.window.addEventListener("scroll", () => this.cull());
    board.cullTo(new DOMRect()); // Nothing is in view until the board has its size.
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
    this.cull();
  }

  cull() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.window;
    const view = [scrollLeft, scrollTop, clientWidth, clientHeight];
    this.board.cullTo(new DOMRect(...view.map((pixels) => pixels / this.zoom)));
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
}
