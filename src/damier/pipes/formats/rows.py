"""Rows of hex digits or of box-drawing characters."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from damier.core.errors import InputError
from damier.core.language import Phrase, _, plural
from damier.core.limits import check_limit
from damier.pipes.model import MAX_CELLS
from damier.pipes.tiles import GLYPHS, Tiles

SEPARATORS = " \t\xa0,;\"'"
_DIGITS = "0123456789ABCDEF"
_VALUES = bytes.maketrans(
    b"0123456789ABCDEFabcdef", bytes([*range(16), *range(10, 16)])
)
_ALPHABETS = (GLYPHS, " ╵╴┘╷│┐┤╶└─┴┌├┬┼", ".╹╸┛╻┃┓┫╺┗━┻┏┣┳╋", "\xa0╵╴╝╷║╗╣╶╚═╩╔╠╦╬")
_FROM_BOXES = {
    ord(glyph): digit
    for alphabet in _ALPHABETS
    for glyph, digit in zip(alphabet, _DIGITS, strict=True)
}
_BOX = re.compile("[─-╿·]")
_NOT_BOX = re.compile(f"[^{''.join(_ALPHABETS)}]")
_NOT_HEX = re.compile(f"[^0-9A-Fa-f{SEPARATORS}]")
_TWO_DIGITS = re.compile("[0-9A-Fa-f]{2}")
_SEPARATOR = re.compile(f"[{SEPARATORS}]")
_UNSEPARATED = str.maketrans("", "", SEPARATORS)


class Line(NamedTuple):
    """A line of a file, counted from 1."""

    number: int
    text: str

    def error(self, cause: Phrase, index: int) -> InputError:
        """Return an error that points at one of the line's characters."""
        return InputError(cause, line=self.number, column=index + 1)


def from_hex(rows: Sequence[str]) -> Tiles:
    """Return the tiles of equal rows that hold only hex digits."""
    check_limit(len(rows) * len(rows[0]), MAX_CELLS, _("cells"))
    values = "".join(rows).encode().translate(_VALUES)
    return np.frombuffer(values, np.uint8).reshape(len(rows), -1)


def is_drawn(text: str) -> bool:
    """Return whether a line is made of box-drawing characters rather than digits."""
    return not text.isascii() and bool(_BOX.search(text))


def unseparated(text: str) -> str:
    """Return a line without its spaces, commas and quotes."""
    return text.translate(_UNSEPARATED)


def read_rows(lines: Sequence[Line]) -> Tiles:
    """Return the tiles of one board's lines."""
    drawn = is_drawn(next((line.text for line in lines if line.text.strip(". ")), ""))
    if drawn and any(_is_dotted(line.text) for line in lines):
        lines = [line for line in lines if line.text.strip()]
    rows = _box_rows(lines) if drawn else [_hex_row(line) for line in lines]
    width = len(rows[0])
    for line, row in zip(lines, rows, strict=True):
        if len(row) != width:
            cause = plural(
                "this row has {count} tile, but the first has {width}",
                "this row has {count} tiles, but the first has {width}",
                len(row),
                width=width,
            )
            raise line.error(cause, _index_of_tile(line.text, width))
    if not drawn and _SEPARATOR.search(lines[0].text.strip()) and _is_maze(rows):
        cause = _(
            "these numbers are walls, a start and an exit;"
            " if they are tiles, write them with nothing between"
        )
        raise InputError(cause)
    return from_hex(rows)


def _is_maze(rows: Sequence[str]) -> bool:
    """Tell whether rows hold a maze's codes: scrambled ends would point every way."""
    digits = "".join(rows)
    large = min(len(rows), len(rows[0])) >= 3
    return large and digits.count("2") == 1 and set(digits) == set("0124")


def _is_dotted(text: str) -> bool:
    return "·" in text or "." in text


def _hex_row(line: Line) -> str:
    if bad := _NOT_HEX.search(line.text):
        cause = _("{found} is not a hex digit, 0 to F", found=repr(bad[0]))
        raise line.error(cause, bad.start())
    spaced = _SEPARATOR.search(line.text.strip(SEPARATORS))
    if spaced and (number := _TWO_DIGITS.search(line.text)):
        cause = _("a spaced row has one digit a tile: write 10 to 15 as A to F")
        raise line.error(cause, number.start())
    return unseparated(line.text)


def _box_rows(lines: Sequence[Line]) -> list[str]:
    """Return drawn rows as hex. A blank tile is a dot or, with no dots, a space."""
    texts = [line.text for line in lines]
    dotted = any(map(_is_dotted, texts))
    listed = any(mark in text for text in texts for mark in "\t,;")
    if dotted or listed or not any(text[1::2].strip() for text in texts):
        texts = [unseparated(text) for text in texts]
    elif any(" " in text.rstrip() for text in texts) or not all(map(str.strip, texts)):
        width = max(map(len, texts))  # Editors trim the spaces that end a row.
        check_limit(len(texts) * width, MAX_CELLS, _("cells"))
        texts = [text.ljust(width) for text in texts]
    elif len({len(text.rstrip()) for text in texts}) == 1:
        texts = [text.rstrip() for text in texts]
    for line, text in zip(lines, texts, strict=True):
        if bad := _NOT_BOX.search(text):
            cause = _("{found} is not a box-drawing tile", found=repr(bad[0]))
            raise line.error(cause, line.text.index(bad[0]))
    return [text.translate(_FROM_BOXES) for text in texts]


def _index_of_tile(text: str, count: int) -> int:
    """Return where a line's tile after `count` others is, or should be."""
    places = [index for index, each in enumerate(text) if each not in SEPARATORS]
    return places[count] if count < len(places) else len(text.rstrip(SEPARATORS))
