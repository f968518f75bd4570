// The maze of `rules.py` and `game/`, from the data of `export.py`.

import { Game, piece } from "../play/offline/game.js";
import { ARROWS } from "../play/web/keys.js";
import { phrase } from "../play/web/text.js";

const [LOOKAHEAD, LONGEST_RUN, HINT_STEPS, TIE] = [3, 200, 8, 1e-3];
const [BRIDGES, OVER_BRIDGES, DOTS, PLAYER] = [2, 3, 5, 6];

export default class extends Game {
  previous = [];
  trail = new Map();
  dots = [];
  sum = 0;
  focus = this.centres[this.state];

  allows([from, to]) {
    return from === this.state && this.ways[from].includes(to);
  }

  apply([from, to], undo = false) {
    this.state = to;
    this.won = this.exits.includes(to);
    this.sum ^= this.shares[from][this.ways[from].indexOf(to)];
    if (undo) this.previous.pop();
    else this.previous.push(from);
    const id = Math.min(from, to) * this.ways.length + Math.max(from, to);
    const crossings = (this.trail.get(id)?.crossings ?? 0) + (undo ? -1 : 1);
    if (crossings)
      this.trail.set(id, { crossings, ends: [from, to].sort((a, b) => a - b) });
    else this.trail.delete(id);
    const { x, y, length } = this.offset(from, this.centres[to]);
    this.face =
      this.faces[[Math.round(x / length), Math.round(y / length)]] ?? this.face;
    this.dots = this.dots[0] === to ? this.dots.slice(1) : [];
    this.focus = this.centres[to];
    this.message = this.prompts[to] ?? "";
  }

  revert([from, to]) {
    this.apply([to, from], true);
  }

  key() {
    return this.sum;
  }

  *respond({ key, shift, phase, button, x, y }) {
    if (key in ARROWS) {
      const to = this.towards(key, shift);
      if (to !== undefined) yield [this.state, to];
    } else if (key === "space" || key === "enter") {
      for (let step = 0; step < LONGEST_RUN && !this.won; step++) {
        const onward = this.ways[this.state].filter(
          (to) => to !== this.previous.at(-1),
        );
        if (onward.length !== 1) return;
        yield [this.state, onward[0]];
      }
    } else if (button === "left" && phase !== "release") yield* this.drawnTo([x, y]);
  }

  towards(arrow, shift) {
    const at = 2 * Object.keys(ARROWS).indexOf(arrow) + (shift ? 1 : 0);
    return this.ways[this.state][this.arrows[this.state][at]];
  }

  /** Follow a pointer, round a few corners; walls stop it. */
  *drawnTo(point) {
    const away = (cell) => this.offset(cell, point).length;
    const nearest = (cells) =>
      cells.reduce((a, b) => (away(b) < away(a) - TIE ? b : a));
    const closest = nearest([...this.ways.keys()]);
    const target = away(closest) < 0.75 ? closest : null;
    for (let step = 0; step < LONGEST_RUN && !this.won; step++) {
      const [here, ways] = [this.state, this.ways[this.state]];
      const beneath = target in this.bridges && ways.includes(2 * target - here);
      const route = !beneath && this.shortRoute(target);
      if (route) {
        for (const to of route) yield [this.state, to];
        return;
      }
      if (away(nearest(ways)) > away(here) - 0.3) return;
      yield [here, nearest(ways)];
    }
  }

  shortRoute(target) {
    const routes = new Map([[this.state, []]]);
    for (const [cell, route] of routes)
      for (const to of this.ways[cell])
        if (!routes.has(to) && route.length < LOOKAHEAD) routes.set(to, [...route, to]);
    return routes.get(target);
  }

  offset(cell, [farX, farY]) {
    const [x, y] = [farX - this.centres[cell][0], farY - this.centres[cell][1]];
    return { x, y, length: Math.hypot(x, y) };
  }

  nextMove(from = this.state) {
    return [
      from,
      this.ways[from].find((to) => this.distances[to] < this.distances[from]),
    ];
  }

  pointOut([from, to]) {
    this.dots = [to];
    while (this.dots.length < Math.min(HINT_STEPS, this.distances[from]))
      this.dots.push(this.nextMove(this.dots.at(-1))[1]);
    this.focus = this.centres[from];
    return phrase(this.words.hint, { count: this.distances[from] });
  }

  pieces() {
    const { links, face } = this.prize ?? this;
    const trail = [...this.trail].map(([id, { crossings, ends }]) => {
      const [near, far] = ends.map((cell) => this.centres[cell]);
      const { x, y, length } = this.offset(ends[0], far);
      const over = ends.some((cell) => cell in this.bridges);
      const sprite = links[crossings % 2][Math.round(10 * length)];
      return piece(id, sprite, [near[0] + x / 2, near[1] + y / 2], {
        angle: (Math.atan2(y, x) * 180) / Math.PI,
        layer: (crossings % 2) + (over ? OVER_BRIDGES : 0),
      });
    });
    const dot = (cell) =>
      piece(`dot ${cell}`, this.dot, this.centres[cell], { layer: DOTS });
    return [
      ...trail,
      ...Object.values(this.bridges).map((bridge) => ({ ...bridge, layer: BRIDGES })),
      ...this.labels.map((label) => ({ ...label, layer: DOTS })),
      ...this.dots.map(dot),
      piece("player", face, this.centres[this.state], { layer: PLAYER }),
    ];
  }

  position(cell) {
    const [row, col] = this.positions[cell];
    return { row: row + 1, col: col + 1 };
  }

  describe() {
    const { words } = this;
    const open = Object.keys(ARROWS).filter(
      (arrow) => this.towards(arrow) !== undefined,
    );
    const ways = open.map((arrow) => words[arrow]).join(", ");
    const exit = this.previous.length
      ? ""
      : ` ${phrase(words.exit, this.position(this.exits[0]))}`;
    return phrase(words.place, { ...this.position(this.state), ways }) + exit;
  }
}
