// The pipes of `rules.py` and `game/`, from the data of `export.py`.

import { GridGame, piece } from "../play/offline/game.js";
import { ARROWS } from "../play/web/keys.js";
import { phrase } from "../play/web/text.js";

const SIDES = [0, 1, 2, 3]; // The bits of a tile: up, left, down, right.
const BUTTON_TURNS = { left: 1, right: -1, middle: 0 };
const KEY_TURNS = { space: 1, enter: 1, d: 1, a: -1, l: 0 };

const turned = (tile, turns) => ((tile * 0x11) >> (turns & 3)) & 15;
const SIDES_OF = Array.from({ length: 16 }, (_, tile) =>
  SIDES.filter((side) => tile & (1 << side)),
);

export default class extends GridGame {
  state = [...this.tiles];
  turns = this.tiles.map(() => 0);
  cells = [...this.tiles.keys()].filter((cell) => this.tiles[cell]);
  locked = new Set();
  marks = new Map();
  cursor = this.source;
  loose = this.looseCells();
  lit = this.litCells();

  /** Say whether the pipe on one side of a tile meets another. */
  meets(cell, side) {
    return this.state[this.across[cell][side]] & (1 << (side ^ 2));
  }

  looseCells() {
    const isLoose = (cell) =>
      SIDES_OF[this.state[cell]].some((side) => !this.meets(cell, side));
    return new Set(this.cells.filter(isLoose));
  }

  litCells() {
    if (!this.net) return new Set(this.cells.filter((cell) => !this.loose.has(cell)));
    const fed = new Set([this.source]);
    for (const cell of fed)
      for (const side of SIDES_OF[this.state[cell]])
        if (this.meets(cell, side)) fed.add(this.across[cell][side]);
    return fed;
  }

  allows([cell, turns]) {
    const free = Math.abs(turns) === 1 && !this.locked.has(cell);
    return this.state[cell] > 0 && (free || turns === 0);
  }

  cost([, turns]) {
    return Math.abs(turns);
  }

  apply([cell, turns]) {
    if (!turns && !this.locked.delete(cell)) this.locked.add(cell);
    this.turns[cell] += turns;
    this.state[cell] = turned(this.state[cell], turns);
    this.loose = this.looseCells();
    this.lit = this.litCells();
    const ends = () => this.state.flatMap((tile) => SIDES_OF[tile]).length;
    const isTree = () =>
      this.lit.size === this.cells.length && ends() === 2 * this.lit.size - 2;
    this.won = !this.loose.size && (!this.net || isTree());
    for (const [at, mark] of this.marks)
      if (at === cell || mark !== "mistake") this.marks.delete(at);
    this.focus = this.centre(cell);
  }

  revert([cell, turns]) {
    this.apply([cell, -turns]);
  }

  key() {
    return this.turns.reduce(
      (sum, turns, cell) => sum ^ this.shares[cell][turns & 3],
      0,
    );
  }

  *respond(event) {
    const turns = event.key ? this.typed(event) : this.clicked(event);
    if (this.allows([this.cursor, turns])) yield [this.cursor, turns];
    else if (turns && this.locked.has(this.cursor)) this.message = this.words.isLocked;
  }

  typed({ key, shift }) {
    const { cols, cursor, tiles } = this;
    if (key in ARROWS) {
      const [right, down] = ARROWS[key];
      const col = (cursor + right + cols) % cols;
      this.choose(
        (cursor - (cursor % cols) + down * cols + col + tiles.length) % tiles.length,
      );
    } else if (key === "m") this.locking = !this.locking;
    else if (key === "c") this.check();
    else if (key in KEY_TURNS) this.choose(cursor);
    return shift ? 0 - KEY_TURNS[key] : KEY_TURNS[key];
  }

  clicked({ phase, button, x, y }) {
    const cell = this.cellUnder({ x, y });
    if (phase !== "press" || cell === null) return;
    this.choose(cell, false);
    return this.locking ? 0 : BUTTON_TURNS[button];
  }

  choose(cursor, cursorShown = true) {
    Object.assign(this, { cursor, cursorShown, focus: this.centre(cursor) });
  }

  mark(cells, name) {
    this.marks = new Map([...cells].map((cell) => [cell, name]));
  }

  wrongCells() {
    return this.cells.filter((cell) => this.state[cell] !== this.solution[cell]);
  }

  check() {
    const { words, unique } = this;
    const touched = (cell) => this.turns[cell] || this.locked.has(cell);
    if (unique) this.mark(this.wrongCells().filter(touched), "mistake");
    else this.mark(this.loose, "loose");
    const count = this.marks.size;
    const mistakes = count ? words.mistakes : words.noMistake;
    this.message = phrase(unique ? mistakes : words.loose, { count });
  }

  nextMove() {
    const [cell] = this.wrongCells();
    const back = turned(this.state[cell], 1) !== this.solution[cell];
    return [cell, this.locked.has(cell) ? 0 : back ? -1 : 1];
  }

  pointOut([cell]) {
    this.mark([cell], "hint");
    this.choose(cell, Boolean(this.cursorShown));
    const count = [1, 2, 3].find(
      (n) => turned(this.state[cell], n) === this.solution[cell],
    );
    return phrase(this.words.hint, { count });
  }

  pieces() {
    const pipes = this.cells.map((cell) => {
      const sprite = this.pipes[Number(this.lit.has(cell))][this.tiles[cell]];
      return piece(cell, sprite, this.centre(cell), { angle: 90 * this.turns[cell] });
    });
    if (this.won) return [...pipes, ...this.fixtures];
    const plates = [...new Set([...this.locked, ...this.marks.keys()])].map((cell) =>
      piece(~cell, this.plates[this.marks.get(cell) ?? "lock"], this.centre(cell), {
        layer: -1,
      }),
    );
    const ring = this.cursorShown ? this.plates.cursor : null;
    const cursor = piece("cursor", ring, this.centre(this.cursor), { layer: 2 });
    return [...pipes, ...this.fixtures, ...plates, cursor];
  }

  facts() {
    return [[this.words.litUp, `${this.lit.size}/${this.cells.length}`]];
  }

  actions() {
    return [
      { key: "c", label: this.words.check },
      { key: "m", label: this.words.lockMode, lit: this.locking },
    ];
  }

  describe() {
    const { words, cursor } = this;
    const ways = SIDES_OF[this.state[cursor]].map(
      (side) => words[Object.keys(ARROWS)[side]],
    );
    if (this.lit.has(cursor)) ways.push(words.lit);
    const place = this.position(cursor);
    const lock = this.locked.has(cursor) ? ` ${words.isLocked}` : "";
    return (
      phrase(words.tile, { ...place, ways: ways.join(", ") || words.empty }) + lock
    );
  }
}
