// Pieces over a background. A game says where they are; CSS glides them there.

import { svg } from "./dom.js";

const FLIP_MILLISECONDS = 900;
const SPARE = 0.3;

function looksAlike(a, b) {
  const lying =
    a.x === b.x && a.y === b.y && a.angle === b.angle && a.layer === b.layer;
  const showing =
    a.sprite === b.sprite && a.scale === b.scale && a.flipped === b.flipped;
  return lying && showing && a.instant === b.instant;
}

export class Board {
  constructor() {
    this.sprites = svg("defs");
    this.background = svg("g");
    this.shapes = svg("g");
    this.stack = svg("g");
    this.element = svg(
      "svg",
      { "aria-hidden": "true" },
      this.sprites,
      this.background,
      this.shapes,
      this.stack,
    );
    this.layers = new Map();
    this.pieces = new Map();
    this.nodes = new Map();
    this.unusedSprites = new Map();
    this.area = null;
  }

  /** Apply changes. With `whole`, pieces that it leaves out go. */
  update({ background, sprites, shapes, pieces }, whole = false) {
    if (background) {
      ({
        width: this.width,
        height: this.height,
        background: this.colour,
      } = background);
      this.element.setAttribute("viewBox", `0 0 ${this.width} ${this.height}`);
      this.background.innerHTML = background.elements;
    }
    for (const name in sprites) this.unusedSprites.set(name, sprites[name]);
    if (shapes !== undefined) this.shapes.innerHTML = shapes;
    if (whole) {
      const kept = new Set(pieces.map((piece) => piece.id));
      for (const id of this.pieces.keys()) if (!kept.has(id)) this.set({ id });
    }
    for (const piece of pieces) {
      const before = this.pieces.get(piece.id);
      if (!before || !looksAlike(before, piece)) this.set(piece);
    }
  }

  /** Keep in the page only the pieces near a rectangle: thousands would be slow. */
  cullTo({ left, top, right, bottom, width, height }) {
    const { area } = this;
    const across = area && area.left <= left && right <= area.right;
    const down = area && area.top <= top && bottom <= area.bottom;
    if (across && down && area.width < 2 * width) return;
    const [x, y] = [SPARE * width, SPARE * height];
    this.area = new DOMRect(left - x, top - y, width + 2 * x, height + 2 * y);
    for (const piece of this.pieces.values()) {
      if (this.isNear(piece) !== this.nodes.has(piece.id)) this.set(piece);
    }
  }

  isNear({ x, y, reach = 2 }) {
    if (!this.area) return true;
    const { left, top, right, bottom } = this.area;
    return Math.max(left - x, x - right, top - y, y - bottom) < reach;
  }

  /** Put a piece in its place or, if it has no sprite, take it off the board. */
  set(piece) {
    const before = this.pieces.get(piece.id);
    if (piece.sprite) this.pieces.set(piece.id, piece);
    else this.pieces.delete(piece.id);
    if (piece.sprite && this.isNear(piece)) {
      this.place(piece, this.nodes.has(piece.id) ? before : undefined);
    } else {
      this.nodes.get(piece.id)?.remove();
      this.nodes.delete(piece.id);
    }
  }

  place(piece, before) {
    if (!before) {
      const attributes = { class: "piece", "data-id": piece.id };
      this.nodes.set(piece.id, svg("g", attributes, svg("use")));
    }
    const node = this.nodes.get(piece.id);
    if (before?.layer !== piece.layer) {
      this.layer(piece.layer).append(node);
      // A node that was just moved has no style to glide from until one is computed.
      if (before) getComputedStyle(node).transform;
    }
    node.classList.toggle("instant", Boolean(piece.instant));
    const { x, y, angle, scale = 1 } = piece;
    node.style.transform = `translate(${x}px, ${y}px) rotate(${angle}deg) scale(${scale})`;
    if (before && !before.flipped !== !piece.flipped) this.flip(piece.id);
    else if (before?.sprite !== piece.sprite) this.showFace(piece.id);
  }

  showFace(id) {
    if (!this.nodes.has(id)) return;
    const { sprite } = this.pieces.get(id);
    if (this.unusedSprites.has(sprite)) {
      const definition = this.sprites.appendChild(svg("g", { id: sprite }));
      definition.innerHTML = this.unusedSprites.get(sprite);
      this.unusedSprites.delete(sprite);
    }
    this.nodes.get(id).firstChild.setAttribute("href", `#${sprite}`);
  }

  flip(id) {
    const turn = [{ scale: "1 1" }, { scale: "0 1" }, { scale: "1 1" }];
    const still = matchMedia("(prefers-reduced-motion)").matches;
    const duration = still ? 0 : FLIP_MILLISECONDS;
    this.nodes.get(id).firstChild.animate(turn, { duration, easing: "ease-in-out" });
    setTimeout(() => this.showFace(id), duration / 2);
  }

  layer(height) {
    if (!this.layers.has(height)) {
      const [above] = [...this.layers.keys()]
        .filter((key) => key > height)
        .sort((a, b) => a - b);
      this.layers.set(
        height,
        this.stack.insertBefore(svg("g"), this.layers.get(above) ?? null),
      );
    }
    return this.layers.get(height);
  }

  /** Set how long pieces take to reach their place. */
  glide(seconds) {
    this.element.style.setProperty("--glide", `${Math.min(seconds, 0.14)}s`);
  }
}
