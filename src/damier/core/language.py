"""Text that is put into a language only when it is shown.

There is no global locale: code builds a `Phrase`, and whoever shows it names
the language.
"""

import gettext
import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, reduce
from pathlib import Path

LANGUAGES = ("en", "fr")
CATALOGUES = Path(__file__).parent.parent / "locale"


@dataclass(frozen=True)
class Phrase:
    """An English template and the values, or further phrases, that fill it."""

    template: str
    values: Mapping[str, object] = field(default_factory=dict, hash=False)
    plural: str | None = None
    count: int = 1

    def render(self, lang: str = "en") -> str:
        """Return the text in a language."""
        catalogue = _catalogue(lang)
        if self.plural is None:
            template = catalogue.gettext(self.template)
        else:
            template = catalogue.ngettext(self.template, self.plural, self.count)
        values = {
            name: value.render(lang) if isinstance(value, Phrase) else value
            for name, value in self.values.items()
        }
        return template.format(**values)

    def __str__(self) -> str:
        return self.render()


def _(template: str, /, **values: object) -> Phrase:
    """Mark a literal for translation: `_("row {row}", row=3)`."""
    return Phrase(template, values)


def plural(one: str, many: str, count: int, /, **values: object) -> Phrase:
    """Mark text that depends on a number, which fills `{count}`."""
    return Phrase(one, {"count": count, **values}, many, int(count))


def verbatim(text: str) -> Phrase:
    """Wrap text that is the same in every language, such as a user's own."""
    return Phrase("{text}", {"text": text})


def with_commas(phrases: Iterable[Phrase]) -> Phrase:
    """Join one phrase or more."""
    return reduce(lambda a, b: Phrase("{a}, {b}", {"a": a, "b": b}), phrases)


@cache
def _catalogue(lang: str) -> gettext.NullTranslations:
    chain = gettext.NullTranslations()
    for path in sorted((CATALOGUES / lang).glob("*.po")):
        import polib

        compiled = io.BytesIO(polib.pofile(str(path)).to_binary())
        chain.add_fallback(gettext.GNUTranslations(compiled))
    return chain
