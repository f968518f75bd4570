"""What courses write differently: the blank, numbered boards, the 42 school's goal."""

import math
import re
from collections.abc import Sequence

from damier.core.language import _
from damier.core.notices import notify
from damier.core.rows import Line
from damier.slide.model import Board, first_misfit

_N_PUZZLE = re.compile(r"(?im)^[^\S\n]*#[^\S\n]*This\spuzzle\sis\s(un)?solvable")
_OTHER_BLANK = re.compile(
    r"""(?<![^\s,;|│/"'\[(])(?:[xXbB*?□-]|-1|--|xx|XX)(?![^\s,;|│/"'\])])"""
)
_ZERO = re.compile(r"(?<![\w.])0(?!\w)")
_TEN = re.compile(r"\b10\b")
_PACKED_ROW = re.compile(r"(?!.*(.).*\1)[0-8_]{3}")
_NUMBERED = re.compile(r"^\s*[0-9]{1,9}[:)]\s")
_MIN_CELLS = 8


def spelled_out(lines: Sequence[Line]) -> list[Line]:
    """Return lines with `_` for any other blank, and spaces between packed digits."""
    rows = {line for line in lines if not (line.is_rule or line.has_word("xX"))}
    body = "\n".join(line.text for line in rows)
    has_zero, is_small = _ZERO.search(body), not _TEN.search(body)

    def rewritten(line: Line) -> Line:
        text = _NUMBERED.sub("", line.text)
        if is_small and len(line.bare) == 3 and _PACKED_ROW.fullmatch(line.bare):
            text = " ".join(line.bare)
        elif not has_zero:  # Beside a 0, any other sign is a slip.
            text = _OTHER_BLANK.sub("_", text)
        return line._replace(text=text)

    return [rewritten(line) if line in rows else line for line in lines]


def tile_columns(lines: Sequence[Sequence[int]], cells: int | None) -> slice | None:
    """Return where the tiles lie, if each line is a board, a number and a length."""
    if len({*map(len, lines)}) > 1:
        return None
    for columns in (slice(1, None), slice(1, -1), slice(0, -1)):
        count = len(lines[0][columns])
        is_size = (
            count == cells if cells else math.isqrt(count) ** 2 == count > _MIN_CELLS
        )
        if is_size and all(first_misfit(line[columns]) < 0 for line in lines):
            notify(
                _("the numbers beside each board were read as its name or its length")
            )
            return columns
    return None


def with_blank(tiles: list[int]) -> list[int]:
    """Read the highest number as the blank, where tiles count from 1 and none is 0."""
    if len(tiles) < _MIN_CELLS or 0 in tiles or first_misfit([0, *tiles]) >= 0:
        return tiles
    notify(_("{number} was read as the blank", number=len(tiles)))
    return [tile % len(tiles) for tile in tiles]


def as_n_puzzle(text: str, boards: list[Board]) -> list[Board]:
    """Give the snail goal to what the 42 school's generator wrote."""
    claims = [not negation for negation in _N_PUZZLE.findall(text)]
    if not claims:
        return boards
    snails = [Board(board.tiles, "snail") for board in boards]
    # Other programs have copied that first line: the claim then tells their goal.
    if (
        [each.solvable for each in snails]
        != claims
        == [each.solvable for each in boards]
    ):
        return boards
    notify(_("read as an n-puzzle of the 42 school, whose goal is the snail"))
    return snails
