"""The flag or the command that a user most likely meant."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from unicodedata import normalize

from damier.cli.parameters import CommandFlag
from damier.core.language import LANGUAGES

_SYNONYMS = {
    "message": ("text", "secret"),
    "text": ("message", "secret"),
    "sentence": ("title", "titre"),
    "level": ("age",),
    "count": ("n", "number", "nombre"),
    "from": ("start", "entry"),
    "to": ("end", "exit"),
    "picture": ("image", "photo"),
    "time-limit": ("timeout",),
    "output": ("sortie", "save"),
    "key": ("answers", "solutions", "corrige"),
    "help": ("h", "aide"),
}
"""Words that people try for a flag, beside its label in each language."""
_FLAG_CUTOFF, _COMMAND_CUTOFF = 0.75, 0.65


def likely_flags(typed: str, flags: Sequence[CommandFlag]) -> list[str]:
    """Return the flags that a word means, or else holds part of, or else misspells."""
    word = _slug(typed).replace("color", "colour")
    labels = {each.opts[-1][2:]: each.label for each in flags} | {"help": None}
    words = {
        name: {name, *_SYNONYMS.get(name, ())}
        | {_slug(label.render(lang)) for lang in LANGUAGES if label}
        for name, label in labels.items()
    }
    found = (
        [name for name in words if word in words[name]]
        or [name for name in words if word[2:] and f"-{word}" in f"-{name}"]
        or get_close_matches(word, words, cutoff=_FLAG_CUTOFF)
    )
    return [f"--{name}" for name in found]


def likely_command(typed: str, names: Iterable[str]) -> str | None:
    """Return the command that a word misspells, if there is one."""
    return next(iter(get_close_matches(_slug(typed), names, 1, _COMMAND_CUTOFF)), None)


def _slug(text: str) -> str:
    """Spell words as in a flag: in lower case, with hyphens and no accents."""
    bare = normalize("NFD", text.lower()).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", bare))
