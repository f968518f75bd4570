// Files dropped anywhere on the page. The server says which field they belong in.

import { withProgress } from "./activity.js";
import { call, upload } from "./api.js";
import { state } from "./state.js";

export function acceptDrops(page) {
  const show = (dragging) => document.body.classList.toggle("dragging", dragging);
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    show(true);
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || show(false));
  document.addEventListener("drop", (event) => {
    show(false);
    const files = [...event.dataTransfer.files];
    if (event.defaultPrevented || !files.length) return; // A field may have taken them.
    event.preventDefault();
    withProgress((job) => place(page, files, job)).catch(page.fail);
  });
}

async function place(page, files, job) {
  const value = await upload(files, job);
  const { kind, key } = await call("place", { files: value }, job);
  const kept = kind === state.kind ? state.values : {};
  const view = key === "file" && state.view === "print" ? "make" : state.view;
  page.go(kind, view, {
    ...kept,
    ...fileChanges(key === "file" ? value : ""),
    [key]: value,
  });
}

/** A puzzle from a file is shown solved, from the first in the file. */
export function fileChanges(file) {
  return { file, number: "", solution: file && "1", "watch.carving": "" };
}
