"""A choice among many pictures, each of which has a name in every language."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from typing import Any
from unicodedata import normalize

from damier.core.errors import InputError, unexpected
from damier.core.language import LANGUAGES, Phrase, _
from damier.core.values import Choice


@dataclass(frozen=True)
class Names(Choice):
    """A name, or its label in any language, whatever its case, accents and spaces."""

    synonyms: Mapping[str, Sequence[str]] = field(kw_only=True)

    def convert(self, value: Any) -> str:
        """Return the name."""
        if (name := str(value).strip().lower()) in self.labels:
            return name
        typed = _folded(name[:60])
        if typed in self._spellings:
            return self._spellings[typed][0]
        near = get_close_matches(typed, self._spellings, cutoff=0.75)
        near += [known for known in self._spellings if typed[3:] and typed in known]
        if not near:
            raise unexpected(_("one of {names}", names=", ".join(self.labels)), value)
        raise InputError(
            _(
                'no picture is called "{value}"; did you mean "{near}"?',
                value=str(value)[:60],
                near=self._spellings[near[0]][1],
            )
        )

    @cached_property
    def _spellings(self) -> dict[str, tuple[str, str]]:
        """For each folded word: the name that it stands for, and how it is written."""
        return {
            _folded(word): (name, word.lower().replace(" ", "-"))
            for name, label in self.labels.items()
            for word in (*_translations(label), *self.synonyms.get(name, ()), name)
        }


@dataclass(frozen=True)
class Gallery(Names):
    """Names that a form offers as silhouettes."""

    picture: Callable[[str], str]
    """A name's SVG path data, filled by the even-odd rule, in a square of side 1."""


def _translations(label: Phrase) -> list[str]:
    return [label.render(lang) for lang in LANGUAGES]


def _folded(word: str) -> str:
    """Return a word's letters and digits, in lower case and without accents."""
    return re.sub(r"[\W_]", "", normalize("NFKD", word.lower().replace("œ", "oe")))
