// The sliding puzzle of `rules.py` and `game.py`, from the data of `export.py`.

import { GridGame, piece } from "../play/offline/game.js";
import { digest } from "../play/offline/seal.js";
import { ARROWS } from "../play/web/keys.js";
import { phrase } from "../play/web/text.js";

const ANGLES = { up: 0, right: 90, down: 180, left: 270 };

export default class extends GridGame {
  state = [...this.tiles.keys()];
  gap = this.blank;
  /** The cells through which the gap would win, the next one last. */
  route = [...this.route];
  hint = null;

  allows([gap, cell]) {
    const [from, to] = [this.position(gap), this.position(cell)];
    const inLine = (from.row === to.row) !== (from.col === to.col);
    return gap === this.gap && cell in this.state && inLine;
  }

  stride([gap, cell]) {
    return Math.sign(cell - gap) * ((cell - gap) % this.cols ? 1 : this.cols);
  }

  cost(move) {
    return (move[1] - move[0]) / this.stride(move);
  }

  apply(move) {
    const { state, route } = this;
    for (const stride = this.stride(move); this.gap !== move[1]; this.gap += stride) {
      [state[this.gap], state[this.gap + stride]] = [
        state[this.gap + stride],
        this.blank,
      ];
      if (route.at(-1) === this.gap + stride) route.pop();
      else route.push(this.gap);
    }
    this.won = digest(this.key()) === this.goal;
    [this.hint, this.focus] = [null, this.centre(this.gap)];
  }

  key() {
    return this.state.join();
  }

  /** Return the cell of the tile that an arrow would slide. */
  behind(arrow) {
    const [{ row, col }, [right, down]] = [this.position(this.gap), ARROWS[arrow]];
    return this.cellAt(row - down, col - right);
  }

  *respond({ key, phase, button, x, y }) {
    let cell = key in ARROWS ? this.behind(key) : null;
    if (phase === "press" && button === "left") cell = this.cellUnder({ x, y });
    if (this.allows([this.gap, cell])) yield [this.gap, cell];
  }

  nextMove() {
    return [this.gap, this.route.at(-1)];
  }

  pointOut([, cell]) {
    const way = Object.keys(ARROWS).find((arrow) => this.behind(arrow) === cell);
    this.focus = this.centre(cell);
    const look = { angle: ANGLES[way], layer: 1, instant: true };
    this.hint = piece("hint", this.ring, this.focus, look);
    return phrase(this.words.hint, { way: this.words[way] });
  }

  pieces() {
    const { tiles } = this.prize ?? this;
    const laid = this.state.map((tile, cell) =>
      piece(tile, tiles[tile], this.centre(cell)),
    );
    return this.hint ? [...laid, this.hint] : laid;
  }

  describe() {
    const tiles = Object.keys(ARROWS)
      .filter((arrow) => this.behind(arrow) !== null)
      .map(
        (arrow) => `${this.names[this.state[this.behind(arrow)]]} ${this.words[arrow]}`,
      );
    return phrase(this.words.gap, {
      ...this.position(this.gap),
      tiles: tiles.join(", "),
    });
  }
}
