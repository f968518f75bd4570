// A game. The rules are in Python: this shows its reports, and sends input back.

import { GameClient } from "../game_client.js";
import { GameScreen } from "../game_screen.js";
import { freshSeed, words } from "../state.js";
import { webPageButton } from "../web_page.js";

const PHONE_ON_ITS_SIDE = matchMedia("(orientation: landscape) and (height < 32rem)");

export class PlayView {
  constructor(page) {
    this.page = page;
    this.screen = new GameScreen(words, (event) => this.client.send(event));
    ({ stage: this.stage, toolbar: this.toolbar, rules: this.aside } = this.screen);
    this.aside.append(webPageButton(page, "page") || "");
    const { signal } = (this.listening = new AbortController());
    const whenLeftOrBack = () =>
      document.hidden ? this.client?.pause() : this.client?.send();
    document.addEventListener("visibilitychange", whenLeftOrBack, { signal });
    PHONE_ON_ITS_SIDE.addEventListener("change", () => page.refresh(), { signal });
  }

  async refresh(job) {
    const { screen, page } = this;
    this.client?.close();
    // Keys that were pressed over an error were not meant as moves.
    if (this.stage.closest(".halted")) this.client?.unsent.splice(0);
    const room = { width: screen.frame.clientWidth, height: screen.frame.clientHeight };
    const onReply = (reply) => {
      screen.show(reply);
      if (reply.request === "n") page.change({ seed: freshSeed(), file: "" });
    };
    this.client = await GameClient.open(room, job, this.client, onReply, page.recover);
    screen.open(this.client.opening);
    this.client.start();
    if (!document.activeElement.closest("aside, .toolbar, #language")) {
      screen.focusBoard();
      if (PHONE_ON_ITS_SIDE.matches) this.stage.closest(".workspace").scrollIntoView();
    }
    return this.client.opening;
  }

  leave() {
    this.client?.close();
    this.screen.close();
    this.listening.abort();
  }
}
