// One player's game: history, clock and hints. Its reports are those of the studio.

import { ARROWS } from "../web/keys.js";
import { clockText, phrase } from "../web/text.js";

const SYNONYMS = { backspace: "u", "ctrl+z": "u", "ctrl+y": "y", "ctrl+shift+z": "y" };
const EMPTY_RECORD = { seconds: 0, hints: 0, assisted: false, restarted: false };

export class Session {
  history = [];
  undone = [];
  moves = 0;
  playing = false;

  constructor(game, { words, hints }, { moves = [], undone = [], record } = {}) {
    Object.assign(this, { game, words, hasHints: hints, record: { ...EMPTY_RECORD } });
    for (const move of moves) if (!game.won && game.allows(move)) this.make(move);
    if (this.history.length === moves.length) this.undone = undone;
    this.pause();
    Object.assign(this.record, record);
  }

  get seconds() {
    const running = this.since ? (performance.now() - this.since) / 1000 : 0;
    return this.record.seconds + running;
  }

  toJSON() {
    const record = { ...this.record, seconds: this.seconds };
    return { moves: this.history, undone: this.undone, record };
  }

  pause() {
    [this.record.seconds, this.since, this.playing] = [this.seconds, null, false];
  }

  handle(event) {
    const { game, playing, confirming } = this;
    const chord = event.control ? (event.shift ? "ctrl+shift+" : "ctrl+") : "";
    const key = SYNONYMS[chord + event.key] ?? event.key;
    if (event.repeated && !(key in ARROWS || key === "u" || key === "y")) return;
    if (playing && event.phase && event.phase !== "press") return;
    this.playing = this.confirming = false;
    if (key === "r") this.restart(confirming);
    else if (game.won) return;
    else if (key === "u") this.history.length && this.undo();
    else if (key === "y") this.undone.length && this.make(this.undone.pop());
    else if (key === "h") this.hasHints && this.hint();
    else if (key === "s") this.playing = this.hasHints && !playing;
    else if (!playing)
      for (const move of game.respond(event)) game.won || this.play(move);
  }

  /** Make one move of the solution. */
  advance() {
    this.play(this.game.nextMove());
    this.record.assisted = true;
  }

  hint() {
    this.begin();
    this.record.hints += 1;
    this.game.message = this.game.pointOut(this.game.nextMove());
  }

  restart(confirmed) {
    this.confirming = this.history.length > 0 && !this.game.won && !confirmed;
    if (this.confirming) return;
    while (this.history.length) this.undo();
    this.pause();
    this.record.restarted = true;
  }

  /** After a restart, the time and the help still count for moves that are redone. */
  begin() {
    if (this.record.restarted) this.record = { ...EMPTY_RECORD };
  }

  play(move) {
    this.begin();
    this.undone = [];
    this.make(move);
  }

  make(move) {
    this.game.message = "";
    this.game.apply(move);
    this.history.push(move);
    this.moves += this.game.cost(move);
    this.record.restarted = false;
    if (this.game.won) this.pause();
    else this.since ??= performance.now();
  }

  undo() {
    const move = this.history.pop();
    this.game.message = "";
    this.game.revert(move);
    this.undone.push(move);
    this.moves -= this.game.cost(move);
  }

  report() {
    const { game, words, moves, playing } = this;
    const message = this.confirming ? words.confirmRestart : game.message;
    return {
      moves,
      playing,
      won: game.won,
      seconds: this.record.restarted ? 0 : this.seconds,
      ticking: Boolean(this.since),
      message: game.won ? this.verdict() : message,
      facts: game.facts(),
      focus: game.focus,
      actions: this.actions(),
    };
  }

  actions() {
    const { game, words, playing } = this;
    const [live, begun] = [!game.won, this.history.length > 0];
    const help = [
      { key: "h", label: words.hint },
      { key: "s", label: playing ? words.stop : words.solution, lit: playing },
    ];
    return [
      { key: "u", label: words.undo, enabled: live && begun },
      { key: "y", label: words.redo, enabled: live && this.undone.length > 0 },
      { key: "r", label: words.restart, enabled: begun },
      ...(this.hasHints ? help : []),
      ...game.actions(),
    ].map((action) => ({ enabled: live, ...action }));
  }

  verdict() {
    const { words, record } = this;
    const unaided = record.hints ? words.solvedWithHints : words.solved;
    return phrase(record.assisted ? words.solvedForYou : unaided, {
      moves: phrase(words.moveCount, { count: this.moves }),
      hints: phrase(words.hintCount, { count: record.hints }),
      clock: clockText(this.seconds),
    });
  }
}
