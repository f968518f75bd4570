// The cards of `rules.py` and `game/`, from the data of `export.py`.

import { Game, piece } from "../play/offline/game.js";
import { ARROWS } from "../play/web/keys.js";
import { phrase } from "../play/web/text.js";

const [MIN_DRAG, CLICK_REACH, DROP_REACH] = [0.12, 0.535, 0.8];

export default class extends Game {
  count = this.keys.length;
  state = [...this.keys.map(() => null), ...this.keys.keys()];
  /** The slot of each ring that is shown. */
  rings = {};
  table = this.tables[0];

  fit(shape) {
    const span = ({ background }) =>
      Math.max(background.width / shape, background.height);
    this.table = this.tables.reduce((a, b) => (span(b) < span(a) ? b : a));
  }

  allows([one, other]) {
    return one !== other && other in this.state && (this.state[one] ?? null) !== null;
  }

  /** Say whether the cards in two slots share one key; `null` if either is empty. */
  matches(join) {
    const [one, other] = join.map((slot) => this.keys[this.state[slot]]);
    return one && other ? one.filter((key) => other.includes(key)).length === 1 : null;
  }

  apply([one, other]) {
    [this.state[one], this.state[other]] = [this.state[other], this.state[one]];
    this.won = this.joins.every((join) => this.matches(join));
    this.rings = { cursor: this.rings.cursor };
    this.focus = this.table.slots[other];
  }

  key() {
    const pairs = this.joins.map((join) => join.map((slot) => this.state[slot]));
    const numbers = pairs.map(
      (pair) => Math.min(...pair) * this.count + Math.max(...pair),
    );
    return this.unique ? numbers.sort((a, b) => a - b).join() : "";
  }

  *respond(event) {
    const [{ key }, { rings }] = [event, this];
    if (event.button === "left") return yield* this.point(event);
    if (!(key in ARROWS || key === "space" || key === "enter")) return;
    if (rings.cursor === undefined)
      rings.cursor = rings.chosen ?? rings.hinted ?? this.count;
    else if (key in ARROWS) rings.cursor = this.table.arrows[key][rings.cursor];
    else yield* this.choose(rings.cursor);
    this.focus = this.table.slots[this.rings.cursor];
  }

  slotAt([x, y], reach) {
    const distances = this.table.slots.map(([left, top]) =>
      Math.max(Math.abs(x - left), Math.abs(y - top)),
    );
    const least = Math.min(...distances);
    return least <= reach ? distances.indexOf(least) : undefined;
  }

  *point({ phase, x, y }) {
    const under = this.slotAt([x, y], CLICK_REACH);
    if (phase === "press") {
      this.drag = (this.state[under] ?? null) !== null && { home: under, x, y };
      delete this.rings.cursor;
      return;
    }
    const { drag, rings } = this;
    if (drag && (drag.carried || Math.hypot(x - drag.x, y - drag.y) > MIN_DRAG)) {
      const [left, top] = this.table.slots[drag.home];
      drag.carried = [left + x - drag.x, top + y - drag.y];
      [rings.chosen, rings.cursor] = [undefined, this.slotAt(drag.carried, DROP_REACH)];
    }
    if (phase !== "release") return;
    const move = [drag?.home, rings.cursor];
    this.drag = rings.cursor = undefined;
    if (!drag?.carried) yield* this.choose(under);
    else if (this.allows(move)) yield move;
  }

  *choose(slot) {
    const { rings } = this;
    if (slot === undefined || slot === rings.chosen) delete rings.chosen;
    else if (rings.chosen !== undefined) yield [rings.chosen, slot];
    else if (slot === rings.target) yield [rings.hinted, slot];
    else if (this.state[slot] !== null) rings.chosen = slot;
  }

  /** Complete the layout that most of the frame agrees with. */
  nextMove() {
    const right = (layout) =>
      layout.filter((card, slot) => card === this.state[slot]).length;
    const wanted = this.layouts.reduce((a, b) => (right(b) > right(a) ? b : a));
    const slot = wanted.findIndex((card, at) => card !== this.state[at]);
    return [this.state.indexOf(wanted[slot]), slot];
  }

  pointOut([hinted, target]) {
    this.rings = {
      cursor: this.rings.cursor === undefined ? undefined : hinted,
      hinted,
      target,
    };
    this.focus = this.table.slots[hinted];
    return this.words.hint;
  }

  ending() {
    return this.prize?.endings[this.tables.indexOf(this.table)];
  }

  scene() {
    return (this.ending() ?? this.table).background;
  }

  pieces() {
    if (this.prize) return this.ending().cards;
    const {
      marks,
      drag,
      table: { slots },
    } = this;
    const lifted = drag?.carried && drag.home;
    const cards = this.state.flatMap((card, slot) => {
      if (card === null) return [];
      if (slot !== lifted) return piece(card, this.fronts[card], slots[slot]);
      return piece(card, this.fronts[card], drag.carried, { layer: 5, instant: true });
    });
    const rings = Object.entries(this.rings)
      .filter(([, slot]) => slot !== undefined)
      .map(([name, slot]) =>
        piece(name, marks[name], slots[slot], { layer: 2 + (name === "chosen") }),
      );
    const badges = this.joins
      .filter((join) => this.matches(join) !== null && !join.includes(lifted))
      .map((join) => {
        const middle = [0, 1].map(
          (axis) => (slots[join[0]][axis] + slots[join[1]][axis]) / 2,
        );
        return piece(
          join.join("-"),
          marks[this.matches(join) ? "match" : "clash"],
          middle,
          { layer: 4 },
        );
      });
    return [...cards, ...rings, ...badges];
  }

  facts() {
    const placed = this.state.slice(0, this.count).filter((card) => card !== null);
    return [[this.words.inFrame, `${placed.length}/${this.count}`]];
  }

  describe() {
    const { words, count, rings } = this;
    const slot = rings.cursor ?? rings.chosen;
    if (slot === undefined) return "";
    const card = this.names[this.state[slot]] ?? words.empty;
    const place = { ...this.position(slot), place: slot - count + 1 };
    const verdicts = this.joins
      .filter((join) => join.includes(slot))
      .map((join) => this.matches(join));
    const [matches, clashes] = [true, false].map(
      (so) => verdicts.filter((each) => each === so).length,
    );
    return [
      phrase(slot < count ? words.frame : words.tray, { ...place, card }),
      slot === rings.chosen && words.held,
      matches + clashes > 0 && phrase(words.badges, { matches, clashes }),
    ]
      .filter(Boolean)
      .join(" ");
  }
}
