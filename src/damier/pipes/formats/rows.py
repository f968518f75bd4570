"""Rows of hex digits or of box-drawing characters."""

import re
from collections.abc import Sequence

from damier.core.errors import InputError
from damier.core.language import _
from damier.core.rows import SEPARATORS, Alphabet, Line
from damier.pipes.model import MAX_CELLS
from damier.pipes.tiles import GLYPHS, Tiles

_ALPHABETS = (GLYPHS, " ╵╴┘╷│┐┤╶└─┴┌├┬┼", ".╹╸┛╻┃┓┫╺┗━┻┏┣┳╋", "\xa0╵╴╝╷║╗╣╶╚═╩╔╠╦╬")
_BOXES = Alphabet(
    {glyph: tile for each in _ALPHABETS for tile, glyph in enumerate(each)},
    lambda found: _("{found} is not a box-drawing tile", found=repr(found)),
)
HEX = Alphabet(
    {digit: int(digit, 16) for digit in "0123456789ABCDEFabcdef"},
    lambda found: _("{found} is not a hex digit, 0 to F", found=repr(found)),
)
_BOX = re.compile("[─-╿·]")
_TWO_DIGITS = re.compile("[0-9A-Fa-f]{2}")
_UNSEPARATED = str.maketrans("", "", SEPARATORS)


def is_drawn(text: str) -> bool:
    """Return whether a line is made of box-drawing characters rather than digits."""
    return not text.isascii() and bool(_BOX.search(text))


def unseparated(text: str) -> str:
    """Return a line without its spaces, commas and quotes."""
    return text.translate(_UNSEPARATED)


def read_rows(lines: Sequence[Line]) -> Tiles:
    """Return the tiles of one board's lines."""
    if is_drawn(next((line.text for line in lines if line.text.strip(". ")), "")):
        return _read_boxes(lines)
    tiles = HEX.read(lines, [*map(_hex_row, lines)], MAX_CELLS)
    if len(lines[0].symbols) > 1 and _is_maze(tiles):
        cause = _(
            "these numbers are walls, a start and an exit;"
            " if they are tiles, write them with nothing between"
        )
        raise InputError(cause)
    return tiles


def _is_maze(tiles: Tiles) -> bool:
    """Tell whether rows hold a maze's codes: scrambled ends would point every way."""
    large = min(tiles.shape) >= 3
    return large and (tiles == 2).sum() == 1 and {*tiles.tobytes()} == {0, 1, 2, 4}


def _hex_row(line: Line) -> str:
    if isinstance(symbols := line.symbols, str):
        return symbols
    if (
        len(symbols) > 1
        and (number := _TWO_DIGITS.search(line.text))
        and not line.has_word("abcdefABCDEF")
    ):
        cause = _("a spaced row has one digit a tile: write 10 to 15 as A to F")
        raise line.error(cause, number.start())
    return "".join(symbols)


def _read_boxes(lines: Sequence[Line]) -> Tiles:
    """Read drawn rows. A blank tile is a dot or, with no dots, a space."""
    if dotted := any("·" in line.text or "." in line.text for line in lines):
        lines = [line for line in lines if line.bare]
    texts, trimmed = [line.text for line in lines], False
    listed = any(mark in text for text in texts for mark in "\t,;")
    if dotted or listed or not any(text[1::2].strip() for text in texts):
        texts = [unseparated(text) for text in texts]
    elif any(" " in text.rstrip() for text in texts) or not all(map(str.strip, texts)):
        trimmed = True  # Editors drop the spaces that end a row.
    elif len({len(text.rstrip()) for text in texts}) == 1:
        texts = [text.rstrip() for text in texts]
    return _BOXES.read(lines, texts, MAX_CELLS, pad=trimmed)
