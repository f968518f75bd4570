"""Reading a maze from any of its formats, which the content tells apart."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from damier.core.documents import Document, json_part, json_values
from damier.core.errors import InputError, OptionError, located
from damier.core.language import Phrase, _
from damier.core.literals import grids_in
from damier.core.notices import notify
from damier.core.rows import Line, raw_lines
from damier.core.source import Source
from damier.maze.formats.a_maze_ing import read_a_maze_ing
from damier.maze.formats.coded import checked_codes
from damier.maze.formats.codes import blame_cell, block_maze
from damier.maze.formats.document import from_document
from damier.maze.formats.legend import read_blocks
from damier.maze.formats.micromouse import read_maz, read_num
from damier.maze.formats.moving_ai import read_map
from damier.maze.formats.pacman import read_layout
from damier.maze.formats.pictures import is_picture, read_picture
from damier.maze.formats.posts import has_posts, read_posts
from damier.maze.formats.pyamaze import read_pyamaze
from damier.maze.formats.symbols import cut, without_margins
from damier.maze.formats.walls import from_walls
from damier.maze.model import Maze
from damier.maze.options import ReadOptions

_WALL_LISTS = re.compile(r"(?m)^[ \t]*\[\s*\[\s*\[")
_SIGNED_FORMATS = read_map, read_a_maze_ing, read_pyamaze, read_num
_MAX_NOTES = 20_000  # The characters at each end of a file that may give a legend.


def read_mazes(source: Source, options: ReadOptions) -> list[Maze]:
    """Read a picture, another program's format, or grids of symbols."""
    if not (mazes := _read_without_legend(source)):
        given, text = dict(options.legend or ()), source.text
        grids = (any(map(text.__contains__, "[({=")) and grids_in(text)) or [
            raw_lines(text)
        ]
        return [_read_symbols(source, lines, given) for lines in grids]
    if options.legend:
        raise OptionError("legend", _("this applies only to a grid of symbols"))
    return mazes


def _read_without_legend(source: Source) -> list[Maze]:
    if is_picture(source):
        return read_picture(source)
    if maze := read_maz(source.data):
        return [maze]
    if lists := json_part(source, _WALL_LISTS):
        return [_read_json(lists, *found) for found in json_values(lists)]
    lines = raw_lines(source.text)
    return [*islice(filter(None, (read(lines) for read in _SIGNED_FORMATS)), 1)]


def _read_symbols(
    source: Source, lines: Sequence[Line], given: Mapping[str, int]
) -> Maze:
    symbols = cut(lines)
    notes = _notes(source.text, symbols.lines)
    if not symbols.are_numbers:
        if has_posts(symbols.lines):
            return read_posts(symbols, notes, given)
        symbols = without_margins(symbols)
    maze = None if given else read_layout(symbols, source.name)
    return _with_places(maze or read_blocks(symbols, notes, given), symbols.header)


def _notes(text: str, rows: Sequence[Line]) -> str:
    """Return the lines above and below a grid."""
    above = text[:_MAX_NOTES].split("\n")[: rows[0].number - 1]
    count = text.count("\n") + 1 - rows[-1].number
    below = text[-_MAX_NOTES:].split("\n")[-count:] if count else []
    return re.sub(r"[ \t]+", " ", "\n".join(above + below))


def _with_places(maze: Maze, numbers: Sequence[int]) -> Maze:
    """Take the ends from the numbers after a size, if they fit in just one way."""
    if not numbers:
        return maze
    readings = set()
    for step in (1, -1) if len(numbers) == 4 else ():
        places = [tuple(pair[::step]) for pair in (numbers[:2], numbers[2:])]
        if all(
            r < maze.rows and c < maze.cols and not maze.solid[r, c] for r, c in places
        ):
            readings.add(tuple(maze.cell((row, col)) for row, col in places))
    if len(readings) != 1:
        notify(
            _(
                "the numbers after the size were not read:"
                " they may be ends, as row and column or as x and y"
            )
        )
        return maze
    start, goal = readings.pop()
    notify(_("the numbers after the size were read as the start and the exit"))
    return replace(maze, start_cell=start, exit_cells=(goal,), trusted=True)


def _read_json(source: Source, value: Any, line: int) -> Maze:
    def blame(cause: Phrase, row: int, col: int) -> InputError:
        """Find a cell's line by counting the brackets that open before it."""
        before = 1 + row * (len(value[0]) + 1) + 1 + col if walls else 1 + row
        text = source.text.split("\n", line - 1)[-1]
        bracket = next(islice(re.finditer(r"\[", text), before, None))
        error = blame_cell(cause, row, col)
        error.line = line + text.count("\n", 0, bracket.start())
        return error

    with located(source.name, line):
        match value:
            case dict():
                return from_document(Document(value, source.name, line))
            case [[[*_walls], *_cells], *_rows]:
                walls = True
                return from_walls(value, blame)
        walls = False
        return block_maze(checked_codes(value, blame), blame)
