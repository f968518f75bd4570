"""Directions as people type them: letters, words or arrows, in English or French."""

import re
import unicodedata

from damier.core.errors import InputError
from damier.core.language import _

Run = tuple[str, int]
"""One of `UDLR`, and how many times it is made."""

WORDS = {
    word: letters
    for letters, words in {
        "U": "up upward upwards north haut nord monte monter",
        "D": "down downward downwards south bas sud descend descends descendre",
        "L": "left west gauche ouest",
        "R": "right east droite est",
        "UL": "northwest upleft",
        "UR": "northeast upright",
        "DL": "southwest downleft",
        "DR": "southeast downright",
        "": "and then go move step steps to the x times et puis ensuite aller va"
        " a au en vers le la fois case cases",
    }.items()
    for word in words.split()
}
ALPHABETS = (
    {"u": "U", "d": "D", "l": "L", "r": "R"},
    {"h": "U", "b": "D", "g": "L", "d": "R"},
    {"n": "U", "s": "D", "w": "L", "o": "L", "e": "R"},
)
"""An answer keeps to one of these, so D is down unless H, B or G stands beside it."""

_ARROWS = str.maketrans(
    {"↑": "u", "↓": "d", "←": "l", "→": "r", "⬆": "u", "⬇": "d", "⬅": "l", "➡": "r"}
    | {"↖": "ul", "↗": "ur", "↙": "dl", "↘": "dr"}
)
_TOKEN = re.compile(r"[^\W\d_]+|[0-9]+")
_NUMBERING = re.compile(r"(?<!\w)([0-9]{1,9})[.):]")
_ACCENT = re.compile("[\u0300-\u036f]")
_MAX_DIGITS = 9


def folded(text: str) -> str:
    """Return text in lower case, without accents."""
    return _ACCENT.sub("", unicodedata.normalize("NFD", text.lower()))


def read_directions(text: str) -> list[Run] | None:
    """Return the moves in `RRD`, `R2 D`, `2 right, 1 down`…; `None` if only numbers."""
    text = folded(text)
    if not re.search(r"[^\W\d_]", text):  # Between words, an arrow is a separator.
        # A number before an arrow names a tile, as in a printed solution.
        if re.match(r"\W*[0-9]", text) or not text.strip():
            return None
        text = text.translate(_ARROWS)
    numbers = [*map(int, _NUMBERING.findall(text))]
    if numbers == [*range(1, len(numbers) + 1)] and _NUMBERING.match(text.lstrip()):
        text = _NUMBERING.sub(" ", text)
    tokens = _TOKEN.findall(text)
    spelled = [each for each in tokens if each.isalpha() and each not in WORDS]
    used = set("".join(spelled))
    alphabet = max(ALPHABETS, key=lambda each: len(used & each.keys()))
    for word in spelled:
        if not alphabet.keys() >= set(word):
            raise not_understood(word)
    table = str.maketrans(alphabet)
    parts = [WORDS.get(each, each.translate(table)) for each in tokens]
    return _runs([*filter(None, parts)]) if any(map(str.isalpha, parts)) else None


def whole_numbers(text: str) -> list[int]:
    """Return the numbers in a text that holds nothing else but separators."""
    if stray := re.search(r"[^\W0-9_]\w*|[0-9]{10,}", text):
        raise not_understood(stray[0])
    # A dash is a minus sign only where it opens an item: `(0, -1)`, but not `5-8`.
    return [*map(int, re.findall(r"(?<![^\s,;(\[])-[0-9]+|[0-9]+", text))]


def not_understood(word: str) -> InputError:
    """Return the error for a part of an answer that means nothing."""
    shown = "".join(filter(str.isprintable, word[:20])) + "…" * (len(word) > 20)
    return InputError(_('the answer cannot be read at "{word}"', word=shown))


def _runs(parts: list[str]) -> list[Run]:
    """Give each count to the move before it or, if the answer opens with one, after."""
    leading = bool(parts) and parts[0].isdigit()
    runs: list[Run] = []
    countable = False
    for part in reversed(parts) if leading else parts:
        if part.isalpha():
            runs += [(letter, 1) for letter in (part[::-1] if leading else part)]
        elif countable and part.isascii() and len(part) <= _MAX_DIGITS:
            runs[-1] = runs[-1][0], int(part)
        else:
            raise not_understood(part)
        countable = part.isalpha()
    return runs[::-1] if leading else runs
