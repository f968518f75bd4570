// On a phone, the options stand below the desk. Once that has scrolled away, a strip at
// the top of the screen mirrors its picture.

import { html, svg } from "./dom.js";
import { words } from "./state.js";

const PICTURE = ":is(.sheet, .board, .screen) > svg";

export function pinnedPreview(desk) {
  const onclick = () => scrollTo({ top: 0 });
  const attributes = { class: "pinned", type: "button", hidden: true, onclick };
  const element = html("button", { ...attributes, "aria-label": words.backToTop });

  function show() {
    const picture = desk.querySelector(PICTURE);
    const { bottom, height } = picture?.getBoundingClientRect() ?? {};
    // The strip takes three tenths of the screen, and covers what is left of the picture.
    const isAway = scrollY > 0 && bottom < Math.min(0.3 * innerHeight, height);
    element.hidden = !isAway;
    if (!isAway) return element.replaceChildren();
    if (picture.id && element.firstChild) return;
    picture.id = "pinned-picture";
    const box = picture.viewBox.baseVal;
    const size = { width: box.width, height: box.height };
    const paper = svg("rect", { ...size, fill: "white" });
    const mirror = svg("use", { ...size, href: `#${picture.id}` });
    element.replaceChildren(
      svg("svg", { viewBox: `0 0 ${box.width} ${box.height}` }, paper, mirror),
    );
  }

  return { element, show };
}
