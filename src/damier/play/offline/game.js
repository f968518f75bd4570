// What each puzzle's `rules.js` extends. Moves are those of its `rules.py`.
//
// A game defines `allows(move)`, `apply(move)`, which sets `won`, `*respond(event)`,
// `pieces()`, `key()`, `describe()` for screen readers and, for hints, `nextMove()`
// and `pointOut(move)`.

/** Fill a template from `words.py` or an export. A pair is a singular and a plural. */
export function say(template, values = {}) {
  if (Array.isArray(template)) {
    const form = new Intl.PluralRules(document.documentElement.lang).select(
      values.count,
    );
    return say(template[form === "one" ? 0 : 1], values);
  }
  return template.replace(/\{(\w+)\}/g, (_all, name) => values[name]);
}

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

  /** Suit a room of this width over height. */
  fit() {}
}
