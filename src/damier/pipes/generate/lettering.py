"""Loop boards whose solution spells a text."""

import textwrap
from unicodedata import normalize

import numpy as np

from damier.core.errors import OptionError
from damier.core.language import _
from damier.pipes.generate.font import ACCENTS, HEIGHT, alphabet, drawn
from damier.pipes.model import Board
from damier.pipes.stats import stats
from damier.pipes.tiles import Tiles

_LINE_LENGTH = 12
_LIGATURES = {"œ": "oe", "Œ": "OE", "æ": "ae", "Æ": "AE", "ß": "ss"}
_RESPELT = str.maketrans({**_LIGATURES, "’": "'", "❤": "♥", "\ufe0f": ""})
_GAP = np.zeros((HEIGHT, 1), np.uint8)


def lettered(text: str) -> Tiles:
    """Return the one solution of a board that spells a text, in centred lines."""
    lines = [
        _line(line)
        for paragraph in text.translate(_RESPELT).splitlines()
        for line in textwrap.wrap(
            " ".join(paragraph.split()), _LINE_LENGTH, break_long_words=False
        )
    ]
    if not lines:
        raise OptionError("text", _("there is no letter in it"))
    width = max(line.shape[1] for line in lines)
    padded = []
    for line in lines:
        spare = width - line.shape[1]
        padded.append(np.pad(line, ((1, 0), (spare // 2, spare - spare // 2))))
    return np.vstack(padded)[1:]


def _line(text: str) -> Tiles:
    """Set letters side by side, apart only where touching would need a guess."""
    line = _glyph(text[0])
    for glyph in map(_glyph, text[1:]):
        tight = np.hstack([line, glyph])
        deducible = not stats(Board(tight)).undecided
        line = tight if deducible else np.hstack([line, _GAP, glyph])
    used = np.flatnonzero(line.any(axis=1))
    return line[used[0] : used[-1] + 1]


def _glyph(character: str) -> Tiles:
    letter, *marks = list(normalize("NFD", character))
    if not marks and letter in alphabet():
        return alphabet()[letter]
    if len(marks) == 1 and marks[0] in ACCENTS and letter.lower() in "aceinouy":
        glyph = alphabet()[letter.replace("i", "ı")].copy()
        used = np.flatnonzero(glyph.any(axis=1))
        top = HEIGHT - 2 if marks[0] == "\N{COMBINING CEDILLA}" else used[0] - 2
        glyph[top : top + 2, :3] = drawn(ACCENTS[marks[0]])
        return glyph
    cause = _(
        "{character} cannot be drawn in pipes: use letters, digits and {signs}",
        character=repr(character),
        signs=" ".join(each for each in alphabet() if not each.isalnum()).strip(),
    )
    raise OptionError("text", cause)
