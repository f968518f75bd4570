"""Boards as people type, print and paste them.

Text is cut into lines of rows of tiles, and the lines into blocks. A block that
forms one permutation is one board; otherwise each of its lines is one.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from damier.core.errors import DamierError, InputError
from damier.core.language import Phrase, _
from damier.core.source import Source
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

_BLANKS = ("_", "__", ".", "·", "None")
_GOAL = re.compile(r"""[#\s"]*goal\s*[:=]\s*+(.*[^\s,;"]|)""", re.IGNORECASE)
_SIZE = re.compile(r"([0-9]{1,9})(?:\s*[xX×]\s*([0-9]{1,9}))?")
_TATHAM = re.compile(r"([0-9]{1,9})[xX]([0-9]{1,9})(?:m[0-9]+)?:(\s*[0-9].*)")
_NUMBER = re.compile(r"[0-9]{1,9}(?:\.0*)?|[0-9](?:\.[0-9]{0,20})?[eE]\+?0?[0-4]")
_PACKED_3X3 = re.compile(r"[0-8_]{9}|[0-8_]{3}(?:/[0-8_]{3}){2}")
_WORD = re.compile(r"""[^\s,;|│"'\[(\u200b\ufeff]+""")
_RULE = re.compile(r"```\w*|(?=.*[-=\u2500])[-+=|:\s\u2500-\u257f]+")
_PYTHON = re.compile(r"^\w+\s*=(?=\s*[\[(an])|(?:\b\w+\.)?array\(|dtype=[\w.]+")


class _Line(NamedTuple):
    number: int
    rows: list[list[int]]

    @property
    def tiles(self) -> list[int]:
        return [*chain.from_iterable(self.rows)]


@dataclass
class _Block:
    goal: str
    size: Shape | None = None
    lines: list[_Line] = field(default_factory=list)


def read_text(source: Source, given: ReadOptions) -> list[Board]:
    """Return every board in a text."""
    try:
        boards = [
            _board(lines, given.goal or block.goal, block.size or given.size)
            for block in _rejoined(_blocks(source.text))
            for lines in _split(block)
        ]
    except DamierError as error:
        error.file = source.name
        raise
    if not boards:
        raise InputError(_("it holds no board"), source.name)
    return boards


def _blocks(text: str) -> Iterator[_Block]:
    """Yield the runs of lines that hold tiles, with the goal and size said before."""
    block = _Block(DEFAULT_GOAL)
    for number, whole in _whole_lines(text):
        line = _PYTHON.sub("", whole.partition("#")[0].strip()).strip(' \t,;"')
        if _PACKED_3X3.fullmatch(line):
            line = " ".join(line)
        goal, size = block.goal, None
        if header := _GOAL.match(whole):
            goal = _goal(header[1], number)
        elif (not line and "#" in whole) or _RULE.fullmatch(line):
            continue
        elif game := _TATHAM.fullmatch(line):
            lone = [_Line(number, _rows(game[3], number))]
            yield from [block] * bool(block.lines)
            yield _Block(goal, (int(game[2]), int(game[1])), lone)
            block = _Block(goal)
        elif (block.size or not block.lines) and _size(line):
            size = _size(line)
        elif not _is_title(line) and (rows := _rows(line, number)):
            block.lines.append(_Line(number, rows))
            if not re.search(r"[\])]\s*[\])]$", line):
                continue
        if block.lines:
            yield block
        block = _Block(goal, size or (None if block.lines else block.size))
    if block.lines:
        yield block
    elif block.size:
        raise InputError(_("a size is given, but no tiles follow it"))


def _whole_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield numbered lines: a row in brackets is never cut, and `]]` ends one."""
    text = re.sub(
        r"\[[^\[\]#]*\]",
        lambda row: "#\n" * row[0].count("\n") + row[0].replace("\n", " "),
        text.replace("{", "[").replace("}", "]"),
    )
    for number, line in enumerate(text.split("\n"), 1):
        for part in [line] if "#" in line else re.split(r"(?<=\]\])", line):
            yield number, part


def _size(line: str) -> Shape | None:
    if sides := _SIZE.fullmatch(line):
        return int(sides[1]), int(sides[2] or sides[1])
    return None


def _goal(name: str, number: int) -> str:
    goal = re.sub(r"[\s_]+", "-", name.lower())
    if goal not in GOALS:
        raise unknown_goal(name, number)
    return goal


def _is_title(line: str) -> bool:
    """Tell words, such as `Puzzle 3` or column names, from a mistyped row."""
    words = [word for word in _WORD.findall(line) if word not in _BLANKS]
    lettered = sum(any(map(str.isalpha, word)) for word in words)
    return bool(words) and words[0][0].isalpha() and len(words) <= 2 * lettered


def _rows(line: str, number: int) -> list[list[int]]:
    parts = re.split(r"[/\])]", line)
    for mark in ";|":  # Each ends a row only where something else parts the tiles.
        pieces = line.split(mark)
        if len(parts) == 1 and all(len(_WORD.findall(piece)) > 1 for piece in pieces):
            parts = pieces
    rows = ([_tile(word, number) for word in _WORD.findall(part)] for part in parts)
    return [row for row in rows if row]


def _tile(word: str, number: int) -> int:
    if _NUMBER.fullmatch(word) and float(word).is_integer():
        return int(float(word))
    if word in _BLANKS:
        return 0
    cause = _(
        '"{word}" is not a tile: use numbers, and 0, _ or . for the blank',
        word=word[:20],
    )
    raise InputError(cause, line=number)


def _rejoined(blocks: Iterator[_Block]) -> Iterator[_Block]:
    """Yield blocks, having joined those that blank rows cut out of one board."""
    last, seen = None, set[int]()
    for block in blocks:
        tiles = _tiles(block.lines)
        follows = last and not block.size and block.goal == last.goal
        if (
            last
            and follows
            and len(last.lines) == 1
            and _is_size_of(last.lines[0].tiles, len(tiles))
        ):
            last.lines += block.lines
            seen = set(tiles)
        # Two boards would share tiles, so blocks that share none are one board.
        elif last and follows and seen.isdisjoint(tiles):
            last.lines += block.lines
            seen.update(tiles)
        else:
            yield from [last] if last else []
            last, seen = block, set(tiles)
    yield from [last] if last else []


def _is_size_of(numbers: list[int], cells: int) -> bool:
    """Say whether a line such as `3 4` gives the size of the tiles that follow."""
    return len(numbers) == 2 and 0 < math.prod(numbers) == cells


def _tiles(lines: list[_Line]) -> list[int]:
    return [tile for line in lines for row in line.rows for tile in row]


def _split(block: _Block) -> list[list[_Line]]:
    """Return the lines of each board in a block."""
    lines, tiles = block.lines, _tiles(block.lines)
    if first_misfit(tiles) < 0:
        return [lines]
    if _is_size_of(head := lines[0].tiles, len(tiles) - 2):
        block.size = head[0], head[1]
        return [lines[1:]]
    if len(lines) == 1:  # Perhaps a list of flat boards.
        lines = [_Line(lines[0].number, [row]) for row in lines[0].rows]
    each = [line.tiles for line in lines]
    longest = max(map(len, each))
    if longest >= 4 and (max(tiles) <= longest or all(0 in one for one in each)):
        return [[line] for line in lines]
    return [lines]


def _board(lines: list[_Line], goal: str, size: Shape | None) -> Board:
    rows = [(line.number, row) for line in lines for row in line.rows]
    tiles, width = _tiles(lines), len(rows[0][1])
    for number, row in rows:
        if len(row) != width:
            cause = _(
                "this row has {found} tiles, but the first has {width}",
                found=len(row),
                width=width,
            )
            raise InputError(_with_missing(cause, tiles), line=number)
    try:
        cols = _shape(len(rows), width, size, tiles)[1]
        check_size(len(tiles) // cols, cols)
        return Board([tiles[at : at + cols] for at in range(0, len(tiles), cols)], goal)
    except DamierError as error:
        error.line = rows[max(0, first_misfit(tiles)) // width][0]
        raise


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
