// Which levels are won and open, and each one's moves. It is kept between visits.

import { storage } from "../web/storage.js";
import { unseal } from "./seal.js";

export class Progress {
  constructor({ id, levels }) {
    this.name = `damier-${id}`;
    this.levels = [...levels];
    this.kept = { current: 0, games: {}, keys: {}, ...storage.get(this.name) };
  }

  isWon(index) {
    return index in this.kept.keys;
  }

  /** A locked level is a sealed text, which the win before it opens. */
  isOpen(index) {
    return typeof this.levels[index] === "object" || this.isWon(index - 1);
  }

  level(index) {
    if (typeof this.levels[index] === "string")
      this.levels[index] = unseal(
        this.levels[index],
        `next ${this.kept.keys[index - 1]}`,
      );
    return this.levels[index];
  }

  /** Record a win, and return its prize. */
  win(index, solved) {
    const { salt, prize } = this.level(index);
    this.kept.keys[index] = `${salt} ${solved}`;
    return unseal(prize, `prize ${this.kept.keys[index]}`);
  }

  /** Return the first open level after this one that is not won, or else the next. */
  after(index) {
    const all = [...this.levels.keys()];
    const order = [...all.slice(index + 1), ...all.slice(0, index)];
    const waiting = order.find((at) => this.isOpen(at) && !this.isWon(at));
    return waiting ?? all.find((at) => at === index + 1 && this.isOpen(at));
  }

  /** Keep a game, and whatever another tab has done to other levels. */
  save(index, game) {
    const { games, keys } = storage.get(this.name) ?? {};
    this.kept = {
      current: index,
      games: { ...this.kept.games, ...games, [index]: game },
      keys: { ...keys, ...this.kept.keys },
    };
    storage.set(this.name, this.kept);
  }

  forget() {
    storage.set(this.name, null);
  }
}
