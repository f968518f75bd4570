// Asking the server for a file, and handing it to the browser.

import { withProgress } from "./activity.js";
import { call } from "./api.js";
import { html } from "./dom.js";
import { fromBase64 } from "./text.js";

const KEPT_MILLISECONDS = 60_000;

export async function download(name, details) {
  const file = await withProgress((job) => call(name, details, job));
  const href = URL.createObjectURL(
    new Blob([fromBase64(file.data)], { type: "application/octet-stream" }),
  );
  html("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MILLISECONDS);
  return file;
}
