// One puzzle as it will print, with its solution if wished.

import { answerBox } from "../answer_box.js";
import { call } from "../api.js";
import { html } from "../dom.js";
import { download } from "../downloads.js";
import { sentence } from "../form.js";
import { icon } from "../icons.js";
import { askForClicks } from "../pointing.js";
import { currentKind, freshSeed, state, words } from "../state.js";
import { phrase } from "../text.js";
import { webPageButton } from "../web_page.js";
import { button, div, iconButton, sheet } from "../widgets.js";

const FORMATS = ["pdf", "png", "svg", "json"];

export class MakeView {
  constructor(page) {
    this.frame = div("frame");
    this.verdict = html("div", { class: "verdict", role: "status" });
    const box = answerBox(page, (answer) => this.show(answer));
    this.stage = div("stage", this.frame, this.verdict, box);
    this.another = button(words.another, "dice", () =>
      page.change({ seed: freshSeed() }),
    );
    const onchange = () => page.change({ solution: this.solution.checked ? "1" : "" });
    this.solution = html("input", { type: "checkbox", role: "switch", onchange });
    const downloads = FORMATS.map((format, index) => {
      const name = format.toUpperCase();
      const save = () => download("download", { format }).catch(page.fail);
      const control = button(name, !index && "download", save, index ? "" : "primary");
      control.title = control.ariaLabel = phrase(words.downloadAs, { format: name });
      return control;
    });
    const cut = () => download("cut").catch(page.fail);
    const lengths = () => download("lengths").catch(page.fail);
    this.table = Object.assign(button("CSV", "download", lengths), { hidden: true });
    this.point = (prompts, job) => askForClicks(page, this, prompts, job);
    this.pointer = html("button", { type: "button", class: "button", hidden: true });
    this.pointer.onclick = () => this.point(this.pointing.all).catch(page.fail);
    this.toolbar = div(
      "toolbar",
      this.another,
      html("label", { class: "toggle" }, this.solution, words.showSolution),
      this.pointer,
      html(
        "div",
        { class: "joined end", role: "group", "aria-label": words.download },
        downloads,
      ),
      this.table,
      webPageButton(page, "page"),
      currentKind().cutOut && button(words.cutOut, "download", cut),
      iconButton(words.key, "key", () => download("key").catch(page.fail)),
    );
  }

  async refresh(job) {
    this.solution.checked = Boolean(state.values.solution);
    this.another.hidden = Boolean(state.values.file);
    const answer = await call("preview", {}, job);
    this.pointing = answer.pointing;
    this.pointer.hidden = !this.pointing;
    this.pointer.textContent = this.pointing?.title;
    if (this.pointing?.missing.length) await this.point(this.pointing.missing, job);
    else this.show(answer);
    return answer;
  }

  show(answer) {
    this.table.hidden = !answer.verdict?.table;
    this.frame.replaceChildren(sheet(answer.picture, currentKind().title));
    this.verdict.replaceChildren(...(answer.verdict ? describe(answer.verdict) : []));
  }
}

function describe({ status, summary, reason, notes = [] }) {
  const solved = status === "solved";
  const line = html(
    "p",
    { class: `pill ${solved ? "good" : "bad"}` },
    solved && icon("check"),
    html("strong", {}, sentence(summary)),
    reason && !summary.includes(reason) && html("span", {}, sentence(reason)),
  );
  const steps = notes.map((note) => html("li", {}, note));
  return steps.length ? [line, html("ol", { tabindex: 0 }, steps)] : [line];
}
