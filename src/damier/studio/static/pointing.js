// Options that are set by clicks on the preview, one prompt after another.

import { call } from "./api.js";
import { html, pointIn, svg } from "./dom.js";
import { currentKind } from "./state.js";
import { sheet } from "./widgets.js";

/** Show the picture in a view's `frame`, and each prompt in its `verdict`. */
export async function askForClicks(page, { frame, verdict }, prompts, job) {
  const { picture } = await call("target", {}, job);
  const paper = sheet(picture, currentKind().title);
  const canvas = paper.querySelector("svg");
  const [waiting, changes] = [[...prompts], { solution: "1" }];
  const ask = () =>
    verdict.replaceChildren(
      html("p", { class: "pill good" }, html("strong", {}, waiting[0].text)),
    );
  const take = async ({ x, y }) => {
    if (!waiting.length) return;
    const { value } = await call("point", { x: x.toFixed(2), y: y.toFixed(2) });
    if (!value || !canvas.isConnected) return; // A wall, or the margin.
    changes[waiting.shift().key] = value;
    const r = Math.max(picture.width, picture.height) / 90;
    canvas.append(svg("circle", { cx: x, cy: y, r, class: "clicked" }));
    if (waiting.length) ask();
    else page.change(changes);
  };
  let taken = Promise.resolve(); // Quick clicks keep their order.
  canvas.addEventListener("click", (event) => {
    const place = pointIn(canvas, event);
    taken = taken.then(() => take(place)).catch(page.fail);
  });
  paper.classList.add("pointing");
  frame.replaceChildren(paper);
  ask();
}
