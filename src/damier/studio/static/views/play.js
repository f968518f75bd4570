// A game. The rules are in Python: this shows the pieces, and sends input back.

import { Board } from "../board.js";
import { html, setText } from "../dom.js";
import { freshSeed, words } from "../state.js";
import { GameClient } from "../game_client.js";
import { Viewport } from "../viewport.js";
import { button, row, sheet, terms } from "../widgets.js";

const KEY_NAMES = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  " ": "space",
  Enter: "enter",
  Escape: "escape",
  Backspace: "backspace",
};
const ICONS = { u: "undo", y: "redo", r: "restart", h: "hint", s: "solve", n: "dice" };
const CONFETTI = 48;

export class PlayView {
  constructor(page) {
    this.page = page;
    this.figures = html("dl", { class: "figures" });
    this.message = html("p", { class: "message", role: "status" });
    this.frame = row("frame");
    this.model = html("figure", { class: "model", hidden: true });
    this.stage = row("stage game", this.message, this.figures, this.frame, this.model);
    this.buttons = new Map();
    this.toolbar = row("toolbar controls");
    this.controls = html("dl", { class: "keys" });
    this.aside = html(
      "section",
      { class: "rules" },
      html("h2", {}, words.howToPlay),
      this.controls,
    );
    // After a click, the space bar should go on playing, not press the button again.
    for (const part of [this.toolbar, this.stage]) {
      part.addEventListener("click", (event) => event.detail && this.focusBoard());
    }
  }

  async refresh(job) {
    this.leave();
    const room = { width: this.frame.clientWidth, height: this.frame.clientHeight };
    const onReply = (reply) => this.show(reply);
    const client = await GameClient.open(room, job, onReply, this.page.lose);
    const { opening } = (this.client = client);
    this.goal = opening.goal;
    this.board = new Board();
    this.viewport?.zoomers.remove();
    this.viewport = new Viewport(this.board, opening, (pointer) => client.send(pointer));
    this.frame.replaceChildren(this.viewport.element);
    this.frame.after(this.viewport.zoomers);
    this.controls.replaceChildren(...terms(opening.controls));
    this.model.hidden = !opening.model;
    if (opening.model) {
      const caption = html("figcaption", {}, words.model);
      this.model.replaceChildren(sheet(opening.model, words.model), caption);
    }
    client.receive(opening);
    if (!document.activeElement.closest("aside, header, .toolbar")) this.focusBoard();
    const { signal } = (this.visit = new AbortController());
    document.addEventListener("keydown", (event) => this.keydown(event), { signal });
    const whenLeftOrBack = () => (document.hidden ? client.pause() : client.send());
    document.addEventListener("visibilitychange", whenLeftOrBack, { signal });
    this.clock = setInterval(() => this.showFigures(), 250);
    return opening;
  }

  leave() {
    this.client?.close();
    this.client = null;
    clearInterval(this.clock);
    this.visit?.abort();
  }

  focusBoard() {
    this.viewport?.window.focus({ preventScroll: true, focusVisible: false });
  }

  /** Pass a key on to the game, unless it is the browser's or a control's. */
  keydown(event) {
    if (event.target.closest("input, select, aside") || event.altKey) return;
    const key = KEY_NAMES[event.key] ?? event.key.toLowerCase();
    const control = event.ctrlKey || event.metaKey;
    const known = event.key in KEY_NAMES || key.length === 1;
    const clicks = ["space", "enter"].includes(key);
    if (!known || (control && !["y", "z"].includes(key))) return;
    if (clicks && event.target.closest("button, a, summary")) return;
    this.client?.send({ key, control, shift: event.shiftKey, repeated: event.repeat });
    event.preventDefault();
  }

  show(report) {
    [this.report, this.reportedAt] = [report, performance.now()];
    this.board.glide(report.playing ? report.beat : 1);
    this.board.update(report.board);
    if (report.board.background) this.viewport.layOut();
    this.viewport.follow(report.focus);
    setText(this.message, report.message || this.goal);
    this.message.classList.toggle("said", Boolean(report.message));
    this.stage.classList.toggle("won", report.won);
    this.showFigures();
    this.showButtons();
    if (report.celebrate) this.celebrate();
    if (report.request === "n") this.page.change({ seed: freshSeed(), file: "" });
  }

  showFigures() {
    const { moves, facts, seconds, ticking } = this.report;
    const time = seconds + (ticking ? (performance.now() - this.reportedAt) / 1000 : 0);
    const clock = `${Math.floor(time / 60)}:${String(Math.floor(time % 60)).padStart(2, "0")}`;
    const figures = [[words.moves, String(moves)], ...facts, [words.clock, clock]];
    if (this.figures.textContent !== figures.flat().join("")) {
      this.figures.replaceChildren(...terms(figures));
    }
  }

  showButtons() {
    const { actions } = this.report;
    if (!this.buttons.size) this.addButtons(actions.map(({ key }) => key));
    for (const { key, label, enabled, lit } of actions) {
      const control = this.buttons.get(key);
      setText(control.lastChild, label);
      control.title = `${label} (${key.toUpperCase()})`;
      control.disabled = !enabled;
      if (key === "n") control.classList.toggle("primary", lit);
      else control.ariaPressed = lit ? "true" : null;
    }
  }

  addButtons(keys) {
    const history = this.toolbar.appendChild(row("joined"));
    for (const key of keys) {
      const control = button("", ICONS[key], () => this.client?.send({ key }));
      control.classList.toggle("end", key === "n");
      control.ariaKeyShortcuts = key;
      this.buttons.set(key, control);
      ("uyr".includes(key) ? history : this.toolbar).append(control);
    }
  }

  celebrate() {
    const scraps = Array.from({ length: CONFETTI }, () => {
      const scrap = html("i");
      for (const name of ["x", "delay", "spin"])
        scrap.style.setProperty(`--${name}`, Math.random());
      return scrap;
    });
    const shower = row("confetti", scraps);
    this.stage.append(shower);
    setTimeout(() => shower.remove(), 3500);
  }
}
