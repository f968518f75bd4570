// Each file as a pile of its pages: sheets and their key, or a book and its cover.

import { call } from "../api.js";
import { html } from "../dom.js";
import { download } from "../downloads.js";
import { freshSeed, words } from "../state.js";
import { phrase } from "../text.js";
import { webPageButton } from "../web_page.js";
import { button, div, iconButton, sheet } from "../widgets.js";

export class PrintView {
  constructor(page) {
    const save = (part) => () => download("print", { part }).catch(page.fail);
    this.piles = {
      sheets: new Pile(page.refresh, save("sheets"), "primary"),
      whole: new Pile(page.refresh, save("whole"), "primary"),
      key: new Pile(page.refresh, save("key")),
      cover: new Pile(page.refresh, save("cover"), "primary"),
    };
    this.piles.cover.element.classList.add("wide");
    const elements = Object.values(this.piles).map((pile) => pile.element);
    this.stage = div("stage piles", ...elements);
    this.advice = html("p", { class: "advice" });
    this.export = button(words.export, "download", save("export"), "end");
    const reseed = () => page.change({ seed: freshSeed() });
    const others = button(words.another, "dice", reseed);
    this.toolbar = div(
      "toolbar",
      others,
      this.advice,
      this.export,
      webPageButton(page, "levels"),
    );
  }

  async refresh(job) {
    const piles = Object.entries(this.piles);
    const places = Object.fromEntries(piles.map(([part, { index }]) => [part, index]));
    const answer = await call("pages", places, job);
    for (const [part, pile] of piles) {
      pile.element.hidden = !answer.piles[part];
      if (answer.piles[part]) pile.show(answer.piles[part]);
    }
    this.advice.textContent = answer.advice;
    this.export.hidden = !answer.export;
    return answer;
  }
}

class Pile {
  constructor(refresh, save, style) {
    this.index = 0;
    const turn = (by) => () => {
      this.index += by;
      refresh();
    };
    this.title = html("h2");
    this.frame = div("frame");
    this.place = html("span", { role: "status" });
    this.back = iconButton(words.previousPage, "back", turn(-1), "quiet");
    this.forward = iconButton(words.nextPage, "forward", turn(1), "quiet");
    this.save = button("PDF", "download", save, style);
    const foot = div(
      "pile-foot",
      div("pager", this.back, this.place, this.forward),
      this.save,
    );
    this.element = html(
      "section",
      { class: "pile", hidden: true },
      this.title,
      this.frame,
      foot,
    );
  }

  show({ title, count, index, picture }) {
    this.index = index;
    this.title.textContent = title;
    this.save.ariaLabel = `${title}, PDF`;
    this.place.textContent = phrase(words.page, { number: index + 1, total: count });
    this.back.disabled = this.forward.disabled = count < 2;
    this.frame.classList.toggle("stacked", count > 1);
    this.frame.replaceChildren(sheet(picture, title));
  }
}
