"""Boards as people type, print and paste them.

Text is cut into rows of tiles, and the rows into blocks. A block that
forms one permutation is one board; otherwise each of its lines is one.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from damier.core.errors import InputError, located
from damier.core.headers import without_index
from damier.core.language import Phrase, _
from damier.core.notices import collecting_notices, notify
from damier.core.rows import Line, check_widths, clean_lines, plain, unwrapped
from damier.core.source import Source
from damier.core.tatham import is_id, read_id, unsaved
from damier.slide.formats.conventions import (
    as_n_puzzle,
    spelled_out,
    tile_columns,
    with_blank,
)
from damier.slide.model import (
    DEFAULT_GOAL,
    GOALS,
    Board,
    check_size,
    first_misfit,
    tile_fault,
    unknown_goal,
)
from damier.slide.options import SIZE, ReadOptions

Shape = tuple[int, int]

_BLANKS = ("_", "__", ".", "·")
_GOAL = re.compile(r"""[#\s"]*goal\s*[:=]\s*+(.*[^\s,;"]|)""", re.IGNORECASE)
_SIZE = re.compile(r"([0-9]{1,9})(?:\s*[xX×]\s*([0-9]{1,9}))?")
_PACKED_3X3 = re.compile(r"[0-8_x]{9}|[0-8_x]{3}(?:[/ ][0-8_x]{3}){2}")


class _Row(NamedTuple):
    line: Line
    tiles: list[int]


@dataclass
class _Block:
    goal: str
    size: Shape | None = None
    rows: list[_Row] = field(default_factory=list)


def read_text(source: Source, given: ReadOptions) -> list[Board]:
    """Return every board in a text."""
    text = unsaved(source.text)
    boards = [
        _board(rows, given.goal or block.goal, block.size or given.size)
        for block in _rejoined(each for each in _blocks(text) if each.rows)
        for rows in _split(block, given.size)
    ]
    has_goal = given.goal or re.search(r"(?i)goal\s*[:=]", text)
    return boards if has_goal else as_n_puzzle(text, boards)


def _blocks(text: str) -> Iterator[_Block]:
    """Yield the runs of lines that hold tiles, with the goal and size said before."""
    block = _Block(DEFAULT_GOAL)
    for line in spelled_out([*_lines(text)]):
        goal, size, bare = block.goal, None, line.text.strip(' \t,;"')
        sides = None if _PACKED_3X3.fullmatch(bare) else _SIZE.fullmatch(bare)
        if header := _GOAL.match(line.text + line.comment):
            goal = re.sub(r"[\s_]+", "-", header[1].lower())
            if goal not in GOALS:
                raise unknown_goal(header[1], line.number)
        elif (line.comment and not bare) or line.is_rule:
            continue
        elif is_id(line.text + line.comment):
            yield block
            game = read_id(line, "Fifteen")
            lone = _rows(Line(line.number, game.description))
            block = _Block(goal, (game.rows, game.cols), lone)
        elif sides and (block.size or not block.rows):
            size = int(sides[1]), int(sides[2] or sides[1])
        elif line.bare and not line.is_title("_·/eE+"):
            block.rows += _rows(line)
            if not re.search(r"[\])]\s*[\])]$", bare):
                continue
        yield block
        block = _Block(goal, size or (None if block.rows else block.size))
    if block.size and not block.rows:
        raise InputError(_("a size is given, but no tiles follow it"))
    yield block


def _lines(text: str) -> Iterator[Line]:
    """Yield lines: a row in brackets is never cut, and `]]` ends one."""
    text = text.replace("{", "[").replace("}", "]").replace("None", "_")
    for line in clean_lines(unwrapped(text)):
        for part in re.split(r"(?<=\]\])", line.text):
            yield Line(line.number, part, line.comment)


def _rows(line: Line) -> list[_Row]:
    text = line.text.strip(' \t,;"').replace("│", " ")
    if _PACKED_3X3.fullmatch(text):
        text = " ".join(text.replace("x", "_").replace(" ", "/"))
    parts = re.split(r"(?<![A-Z])/|[\])]", text)
    for mark in ";|":  # Each ends a row only where something else parts the tiles.
        if len(parts) == 1 and mark in text:
            pieces = text.split(mark)
            parts = pieces if all(Line(0, p).symbols[1:] for p in pieces) else parts
    rows = (Line(line.number, part).symbols for part in parts)
    return [
        _Row(line, [_tile(word, line.number) for word in row]) for row in rows if row
    ]


def _tile(word: str, number: int) -> int:
    if len(digits := plain(word)) < 10 and digits.isdecimal():
        return int(digits)
    if word in _BLANKS:
        return 0
    cause = _(
        '"{word}" is not a tile: use numbers, and 0, _ or . for the blank',
        word=word[:20],
    )
    raise InputError(cause, line=number)


def _rejoined(blocks: Iterator[_Block]) -> list[_Block]:
    """Return blocks, having joined those that blank rows cut out of one board."""
    joined, seen = list[_Block](), set[int]()
    for block in blocks:
        tiles = _tiles(block.rows)
        if not joined or block.size or block.goal != joined[-1].goal:
            joined.append(block)
        elif len(above := joined[-1].rows) == 1 and _is_size_of(above[0], len(tiles)):
            above += block.rows
        elif seen.isdisjoint(tiles):  # Two boards would share tiles.
            above += block.rows
            seen.update(tiles)
            continue
        else:
            joined.append(block)
        seen = set(tiles)
    return joined


def _is_size_of(row: _Row, cells: int) -> bool:
    """Say whether a line such as `3 4` gives the size of the tiles that follow."""
    return len(row.tiles) == 2 and 0 < math.prod(row.tiles) == cells


def _tiles(rows: list[_Row]) -> list[int]:
    return [tile for row in rows for tile in row.tiles]


def _split(block: _Block, size: Shape | None) -> list[list[_Row]]:
    """Return the rows of each board in a block."""
    rows, tiles = block.rows, _tiles(block.rows)
    if first_misfit(tiles) < 0:
        return [rows]
    if _is_size_of(rows[0], len(tiles) - 2) and rows[0].line is not rows[1].line:
        block.size = tiles[0], tiles[1]
        return [rows[1:]]
    lines = [[*same] for _line, same in groupby(rows, lambda row: id(row.line))]
    if len(lines) == 1:  # Perhaps a list of flat boards.
        lines = [[row] for row in rows]
    each = [*map(_tiles, lines)]
    if any(first_misfit(one) >= 0 for one in each):
        if columns := tile_columns(each, size and math.prod(size)):
            pairs = zip(lines, each, strict=True)
            return [[_Row(line[0].line, one[columns])] for line, one in pairs]
        if table := _without_index(rows):
            return [table]
    longest = max(map(len, each))
    if longest >= 4 and (max(tiles) <= longest or all(0 in one for one in each)):
        return lines
    return [rows]


def _without_index(rows: list[_Row]) -> list[_Row]:
    """Return a table less its headings and row numbers, if a board is then left."""
    lines, cells = [row.line for row in rows], [[*map(str, row.tiles)] for row in rows]
    with collecting_notices() as notices:
        kept = zip(*without_index(lines, cells, least=2), strict=True)
    table = [_Row(line, [*map(int, row)]) for line, row in kept]
    if len(table) < 2 or len(table[0].tiles) < 2 or first_misfit(_tiles(table)) >= 0:
        return []
    for notice in notices:
        notify(notice)
    return table


def _with_empty_cell(row: _Row, width: int) -> _Row:
    """Put the blank in a spreadsheet's row that is short of one tile."""
    cells = re.split("[,;\t]", row.line.text)[:width]
    empty = [at for at, cell in enumerate(cells) if not cell.strip(' "')]
    if len(row.tiles) + 1 == len(cells) == width and len(empty) == 1:
        return _Row(row.line, [*row.tiles[: empty[0]], 0, *row.tiles[empty[0] :]])
    return row


def _board(rows: list[_Row], goal: str, size: Shape | None) -> Board:
    if 0 not in _tiles(rows):
        widest = max(len(row.tiles) for row in rows)
        rows = [_with_empty_cell(row, widest) for row in rows]
    tiles, width = _tiles(rows), len(rows[0].tiles)
    try:
        check_widths(*zip(*rows, strict=True))
    except InputError as error:
        raise InputError(_with_missing(error.cause, tiles), line=error.line) from error
    tiles = with_blank(tiles)
    with located(None, rows[max(0, first_misfit(tiles)) // width].line.number):
        cols = _shape(len(rows), width, size, tiles)[1]
        check_size(len(tiles) // cols, cols)
        return Board([tiles[at : at + cols] for at in range(0, len(tiles), cols)], goal)


def _shape(rows: int, cols: int, size: Shape | None, tiles: list[int]) -> Shape:
    """Return the shape of a board that was written as `rows` of `cols` tiles."""
    if size is None and rows > 1:
        return rows, cols
    if size is None:
        if (side := math.isqrt(cols)) ** 2 == cols:
            return side, side
        cause = _("{count} tiles in a line make no square: give --size", count=cols)
        raise InputError(tile_fault(tiles) or cause)
    if size == (rows, cols) or (rows == 1 and math.prod(size) == cols):
        return size
    cause = _(
        "the size is {size}, but the tiles are {found}",
        size=SIZE.spell(size),
        found=SIZE.spell((rows, cols)),
    )
    raise InputError(_with_missing(cause, tiles))


def _with_missing(cause: Phrase, tiles: list[int]) -> Phrase:
    fault = tile_fault(tiles)
    if first_misfit([0, *tiles]) < 0:  # As from a spreadsheet with an empty cell.
        fault = _("write 0, _ or . for the blank")
    return _("{cause}; {fault}", cause=cause, fault=fault) if fault else cause
