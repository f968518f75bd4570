// Words, times and bytes, as the server or a page's content spells them.

/** Fill the `{gaps}` of a template. A pair is a singular and a plural, by `count`. */
export function phrase(template, values = {}) {
  if (Array.isArray(template)) {
    const rules = new Intl.PluralRules(document.documentElement.lang);
    return phrase(template[rules.select(values.count) === "one" ? 0 : 1], values);
  }
  return template.replace(/\{(\w+)\}/g, (_all, name) => values[name]);
}

/** Return a time as `1:05`, or `1:02:05`, as `session.py` does. */
export function clockText(seconds) {
  const [hours, minutes] = [3600, 60].map((unit) => Math.floor(seconds / unit));
  const padded = (count) => String(Math.floor(count % 60)).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds)}`;
}

export function fromBase64(encoded) {
  const text = atob(encoded);
  return new Uint8Array(text.length).map((_zero, at) => text.charCodeAt(at));
}
