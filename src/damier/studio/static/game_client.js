// The line to one game on the server: input goes out in order, and the game is kept
// here, so that the server may forget it at any time.

import { call } from "./api.js";
import { storage } from "./storage.js";

const MAX_GAMES_KEPT = 50;

/** Keep a game under its puzzle's digest. One with no moves to lose takes no room. */
function keep(puzzle, saved) {
  const others = (storage.get("played") ?? []).filter((each) => each !== puzzle);
  const begun = saved.moves.length + saved.undone.length > 0;
  const played = begun ? [puzzle, ...others] : others;
  for (const oldest of played.splice(MAX_GAMES_KEPT)) storage.set(oldest, null);
  storage.set(puzzle, begun ? saved : null);
  storage.set("played", played);
}

export class GameClient {
  /**
   * Open the game of the puzzle in the address, as it was left, to fit a `room`.
   * If the client `before` had the same puzzle, take over what it has not sent.
   */
  static async open(room, job, before, onReply, onError) {
    const [{ puzzle }] = await Promise.all([
      call("identify", {}, job),
      before?.sending,
    ]);
    const same = before?.puzzle === puzzle;
    const left = same ? before.left : { saved: storage.get(puzzle) ?? undefined };
    const opening = await call("start", { ...left, ...room }, job);
    const unsent = same ? before.unsent : [];
    const client = new GameClient();
    return Object.assign(client, { puzzle, left, opening, unsent, onReply, onError });
  }

  waiting = [];
  sending = Promise.resolve();
  closed = false;

  call(name, details, job) {
    return call(name, { game: this.opening.game, ...details }, job);
  }

  start() {
    this.receive(this.opening);
    if (this.unsent.length) this.send(...this.unsent.splice(0));
  }

  /** Send events after those before them; with none, ask what has changed. */
  send(...events) {
    (this.closed ? this.unsent : this.waiting).push(...events);
    this.sending = this.sending.then(() => this.flush(events.length === 0));
  }

  async flush(evenIfEmpty) {
    const events = this.waiting.splice(0);
    if (!(events.length || (evenIfEmpty && !this.closed))) return;
    try {
      const reply = await this.call("act", { events });
      this.left = { saved: reply.saved ?? this.left.saved, selection: reply.selection };
      if (reply.saved) keep(this.puzzle, reply.saved);
      if (!this.closed) this.receive(reply);
    } catch (error) {
      if (error.expired) this.unsent.unshift(...events, ...this.waiting.splice(0));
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

  /** Stop the clock and the solvers, even if the page is closing. */
  pause() {
    clearTimeout(this.timer);
    this.call("pause", {}, { keepalive: true })
      .then(({ saved }) => saved && keep(this.puzzle, (this.left.saved = saved)))
      .catch(() => {});
  }

  close() {
    if (!this.closed) this.sending.then(() => this.pause());
    this.closed = true;
  }
}
