// The line to one game on the server: input goes out in order, and the game is kept.

import { call } from "./api.js";
import { memory, state } from "./state.js";

const SAVE_MILLISECONDS = 400;
const MAX_GAMES_KEPT = 20;

/** Keep a game under its puzzle's options. One with no moves to lose pushes none out. */
function keep(puzzle, game) {
  const others = (memory.get("games") ?? []).filter(([key]) => key !== puzzle);
  const games = [[puzzle, game], ...others];
  const begun = ([, { saved }]) => saved?.moves?.length || saved?.undone?.length;
  const lists = [games.filter(begun), games.filter((each) => !begun(each))];
  memory.set("games", lists.map((list) => list.slice(0, MAX_GAMES_KEPT)).flat());
}

function puzzleKey() {
  const own = ([key]) => key !== "solution" && !/^(solve|book|watch)\./.test(key);
  return JSON.stringify([state.kind, Object.entries(state.values).filter(own).sort()]);
}

export class GameClient {
  /** Open the game of the puzzle in the address, as it was left, to fit a `room`. */
  static async open(room, job, onReply, onError) {
    const puzzle = puzzleKey();
    const left = new Map(memory.get("games")).get(puzzle) ?? {};
    const opening = await call("start", { ...left, ...room }, job);
    keep(puzzle, { ...left, game: opening.game });
    const client = new GameClient();
    Object.assign(client, { puzzle, opening, onReply, onError, name: opening.game });
    return client;
  }

  waiting = [];
  sending = Promise.resolve();
  closed = false;

  call(name, details, job) {
    return call(name, { game: this.name, ...details }, job);
  }

  /** Send events after those before them; with none, ask what has changed. */
  send(...events) {
    this.waiting.push(...events);
    this.sending = this.sending.then(() => this.flush(events.length === 0));
  }

  async flush(evenIfEmpty) {
    const events = this.waiting.splice(0);
    if (!(events.length || (evenIfEmpty && !this.closed))) return;
    try {
      const reply = await this.call("act", { events });
      if (!this.closed) this.receive(reply);
      if (events.length || reply.board.pieces.length)
        this.saving ??= setTimeout(() => this.save(), SAVE_MILLISECONDS);
    } catch (error) {
      if (!this.closed) this.onError(error);
    }
  }

  /** Show a reply, and ask again when the server says that more is due. */
  receive(reply) {
    clearTimeout(this.timer);
    if (reply.wait !== null && !document.hidden)
      this.timer = setTimeout(() => this.send(), reply.wait * 1000);
    this.onReply(reply);
  }

  /** A reload finds the game on the server; this copy outlives the server too. */
  async save() {
    this.saving = null;
    const saved = await this.call("save").catch(() => null);
    if (saved) keep(this.puzzle, { game: this.name, saved });
  }

  /** Stop the clock and the solvers, even if the page is closing. */
  pause() {
    clearTimeout(this.timer);
    this.call("pause", {}, { keepalive: true }).catch(() => {});
  }

  close() {
    this.closed = true;
    this.sending.then(() => this.pause());
  }
}
