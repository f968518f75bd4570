// What is being shown. The address holds all of it: /maze/play?size=10x12&seed=1.

import { storage } from "./storage.js";

export const words = {};
export const state = { lang: "en", setup: null, kind: "", view: "", values: {} };

const valuesByKind = new Map();

export function kindNamed(name) {
  return state.setup.kinds.find((kind) => kind.name === name);
}

export function currentKind() {
  return kindNamed(state.kind);
}

export function currentView() {
  return currentKind().views.find((view) => view.name === state.view);
}

export function freshSeed() {
  return String(Math.floor(Math.random() * 1e6));
}

export function preferredLanguage() {
  const asked = new URLSearchParams(location.search).get("lang");
  const name = asked ?? storage.get("lang") ?? navigator.language;
  return name.startsWith("fr") ? "fr" : "en";
}

/** Go to a kind and a view, or to the first of each where there is no such one. */
export function navigate(kindName, viewName, values) {
  const kind = kindNamed(kindName) ?? state.setup.kinds[0];
  const view = kind.views.find((each) => each.name === viewName) ?? kind.views[0];
  valuesByKind.set(state.kind, state.values);
  state.kind = kind.name;
  state.view = view.name;
  state.values = normalised(values ?? valuesByKind.get(kind.name));
}

/** Return a kind's values: those shown, or those that it was left with. */
export function valuesOf(kind) {
  return kind === state.kind ? state.values : (valuesByKind.get(kind) ?? {});
}

/** Return the keys whose values a player must not see. */
export function secretKeys(kind = state.kind) {
  const { secrets } = kindNamed(kind);
  return Object.keys(secrets).filter((key) => valuesOf(kind)[secrets[key]]);
}

/** Scramble bytes, or unscramble them. It stops a glance, and is no encryption. */
function scrambled(bytes) {
  return bytes.map((byte, index) => byte ^ ((151 * index + 89) & 255));
}

function obfuscated(query) {
  const bytes = scrambled(new TextEncoder().encode(query));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function deobfuscated(hex = "") {
  const bytes = Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  return Object.fromEntries(
    new URLSearchParams(new TextDecoder().decode(scrambled(bytes))),
  );
}

export function readAddress() {
  const [, kind, view] = location.pathname.split("/");
  const { lang, secret, ...values } = Object.fromEntries(
    new URLSearchParams(location.search),
  );
  navigate(kind, view, { ...values, ...deobfuscated(secret) });
}

export function address(kind = state.kind, view = state.view) {
  const [open, hidden] = [new URLSearchParams(valuesOf(kind)), new URLSearchParams()];
  for (const key of secretKeys(kind)) {
    hidden.set(key, open.get(key) ?? "");
    open.delete(key);
  }
  if (String(hidden)) open.set("secret", obfuscated(hidden));
  const query = String(open);
  return `/${kind}/${view}${query && "?"}${query}`;
}

/** Return a kind's values after some changes, less those that the changes replace. */
export function changed(kind, values, changes) {
  const { resets } = kindNamed(kind);
  const stale = Object.keys(changes)
    .filter((key) => changes[key] !== (values[key] ?? ""))
    .flatMap((key) => resets[key] ?? []);
  const cleared = Object.fromEntries(stale.map((key) => [key, ""]));
  return normalised({ ...values, ...cleared, ...changes });
}

/** An empty value is the default, and is left out. */
function normalised(values = {}) {
  const kept = Object.fromEntries(Object.entries(values).filter(([, value]) => value));
  return { ...kept, seed: kept.seed ?? freshSeed() };
}
