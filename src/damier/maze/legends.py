"""Legends as people type them: `wall=X start=D exit=A`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from damier.core.errors import InputError, unexpected
from damier.core.language import _
from damier.core.rows import plain
from damier.core.values import ValueType, Words

# The numbers are those of a coded grid, and each role's first word is its name.
_ROLES = {
    1: "wall walls mur murs obstacle obstacles",
    0: "floor open free empty path passage sol vide libre chemin couloir",
    2: "start entrance entry begin départ depart entrée entree début debut",
    4: "exit end goal finish sortie arrivée arrivee fin but",
}
_CODES = {word: code for code, words in _ROLES.items() for word in words.split()}
_SPACE_NAMES = ("space", "espace")
_ENTRY = re.compile(r"(\w+) ?[=:] ?(\S+?)[,;]?(?:\s+|$|(?<=[,;])(?=\w{3,}[=:]))")


def role_of(word: str) -> int | None:
    """Return the code that an English or French word stands for."""
    return _CODES.get(word.lower())


def spell_symbol(symbol: str) -> str:
    """Return a symbol as it is typed in a legend."""
    return (
        _SPACE_NAMES[0]
        if symbol == " "
        else ascii(symbol)[1:-1]
        if not symbol.isprintable()
        else symbol[:20]
    )


def spell_legend(legend: Mapping[str, int]) -> str:
    """Return a legend as it is typed."""
    roles = {
        words.split()[0]: [
            spell_symbol(each) for each in legend if legend[each] == code
        ]
        for code, words in _ROLES.items()
    }
    return " ".join(f"{role}={','.join(each)}" for role, each in roles.items() if each)


@dataclass(frozen=True)
class LegendType(ValueType):
    """Roles and their symbols, as text or as a dictionary such as `{"wall": 0}`."""

    metavar = "ROLE=SYMBOL…"

    def convert(self, value: Any) -> tuple[tuple[str, int], ...]:
        """Return pairs of a symbol and its code."""
        if isinstance(value, tuple):
            value = spell_legend(dict(value))
        elif isinstance(value, Mapping):
            value = " ".join(f"{k}={spell_symbol(str(v))}" for k, v in value.items())
        text, legend = Words().convert(value).strip(), dict[str, int]()
        entries = _ENTRY.findall(text)
        if (
            not entries
            or _ENTRY.sub("", text)
            or any(role_of(e[0]) is None for e in entries)
        ):
            expected = _(
                'roles among wall, floor, start and exit, as in "wall=X start=D"'
            )
            raise unexpected(expected, value)
        for word, typed in entries:
            for symbol in _symbols(typed):
                if legend.setdefault(symbol, _CODES[word.lower()]) != role_of(word):
                    raise InputError(_('"{symbol}" has two meanings', symbol=symbol))
        return tuple(sorted(legend.items()))

    def spell(self, value: Any) -> str:
        """Return `wall=X start=D`."""
        return spell_legend(dict(value))


def _symbols(typed: str) -> list[str]:
    """Cut `#,X` or `#X` into symbols. A number is one symbol."""
    symbols: list[str] = []
    for part in filter(None, typed.split(",")):
        if part.lower() in _SPACE_NAMES:
            symbols.append(" ")
        else:
            symbols += [plain(part)] if plain(part).lstrip("-").isdecimal() else part
    return symbols
