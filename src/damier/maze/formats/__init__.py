"""Reading a maze from any of its formats, which the content tells apart."""

import re
from itertools import islice
from typing import Any

from damier.core.documents import Document, json_part, json_values
from damier.core.errors import InputError, located
from damier.core.language import Phrase, _
from damier.core.rows import raw_lines
from damier.core.source import Source
from damier.maze.formats.characters import drawn_rows, is_map, read_characters, read_map
from damier.maze.formats.coded import checked_codes, has_numbers, read_coded
from damier.maze.formats.codes import blame_cell, block_maze
from damier.maze.formats.document import from_document
from damier.maze.formats.pixels import is_picture, read_pixels
from damier.maze.formats.posts import has_posts, read_posts
from damier.maze.formats.walls import from_walls
from damier.maze.model import Maze

_LISTS = re.compile(r"(?m)^[ \t]*(\[\s*\[\s*\[|\[\s*\[[^][]*\]\s*,\s*\[)")


def read_mazes(source: Source, _options: object) -> list[Maze]:
    """Read a picture, JSON lists or text. Only JSON can hold more than one maze."""
    if is_picture(source):
        return [read_pixels(source)]
    if lists := json_part(source, _LISTS):
        return [_read_json(lists, *found) for found in json_values(lists)]
    return [_read_text(source)]


def _read_text(source: Source) -> Maze:
    lines = raw_lines(source.text)
    if is_map(lines):
        return read_map(lines)
    if has_numbers(lines):
        return read_coded(lines)
    if not (rows := drawn_rows(lines)):
        raise InputError(_("there is no maze in this file"))
    return read_posts(rows) if has_posts(rows) else read_characters(rows)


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
