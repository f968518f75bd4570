"""Putting the library's messages into the words of the page: fields, never flags."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from damier.core.errors import DamierError, OptionError, flag
from damier.core.language import Phrase, _, verbatim, with_commas
from damier.core.options import Option
from damier.core.values import Choice
from damier.puzzle.kind import AnyKind
from damier.studio.groups import BOOK, SECTION, groups_of

# A flag, and the word after it. One in quotes, or in a file's name, is the user's own.
_FLAG = re.compile(r"(?<!\S)(--[a-z-]++)(?!\.?\w)(?: ([a-z-]+|[A-Z,]+)\b)?")


def say(phrase: Phrase, lang: str, kind: AnyKind | None) -> str:
    """Return a phrase in a language, with each of a kind's flags named as its field."""
    text = phrase.render(lang)
    return _FLAG.sub(lambda found: _as_field(found, kind).render(lang), text)


@contextmanager
def rewording(lang: str, kind: AnyKind | None) -> Iterator[None]:
    """Make errors name fields and choices as a kind's forms do."""
    try:
        yield
    except DamierError as error:
        cause = error.cause
        if isinstance(error, OptionError):
            cause = _with_labels(cause, kind)
        error.cause = verbatim(say(cause, lang, kind))
        raise


def _with_labels(phrase: Phrase, kind: AnyKind | None) -> Phrase:
    values = {
        key: each if key == "value" else _labelled(each, kind)  # That was typed.
        for key, each in phrase.values.items()
    }
    return replace(phrase, values=values)


def _as_field(found: re.Match[str], kind: AnyKind | None) -> Phrase:
    typed, word = found.groups()
    option = next((each for name, each in _options(kind) if flag(name) == typed), None)
    if option is None:
        return verbatim(found[0])
    value_type = option.value_type
    if isinstance(value_type, Choice) and word in value_type.labels:
        setting = {"field": option.label, "choice": value_type.labels[word]}
        return _quoted(Phrase("{field} = {choice}", setting))
    rest = "" if word in (None, value_type.metavar) else f" {word}"
    return Phrase("{field}{rest}", {"field": _quoted(option.label), "rest": rest})


def _labelled(value: object, kind: AnyKind | None) -> object:
    if isinstance(value, Phrase):
        return _with_labels(value, kind)
    names = value.split(", ") if isinstance(value, str) else [""]
    for _name, option in _options(kind):
        labels = (
            option.value_type.labels if isinstance(option.value_type, Choice) else {}
        )
        if all(name in labels for name in names):
            return with_commas(_quoted(labels[name]) for name in names)
    return value


def _quoted(label: Phrase) -> Phrase:
    return _("“{label}”", label=label)


def _options(kind: AnyKind | None) -> Iterator[tuple[str, Option]]:
    for group in (*(groups_of(kind) if kind else ()), SECTION, BOOK):
        yield from group.declared().items()
