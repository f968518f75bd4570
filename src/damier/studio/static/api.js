// Calls to the server. A reply is lines of JSON: progress, then an answer or an error.

import { state, words } from "./state.js";

/** Something that the user can put right; `field` or `file` is what is at fault. */
export class Refusal extends Error {
  constructor({ text, field, file, expired, unreachable }) {
    super(text);
    Object.assign(this, { field, file, expired, unreachable });
  }
}

async function* lines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let start = "";
  for (let chunk; !(chunk = await reader.read()).done;) {
    const parts = chunk.value.split("\n");
    parts[0] = start + parts[0];
    start = parts.pop();
    yield* parts;
  }
}

export async function post(
  path,
  query,
  body,
  { signal, onProgress, keepalive, lang = state.lang },
) {
  const address = `/api/${path}?${new URLSearchParams({ lang, ...query })}`;
  let last = {};
  try {
    const response = await fetch(address, { method: "POST", body, signal, keepalive });
    for await (const line of lines(response)) {
      last = JSON.parse(line);
      if (last.progress) onProgress?.(last.progress);
    }
  } catch {
    // Cancelled, or the server has stopped: told apart just below.
  }
  signal?.throwIfAborted();
  if (last.answer) return last.answer;
  throw new Refusal(last.error ?? { text: words.unreachable, unreachable: true });
}

/** Ask about the puzzle now in the address. Aborting `signal` cancels the work. */
export function call(name, details = {}, options = {}) {
  const body = JSON.stringify({ kind: state.kind, values: state.values, ...details });
  return post(name, {}, body, options);
}
