// What each puzzle's `rules.js` extends. Moves are those of its `rules.py`.
//
// A game defines `allows(move)`, `apply(move)`, which sets `won`, `*respond(event)`,
// `pieces()`, `key()`, `describe()` for screen readers and, for hints, `nextMove()`
// and `pointOut(move)`.

export function piece(id, sprite, [x, y], more) {
  return { id, sprite, x, y, angle: 0, layer: 0, ...more };
}

export class Game {
  won = false;
  message = "";
  focus = null;
  /** What the win unsealed. */
  prize = null;

  constructor(data) {
    Object.assign(this, data);
  }

  revert(move) {
    this.apply([...move].reverse());
  }

  cost() {
    return 1;
  }

  scene() {
    if (!this.prize) return this.background;
    return (this.prize.scene ??= { ...this.background, ...this.prize.background });
  }

  facts() {
    return [];
  }

  actions() {
    return [];
  }

  /** Return a cell's `row` and `col` as sentences count them, from 1. */
  position(cell) {
    return { row: Math.floor(cell / this.cols) + 1, col: (cell % this.cols) + 1 };
  }

  /** Suit a room of this width over height. */
  fit() {}
}

/** A game on rows of squares, `cols` wide, within a `margin`. `state` has each cell. */
export class GridGame extends Game {
  centre(cell) {
    const { row, col } = this.position(cell);
    return [this.margin + col - 0.5, this.margin + row - 0.5];
  }

  /** Return the cell at a `position`, or `null` if that is off the board. */
  cellAt(row, col) {
    const cell = (row - 1) * this.cols + col - 1;
    return col >= 1 && col <= this.cols && cell in this.state ? cell : null;
  }

  cellUnder({ x, y }) {
    return this.cellAt(...[y, x].map((at) => Math.floor(at - this.margin) + 1));
  }
}
