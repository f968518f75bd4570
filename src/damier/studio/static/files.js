// Getting files from the user to the server. A field names them by tokens, DIGEST:NAME,
// with slashes between several.

import { post, Refusal } from "./api.js";
import { state, words } from "./state.js";
import { phrase } from "./text.js";

const SYSTEM_FILE = /^(\..*|thumbs\.db|desktop\.ini)$/i;

export const tokensOf = (value) => (value ? value.split("/") : []);
export const nameOf = (token) => token.slice(token.indexOf(":") + 1);

/** Return a field's value with the files of another added, each only once. */
export function withFiles(value, added) {
  return [...new Set([...tokensOf(value), ...tokensOf(added)])].join("/");
}

export function withoutFiles(value, removed) {
  const unwanted = new Set(tokensOf(removed));
  return tokensOf(value)
    .filter((token) => !unwanted.has(token))
    .join("/");
}

export const hasFiles = ({ dataTransfer }) => dataTransfer.types.includes("Files");

/** Hand `take` a promise of the files dropped on a target, unless one within took them. */
export function onFilesDropped(target, take) {
  target.addEventListener("drop", (event) => {
    if (event.defaultPrevented || !hasFiles(event)) return;
    event.preventDefault();
    take(droppedFiles(event.dataTransfer));
  });
}

/** Return the files of a drop, and of its folders. Call it before the event ends. */
async function droppedFiles({ items }) {
  const dropped = [...items].filter((item) => item.kind === "file");
  const found = dropped.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry, []) : item.getAsFile();
  });
  const files = (await Promise.all(found)).flat();
  if (!files.length) throw new Refusal({ text: words.noFiles });
  return files;
}

async function filesIn(folder, files) {
  const reader = folder.createReader();
  const ask = (read) =>
    new Promise(read).catch(() => Promise.reject(unreadable(folder)));
  for (let entries; (entries = await ask(reader.readEntries.bind(reader))).length;) {
    for (const entry of entries.filter(({ name }) => !SYSTEM_FILE.test(name))) {
      if (entry.isDirectory) await filesIn(entry, files);
      else files.push(await ask(entry.file.bind(entry)));
      checkCount(files);
    }
  }
  return files;
}

function unreadable({ name }) {
  return new Refusal({ text: phrase(words.unreadable, { name }), file: name });
}

export function checkCount(files) {
  if (files.length > state.setup.maxFiles) throw new Refusal({ text: words.tooMany });
}

/** Send files, and return the value by which a field names them. */
export async function upload(files, job) {
  checkCount(files);
  const { name } = files.find((file) => file.size > state.setup.maxUploadBytes) ?? {};
  if (name) throw new Refusal({ text: phrase(words.tooLarge, { name }), file: name });
  const tokens = [];
  for (const file of files.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    job.onProgress({ share: tokens.length / files.length });
    const bytes = await file
      .arrayBuffer()
      .catch(() => Promise.reject(unreadable(file)));
    tokens.push((await post("upload", { name: file.name }, bytes, job)).token);
  }
  return tokens.join("/");
}
