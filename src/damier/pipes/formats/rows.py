"""Rows of hex digits, of numbers or of box-drawing characters."""

import re
from collections.abc import Callable, Sequence

from damier.core.errors import InputError
from damier.core.headers import Rows, size_header, without_index
from damier.core.language import _
from damier.core.notices import collecting_notices, notify
from damier.core.rows import SEPARATORS, Alphabet, Line, plain
from damier.pipes.formats.doubt import are_solvable
from damier.pipes.model import MAX_CELLS, Board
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
_NUMBERS = {str(tile): tile for tile in range(len(GLYPHS))}
_DECIMAL = Alphabet(
    _NUMBERS,
    lambda found: _("{found} is not a tile, 0 to 15", found=repr(found)),
)
_BOX = re.compile("[─-╿·]")
_UNSEPARATED = str.maketrans("", "", SEPARATORS)


def is_drawn(text: str) -> bool:
    """Return whether a line is made of box-drawing characters rather than digits."""
    return not text.isascii() and bool(_BOX.search(text))


def unseparated(text: str) -> str:
    """Return a line without its spaces, commas and quotes."""
    return text.translate(_UNSEPARATED)


def read_rows(lines: Sequence[Line], board: Callable[[Tiles], Board]) -> Board:
    """Return the board in some lines, under the rules that `board` adds."""
    if is_drawn(next((line.text for line in lines if line.text.strip(". ")), "")):
        return board(_read_boxes(lines))
    rows: Rows = [line.symbols for line in lines]
    is_spaced = len(rows[0]) > 1
    rows = [row[0] if len(row) == 1 else row for row in rows]
    skipped, rest = size_header(lines, rows)
    lines, rows = lines[skipped:], rows[skipped:]
    with collecting_notices() as doubts:
        lines, rows = without_index(lines, rows)
    if rest:
        doubts.append(_("the numbers after the size were left aside"))
    if _are_decimal(rows):
        doubts.append(
            _("tiles were read as sums of top 1, left 2, bottom 4 and right 8")
        )
        tiles = _DECIMAL.read(lines, rows, MAX_CELLS)
    else:
        unevenly_spaced = len({len(line.symbols) > 1 for line in lines}) > 1
        if unevenly_spaced or any(1 < len(row) < len(_joined(row)) for row in rows):
            doubts.append(_("digits that touch were read as a tile each"))
        tiles = HEX.read(lines, [*map(_joined, rows)], MAX_CELLS)
    if is_spaced and _is_maze(tiles):
        cause = _(
            "these numbers are walls, a start and an exit;"
            " if they are tiles, write them with nothing between"
        )
        raise InputError(cause)
    if doubts and not are_solvable([board(tiles)]):
        cause = _(
            "{reading}, but then there is no solution:"
            " write only the tiles, one hex digit each",
            reading=doubts[-1],
        )
        raise lines[0].error(cause)
    for doubt in doubts:
        notify(doubt)
    return board(tiles)


def _is_maze(tiles: Tiles) -> bool:
    """Tell whether rows hold a maze's codes: scrambled ends would point every way."""
    large = min(tiles.shape) >= 3
    return large and (tiles == 2).sum() == 1 and {*tiles.tobytes()} == {0, 1, 2, 4}


def _are_decimal(rows: Rows) -> bool:
    """Tell numbers such as `12 6` from hex digits that touch, such as `C6 0`."""
    words = {word for row in rows if not isinstance(row, str) for word in row}
    if all(len(word) == 1 for word in words) or not all(
        plain(w).isdecimal() for w in words
    ):
        return False
    widths = {len(row) for row in rows}
    are_tiles = all(plain(word) in _NUMBERS for word in words)
    return (are_tiles and len(widths) == 1) or len(
        {len("".join(row)) for row in rows}
    ) > 1


def _joined(row: Sequence[str]) -> str:
    return row if isinstance(row, str) else "".join(row)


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
