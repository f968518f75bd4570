// The pages to hand out, beside the pages that the organiser keeps.

import { call } from "../api.js";
import { html } from "../dom.js";
import { download } from "../downloads.js";
import { freshSeed, words } from "../state.js";
import { webPageButton } from "../web_page.js";
import { button, iconButton, row, sheet } from "../widgets.js";

export class PrintView {
  constructor(page) {
    const save = (part) => () => download("print", { part }).catch(page.fail);
    this.piles = {
      sheets: new Pile(page.refresh, save("sheets"), "primary"),
      key: new Pile(page.refresh, save("key")),
    };
    this.stage = row("stage piles", this.piles.sheets.element, this.piles.key.element);
    this.advice = html("p", { class: "advice" });
    this.whole = button(words.whole, "download", save("whole"), "end");
    const reseed = () => page.change({ seed: freshSeed() });
    const others = button(words.another, "dice", reseed);
    this.toolbar = row("toolbar", others, this.advice, this.whole, webPageButton(page, "levels"));
  }

  async refresh(job) {
    const { sheets, key } = this.piles;
    const answer = await call("pages", { sheets: sheets.index, key: key.index }, job);
    sheets.show(answer.piles.sheets);
    key.show(answer.piles.key);
    this.advice.textContent = answer.advice;
    this.whole.hidden = !answer.whole;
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
    this.frame = row("frame");
    this.place = html("span", { role: "status" });
    this.back = iconButton(words.previousPage, "back", turn(-1), "quiet");
    this.forward = iconButton(words.nextPage, "forward", turn(1), "quiet");
    this.save = button("PDF", "download", save, style);
    const foot = row(
      "pile-foot",
      row("pager", this.back, this.place, this.forward),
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
    this.element.hidden = false;
    this.title.textContent = title;
    this.save.ariaLabel = `${title}, PDF`;
    this.place.textContent = words.page
      .replace("{number}", index + 1)
      .replace("{total}", count);
    this.back.disabled = this.forward.disabled = count < 2;
    this.frame.classList.toggle("stacked", count > 1);
    this.frame.replaceChildren(sheet(picture, title));
  }
}
