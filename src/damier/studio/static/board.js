// Pieces over a background. The server says where they are; CSS glides them there.

import { svg } from "./dom.js";

const FLIP_MILLISECONDS = 900;

export class Board {
  constructor() {
    this.sprites = svg("defs");
    this.background = svg("g");
    this.shapes = svg("g");
    this.stack = svg("g");
    this.element = svg(
      "svg",
      {},
      this.sprites,
      this.background,
      this.shapes,
      this.stack,
    );
    this.layers = new Map();
    this.pieces = new Map();
  }

  /** Apply what the server sent. With `whole`, pieces that it leaves out go. */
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
    if (sprites) this.sprites.insertAdjacentHTML("beforeend", sprites);
    if (shapes !== undefined) this.shapes.innerHTML = shapes;
    if (whole) {
      const kept = new Set(pieces.map((piece) => piece.id));
      for (const id of this.pieces.keys()) if (!kept.has(id)) this.remove(id);
    }
    for (const piece of pieces) {
      if (piece.sprite) this.place(piece);
      else this.remove(piece.id);
    }
  }

  remove(id) {
    this.pieces.get(id)?.node.remove();
    this.pieces.delete(id);
  }

  place(piece) {
    const before = this.pieces.get(piece.id);
    const face = before?.face ?? svg("use");
    const node =
      before?.node ?? svg("g", { class: "piece", "data-id": piece.id }, face);
    this.pieces.set(piece.id, { ...piece, node, face });
    if (before?.layer !== piece.layer) {
      this.layer(piece.layer).append(node);
      // A node that was just moved has no style to glide from until one is computed.
      if (before) getComputedStyle(node).transform;
    }
    node.classList.toggle("instant", piece.instant);
    node.style.transform = `translate(${piece.x}px, ${piece.y}px) rotate(${piece.angle}deg)`;
    if (before && before.flipped !== piece.flipped) this.flip(piece.id, face);
    else if (before?.sprite !== piece.sprite)
      face.setAttribute("href", `#${piece.sprite}`);
  }

  flip(id, face) {
    const turn = [{ scale: "1 1" }, { scale: "0 1" }, { scale: "1 1" }];
    const still = matchMedia("(prefers-reduced-motion)").matches;
    const duration = still ? 0 : FLIP_MILLISECONDS;
    face.animate(turn, { duration, easing: "ease-in-out" });
    setTimeout(
      () => face.setAttribute("href", `#${this.pieces.get(id)?.sprite}`),
      duration / 2,
    );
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
