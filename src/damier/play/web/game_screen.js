// A game on the screen: its board, figures and buttons. It shows reports, and passes
// keys and pointers to `send`, whether Python answers them or the offline page does.

import { Board } from "./board.js";
import { html, setText } from "./dom.js";
import { Gestures } from "./gestures.js";
import { ARROWS, listenForKeys } from "./keys.js";
import { clockText } from "./text.js";
import { TOUCH, Viewport } from "./viewport.js";
import { button, div, sheet, terms } from "./widgets.js";

const ACTION_ICONS = {
  u: "undo",
  y: "redo",
  r: "restart",
  h: "hint",
  s: "solve",
  n: "dice",
  c: "check",
  m: "lock",
};
const CONFETTI = 90;
const SCROLL_STEP = 80;

export class GameScreen {
  constructor(words, send) {
    Object.assign(this, { words, send });
    this.figures = html("dl", { class: "figures" });
    this.message = html("p", { class: "message", id: "message", role: "status" });
    this.frame = div("frame");
    this.model = html("figure", { class: "model", hidden: true });
    this.stage = div("stage game", this.message, this.figures, this.frame, this.model);
    this.buttons = new Map();
    this.toolbar = div("toolbar controls");
    this.controls = html("dl", { class: "keys" });
    const heading = html("h2", {}, words.howToPlay);
    this.rules = html("section", { class: "rules" }, heading, this.controls);
  }

  /** Set out an empty board for a game, and listen until `close`. */
  open(opening) {
    const { words } = this;
    this.close();
    this.goal = opening.goal;
    this.board = new Board();
    this.viewport?.zoomers.remove();
    this.viewport = new Viewport(this.board, opening, words);
    new Gestures(this.viewport, opening.drags, this.send);
    this.viewport.window.setAttribute("aria-describedby", this.message.id);
    this.frame.replaceChildren(this.viewport.element);
    this.frame.after(this.viewport.zoomers);
    const { controls, touchControls } = opening;
    this.controls.replaceChildren(...terms(TOUCH.matches ? touchControls : controls));
    this.model.hidden = !opening.model;
    if (opening.model) {
      const caption = html("figcaption", {}, words.model);
      this.model.replaceChildren(sheet(opening.model, words.model), caption);
    }
    this.listening = new AbortController();
    listenForKeys((press) => this.press(press), this.listening.signal);
    this.clock = setInterval(() => this.showFigures(), 250);
  }

  close() {
    clearInterval(this.clock);
    this.listening?.abort();
  }

  focusBoard() {
    this.viewport.window.focus({ preventScroll: true, focusVisible: false });
  }

  /** Zoom, scroll, or pass a key on; say whether it was the game's. */
  press(press) {
    const { key, control } = press;
    if (control && key in ARROWS)
      this.viewport.window.scrollBy(...ARROWS[key].map((way) => way * SCROLL_STEP));
    else if (control ? !["y", "z"].includes(key) : ["home", "end"].includes(key))
      return false;
    else if (key === "+" || key === "-") this.viewport.zoomBy(key === "+" ? 1 : -1);
    else this.send(press);
    this.focusBoard();
    return true;
  }

  /** With `whole`, the report's pieces are all that there are. */
  show(report, whole = false) {
    [this.report, this.reportedAt] = [report, performance.now()];
    this.board.glide(report.playing ? report.beat : 1);
    this.board.update(report.board, whole);
    if (report.board.background) this.viewport.layOut();
    this.viewport.follow(report.focus);
    setText(this.message, report.message || this.goal);
    this.message.classList.toggle("said", Boolean(report.message));
    this.stage.classList.toggle("won", report.won);
    this.showFigures();
    this.showButtons();
    if (report.celebrate) this.celebrate();
  }

  showFigures() {
    const { words } = this;
    const { moves, facts, seconds, ticking } = this.report;
    const time = seconds + (ticking ? (performance.now() - this.reportedAt) / 1000 : 0);
    const figures = [
      [words.moves, `${moves}`],
      ...facts,
      [words.clock, clockText(time)],
    ];
    if (this.figures.textContent !== figures.flat().join("")) {
      this.figures.replaceChildren(...terms(figures));
    }
  }

  showButtons() {
    const { actions } = this.report;
    const keys = actions.map(({ key }) => key);
    if (`${keys}` !== `${[...this.buttons.keys()]}`) this.makeButtons(keys);
    for (const { key, label, enabled, lit } of actions) {
      const control = this.buttons.get(key);
      setText(control.lastChild, label);
      control.title = `${label} (${key.toUpperCase()})`;
      control.disabled = !enabled;
      if (key === "n") control.classList.toggle("primary", lit);
      else control.ariaPressed = lit ? "true" : null;
    }
  }

  makeButtons(keys) {
    const history = div("joined");
    this.toolbar.replaceChildren(history);
    this.buttons.clear();
    for (const key of keys) {
      const control = button("", ACTION_ICONS[key], () => this.send({ key }));
      control.classList.toggle("end", key === "n");
      control.ariaKeyShortcuts = key;
      this.buttons.set(key, control);
      ("uyr".includes(key) ? history : this.toolbar).append(control);
    }
  }

  celebrate() {
    const flakes = Array.from({ length: CONFETTI }, () => {
      const flake = html("i");
      for (const name of ["x", "delay", "spin"])
        flake.style.setProperty(`--${name}`, Math.random());
      return flake;
    });
    const confetti = div("confetti", flakes);
    this.stage.append(confetti);
    setTimeout(() => confetti.remove(), 4000);
  }
}
