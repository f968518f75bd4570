// Where an answer is typed, or its file dropped, to be checked against the preview.

import { withProgress } from "./activity.js";
import { call } from "./api.js";
import { html } from "./dom.js";
import { onFilesDropped, upload } from "./files.js";
import { currentKind, words } from "./state.js";
import { button, div, iconButton } from "./widgets.js";

/** `show` receives the picture and the verdict. */
export function answerBox(page, show) {
  const text = html("textarea", {
    rows: 1,
    spellcheck: "false",
    placeholder: words.typeAnswer,
    "aria-label": words.answer,
  });
  const check = (details) =>
    withProgress(async (job) =>
      show(await call("check", await details(job), job)),
    ).catch(page.fail);
  const checkText = () => check(() => ({ answer: text.value }));
  const checkFile = ([file]) => {
    if (!file) return;
    text.value = "";
    text.placeholder = file.name;
    check(async (job) => ({ file: await upload([file], job) }));
    chooser.value = "";
  };
  const copy = ({ prompt }) => {
    text.value = prompt;
    text.select(); // Left ready for Ctrl-C if this is refused.
    navigator.clipboard.writeText(prompt).then(
      () => Object.assign(text, { value: "", placeholder: words.promptCopied }),
      () => {},
    );
  };
  const copyPrompt = () => call("prompt").then(copy, page.fail);
  const chooser = html("input", {
    type: "file",
    hidden: true,
    onchange: () => checkFile(chooser.files),
  });
  text.addEventListener("input", () => (text.placeholder = words.typeAnswer));
  text.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    checkText();
  });
  const box = div(
    "answer",
    text,
    currentKind().prompts && iconButton(words.copyPrompt, "copy", copyPrompt),
    iconButton(words.answerFile, "upload", () => chooser.click()),
    button(words.check, "check", checkText),
    chooser,
  );
  onFilesDropped(box, (files) => files.then(checkFile, page.fail));
  return box;
}
