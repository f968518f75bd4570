// The offline page: a title, a story, a game, what its win reveals, and the levels.

import { html, setText, svg } from "../web/dom.js";
import { GameScreen } from "../web/game_screen.js";
import { icon } from "../web/icons.js";
import { listenForKeys } from "../web/keys.js";
import { fromBase64, phrase } from "../web/text.js";
import { button, div, iconButton, showModal } from "../web/widgets.js";
import { Progress } from "./progress.js";
import { Session } from "./session.js";

/** Unpack the content, which is JSON, deflated and in base 64, and start the page. */
export async function openPage(packed, games) {
  const [early, unpacking] = [[], new AbortController()];
  listenForKeys((press) => void early.push(press), unpacking.signal);
  const stream = new Response(fromBase64(packed)).body.pipeThrough(
    new DecompressionStream("deflate"),
  );
  const page = new Page(await new Response(stream).json(), games);
  unpacking.abort();
  for (const press of early) page.screen.press(press);
  return page;
}

class Page {
  constructor(content, games) {
    const { words, title } = content;
    Object.assign(this, { content, games, words, progress: new Progress(content) });
    this.screen = new GameScreen(words, (event) => this.handle(event));
    const { stage, toolbar, rules, frame } = this.screen;
    this.heading = html("p");
    this.chooser = button("", "levels", () => this.showLevels());
    this.chooser.hidden = content.levels.length < 2;
    const help = iconButton(words.howToPlay, "help", () => this.showRules());
    const titles = div("titles", html("h1", {}, title), this.heading);
    this.story = html("p", { class: "story" });
    this.prize = html("section", { class: "prize" });
    this.announcer = html("p", { class: "unseen", role: "status" });
    this.images = svg("defs");
    const images = svg("svg", { class: "unseen", "aria-hidden": "true" }, this.images);
    const header = html("header", {}, titles, this.chooser, help);
    const parts = [header, this.story, stage, this.prize, toolbar, rules];
    document.body.append(html("main", {}, parts), this.announcer, images);
    this.open(this.progress.kept.current);
    new ResizeObserver(() => this.show()).observe(frame);
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) return;
      this.session.pause();
      this.update();
    });
  }

  open(index) {
    const { progress, content, words, screen } = this;
    const level = progress.level(index);
    const game = new this.games[level.kind](level.data);
    const session = new Session(game, content, progress.kept.games[index]);
    Object.assign(this, { index, level, game, session, scene: null });
    const place = { number: index + 1, total: content.levels.length };
    setText(this.chooser.lastChild, `${place.number}/${place.total}`);
    this.chooser.ariaLabel = `${phrase(words.level, place)}. ${words.levels}`;
    setText(this.heading, level.heading);
    setText(this.story, level.story);
    this.prize.replaceChildren();
    this.images.replaceChildren();
    screen.open(level);
    this.addSprites(level);
    this.update();
    screen.focusBoard();
  }

  addSprites({ sprites, images }) {
    this.images.insertAdjacentHTML("beforeend", images.join(""));
    this.screen.board.update({ sprites, pieces: [] });
  }

  handle(event) {
    const next = event.key === "n" || (this.game.won && event.key === "enter");
    if (next) return event.repeated || this.nextLevel();
    const { won } = this.game;
    this.session.handle(event);
    if (event.phase && this.level.drags !== "anywhere") this.game.focus = null;
    this.update(!won && this.game.won && !this.session.record.assisted);
  }

  nextLevel() {
    const next = this.progress.after(this.index);
    if (next !== undefined) this.switchLevel(next);
  }

  switchLevel(index) {
    this.progress.save(this.index, this.session.toJSON());
    this.open(index);
  }

  /** Follow a change: open or put away the prize, show, save, and play on. */
  update(celebrate = false) {
    const { game, session, progress, index } = this;
    if (game.won && !game.prize) {
      this.addSprites((game.prize = progress.win(index, game.key())));
      this.showPrize();
    } else if (!game.won && game.prize) {
      game.prize = null;
      this.prize.replaceChildren();
    }
    // With `:has(.won)` instead, every move would restyle every piece.
    document.body.classList.toggle("ended", game.won);
    this.show(celebrate);
    const announcement =
      game.prize?.secrets.join("\n") ?? (session.playing ? "" : game.describe());
    setText(this.announcer, announcement);
    progress.save(index, session.toJSON());
    clearTimeout(this.timer);
    if (!session.playing) return;
    this.timer = setTimeout(() => {
      session.advance();
      this.update();
    }, 1000 / this.level.pace);
  }

  show(celebrate = false) {
    const { game, screen } = this;
    game.fit(screen.frame.clientWidth / screen.frame.clientHeight);
    const board = { pieces: game.pieces() };
    if (game.scene() !== this.scene) board.background = this.scene = game.scene();
    const beat = 1 / this.level.pace;
    screen.show({ ...this.session.report(), board, beat, celebrate }, true);
  }

  showPrize() {
    const { words, progress, content } = this;
    const { secrets } = this.game.prize;
    const all =
      content.levels.length > 1 && content.levels.every((_, at) => progress.isWon(at));
    const stars = div(
      "stars",
      [1, 2, 3].map(() => icon("star")),
    );
    const cheer = html("h2", {}, all ? words.allDone : words.wellDone);
    const revealed = secrets.map((text) =>
      html("p", { class: `secret ${text.length > 40 ? "long" : ""}` }, text),
    );
    const parts = [
      !this.session.record.assisted && div("cheer", stars, cheer),
      secrets.length > 0 && html("h3", { class: "unseen" }, words.secret),
      ...revealed,
      progress.after(this.index) !== undefined &&
        button(words.nextLevel, "play", () => this.nextLevel(), "primary"),
    ];
    this.prize.replaceChildren(...parts.filter(Boolean));
  }

  showDialog(title, ...children) {
    const close = iconButton(this.words.close, "close", () => dialog.close(), "quiet");
    const head = html("header", {}, html("h2", {}, title), close);
    const dialog = showModal(title, null, div(null, head, ...children));
    dialog.addEventListener(
      "click",
      ({ target }) => target === dialog && dialog.close(),
    );
    dialog.addEventListener("close", () => this.screen.focusBoard());
    return dialog;
  }

  showRules() {
    const goal = html("p", {}, this.level.goal);
    this.showDialog(this.words.howToPlay, goal, this.screen.controls.cloneNode(true));
  }

  showLevels() {
    const { words, progress, content } = this;
    const choice = (_level, index) => {
      const [won, open] = [progress.isWon(index), progress.isOpen(index)];
      const control = button(`${index + 1}`, open ? won && "star" : "lock", () => {
        dialog.close();
        this.switchLevel(index);
      });
      const name = phrase(words.level, {
        number: index + 1,
        total: content.levels.length,
      });
      const state = open ? won && words.wonLevel : words.lockedLevel;
      control.ariaLabel = state ? `${name}, ${state}` : name;
      control.ariaCurrent = index === this.index ? "true" : null;
      control.classList.toggle("done", won);
      control.disabled = !open;
      return control;
    };
    const startOver = () => {
      if (!confirm(words.confirmStartOver)) return;
      dialog.close();
      progress.forget();
      this.progress = new Progress(content);
      this.open(0);
    };
    const dialog = this.showDialog(
      words.levels,
      div("levels", content.levels.map(choice)),
      button(words.startOver, "restart", startOver, "quiet"),
    );
  }
}
