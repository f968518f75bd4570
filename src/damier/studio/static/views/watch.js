// Algorithms side by side, on one timeline. Steps are skipped to keep time.

import { call } from "../api.js";
import { Board } from "../board.js";
import { html, setText } from "../dom.js";
import { download } from "../downloads.js";
import { icon } from "../icons.js";
import { listenForKeys } from "../keys.js";
import { address, freshSeed, state, words } from "../state.js";
import { phrase } from "../text.js";
import { div, iconButton, terms } from "../widgets.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 16, 64];
// In pixels, as watch.css has them.
const GAP = 12;
const PANEL_WORDS_HEIGHT = 88;

export class WatchView {
  constructor(page) {
    this.page = page;
    this.panels = [];
    this.grid = div("panels");
    this.legend = html("ul", { class: "legend" });
    this.stage = div("stage", this.grid, this.legend);
    this.toggle = iconButton(
      words.run,
      "play",
      () => this.run(!this.running),
      "primary",
    );
    const oninput = () => this.seek(this.slider.valueAsNumber);
    this.slider = html("input", {
      type: "range",
      value: 0,
      "aria-label": words.step,
      oninput,
    });
    this.counter = html("span", { class: "counter" });
    const speeds = SPEEDS.map((value) =>
      html(
        "option",
        { value, selected: value === 1 },
        `× ${value.toLocaleString(state.lang)}`,
      ),
    );
    this.speed = html(
      "select",
      { "aria-label": words.speed, title: words.speed },
      speeds,
    );
    this.toolbar = div(
      "toolbar transport",
      this.toggle,
      iconButton(words.stepBack, "back", () => this.seek(this.step - 1)),
      iconButton(words.stepOn, "forward", () => this.seek(this.step + 1)),
      div("scrubber", this.slider, this.counter),
      this.speed,
      iconButton(words.another, "dice", () =>
        page.change({ seed: freshSeed(), file: "" }),
      ),
      iconButton(phrase(words.downloadAs, { format: "GIF" }), "download", () =>
        this.gif(),
      ),
    );
    new ResizeObserver(() => this.arrange()).observe(this.grid);
    this.listening = new AbortController();
    listenForKeys((press) => this.press(press), this.listening.signal);
  }

  get step() {
    return Math.floor(this.position);
  }

  async refresh(job) {
    this.stop();
    const answer = await call("watch", {}, job);
    // The same address again means that the server had let the animation go.
    const resumed = this.address === address();
    this.address = address();
    this.playback = { name: answer.playback, speed: answer.speed };
    this.panels = answer.panels.map((panel) => new Panel(panel));
    this.slider.max = this.steps = Math.max(
      ...answer.panels.map((panel) => panel.steps),
    );
    this.grid.replaceChildren(...this.panels.map((panel) => panel.element));
    this.legend.replaceChildren(...answer.legend.map(swatch));
    this.arrange();
    this.moveTo(resumed ? this.position : 0);
    this.run(
      resumed ? this.wasRunning : !matchMedia("(prefers-reduced-motion)").matches,
    );
    return answer;
  }

  stop() {
    if (this.playback) this.wasRunning = this.running;
    this.playback = null;
    this.run(false);
  }

  leave() {
    this.stop();
    this.listening.abort();
  }

  /** Answer the window's keys, but for those that scroll the page. */
  press({ key, shift, control, repeated }) {
    const stride = shift ? 10 : 1;
    const places = {
      left: this.step - stride,
      right: this.step + stride,
      home: 0,
      end: this.steps,
    };
    if (control || !this.playback || !(key === "space" || key in places)) return false;
    if (key in places) this.seek(places[key]);
    else if (!repeated) this.run(!this.running);
    return true;
  }

  gif() {
    download("gif").catch(this.page.fail);
  }

  /** Choose the number of columns that makes the boards largest. */
  arrange() {
    if (!this.panels.length) return;
    const { width, height } = this.grid.getBoundingClientRect();
    const { board } = this.panels[0];
    const zooms = this.panels.map((_, index) => {
      const [columns, rows] = [index + 1, Math.ceil(this.panels.length / (index + 1))];
      const across = (width + GAP) / columns - GAP;
      const down = (height + GAP) / rows - GAP - PANEL_WORDS_HEIGHT;
      return Math.min(across / board.width, down / board.height);
    });
    const zoom = Math.max(...zooms);
    this.grid.style.setProperty("--columns", zooms.indexOf(zoom) + 1);
    this.grid.style.setProperty("--board-height", `${zoom * board.height}px`);
  }

  seek(step) {
    this.run(false);
    this.moveTo(step);
  }

  run(running) {
    this.running = running && Boolean(this.playback);
    this.toggle.title = this.toggle.ariaLabel = this.running ? words.pause : words.run;
    this.toggle.replaceChildren(icon(this.running ? "pause" : "play"));
    cancelAnimationFrame(this.request);
    if (!this.running) return;
    if (this.step === this.steps) this.moveTo(0);
    let before;
    const tick = (now) => {
      const seconds = Math.min((now - (before ?? now)) / 1000, 0.25);
      before = now;
      this.moveTo(this.position + seconds * this.playback.speed * this.speed.value);
      if (this.step === this.steps) this.run(false);
      else this.request = requestAnimationFrame(tick);
    };
    this.request = requestAnimationFrame(tick);
  }

  moveTo(position) {
    if (!this.playback) return;
    this.position = Math.min(Math.max(position, 0), this.steps);
    this.slider.value = this.step;
    const [step, steps] = [this.step, this.steps].map((n) =>
      n.toLocaleString(state.lang),
    );
    setText(this.counter, `${step} / ${steps}`);
    this.catchUp(this.playback);
  }

  /** Fetch the step that is due, one request at a time. */
  async catchUp(playback) {
    if (playback.fetching) return;
    playback.fetching = true;
    try {
      while (playback === this.playback && playback.shown !== this.step) {
        const { step } = this;
        const { frames } = await call("frame", { playback: playback.name, step });
        if (playback !== this.playback) return;
        const near = Math.abs(step - playback.shown) === 1;
        const seconds = near ? 1 / (playback.speed * this.speed.value) : 0;
        this.panels.forEach((panel, index) => panel.show(frames[index], step, seconds));
        playback.shown = step;
      }
      playback.fetching = false;
    } catch (error) {
      if (playback !== this.playback) return;
      this.stop();
      this.page.recover(error);
    }
  }
}

class Panel {
  constructor({ title, steps, board }) {
    this.steps = steps;
    this.board = new Board();
    this.board.update(board);
    this.caption = html("p", { class: "caption" });
    this.facts = html("dl");
    this.count = html("span", { class: "counter" });
    const head = html("header", {}, html("h2", {}, title), this.count);
    const screen = div("screen", this.board.element);
    screen.style.backgroundColor = this.board.colour;
    const foot = html("footer", {}, this.caption, this.facts);
    this.element = html("section", { class: "panel" }, head, screen, foot);
  }

  show({ board, caption, facts }, step, seconds) {
    this.board.glide(seconds);
    this.board.update(board, true);
    setText(this.caption, caption);
    setText(this.count, Math.min(step, this.steps).toLocaleString(state.lang));
    this.facts.replaceChildren(...terms(facts));
    this.element.classList.toggle("done", step >= this.steps);
  }
}

function swatch([colour, label]) {
  const dot = html("i");
  dot.style.backgroundColor = colour;
  return html("li", {}, dot, label);
}
