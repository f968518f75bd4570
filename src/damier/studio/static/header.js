// The top of the page: the four puzzles, the language, and light or dark.

import { html } from "./dom.js";
import { escapeButton } from "./escape.js";
import { icon } from "./icons.js";
import { address, state, words } from "./state.js";
import { storage } from "./storage.js";
import { button, div, iconButton } from "./widgets.js";

const OTHER_LANGUAGE = { en: ["fr", "Français"], fr: ["en", "English"] };

export function applyTheme(theme = storage.get("theme")) {
  document.documentElement.style.colorScheme = theme ?? "";
}

function switchTheme() {
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next =
    (document.documentElement.style.colorScheme || usual) === "dark" ? "light" : "dark";
  // Going back to the system's theme means following the system again.
  const theme = next === usual ? null : next;
  storage.set("theme", theme);
  applyTheme(theme);
}

/** For a projector: the style sheet then leaves only the view. */
export function fullScreenButton() {
  const toggle = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  return (
    document.fullscreenEnabled &&
    iconButton(words.fullScreen, "expand", toggle, "quiet")
  );
}

/** A link within the studio, which does not load the page again. */
export function tab(page, { kind, view, name, label, current, path }) {
  function onclick(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    page.go(kind, view);
  }
  const place = { "data-kind": kind, "data-to": view };
  const attributes = { id: `tab-${name}`, ...place, onclick };
  attributes["aria-current"] = current && "page";
  return html("a", attributes, icon(path ?? name), html("span", {}, label));
}

/** Put the options in the tabs' links, for those who copy one or open it apart. */
export function updateTabs() {
  for (const link of document.querySelectorAll("a[data-to]"))
    link.href = address(link.dataset.kind, link.dataset.to);
}

export function header(page) {
  const tabs = state.setup.kinds.map(({ name, tab: label, icon: path }) =>
    tab(page, {
      kind: name,
      view: state.view,
      name,
      label,
      path,
      current: name === state.kind,
    }),
  );
  const [lang, language] = OTHER_LANGUAGE[state.lang];
  const translate = button(language, null, () => page.setLanguage(lang), "quiet");
  Object.assign(translate, { id: "language", lang });
  return html(
    "header",
    { class: "top" },
    div("brand", html("img", { src: "/static/logo.svg", alt: "" }), "Damier"),
    html("nav", { class: "kinds", "aria-label": words.puzzles }, tabs),
    div(
      "settings",
      escapeButton(page),
      translate,
      iconButton(words.theme, "theme", switchTheme, "quiet"),
    ),
  );
}
