"""Reading a maze from any of its formats, which the content tells apart."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from damier.core.documents import Document, json_values
from damier.core.errors import DamierError, InputError
from damier.core.language import Phrase, _
from damier.core.source import PathLike, Source, read_source
from damier.maze.formats.characters import is_map, read_characters, read_map
from damier.maze.formats.coded import checked_codes, has_numbers, read_coded
from damier.maze.formats.codes import blame_cell, block_maze
from damier.maze.formats.document import from_document
from damier.maze.formats.lines import split_lines, without_titles
from damier.maze.formats.pixels import is_picture, read_pixels
from damier.maze.formats.posts import has_posts, read_posts
from damier.maze.formats.walls import from_walls
from damier.maze.model import Maze

_JSON = re.compile(r"(?m)^[ \t]*(\{|\[\s*\[\s*\[|\[\s*\[[^][]*\]\s*,\s*\[)")
_LONGEST_HEAD = 100_000

log = logging.getLogger(__name__)


def load(file: PathLike | Source) -> Maze:
    """Read the one maze in a file."""
    source = read_source(file)
    first, *others = load_all(source)
    if others:
        cause = _("this file holds several mazes: read it with load_all")
        raise InputError(cause, source.name)
    return first


def load_all(file: PathLike | Source) -> list[Maze]:
    """Read every maze in a file. Only JSON can hold more than one."""
    source = read_source(file)
    with _located(source.name):
        if is_picture(source):
            mazes = [read_pixels(source)]
        elif json := _json_part(source):
            mazes = [_read_json(json, *found) for found in json_values(json)]
        else:
            mazes = [_read_text(source)]
    log.info("read %s: %d by %d", source.name, mazes[0].rows, mazes[0].cols)
    return mazes


def _json_part(source: Source) -> Source | None:
    """Return a file that is JSON, with any title or comment above it blanked."""
    found = _JSON.search(source.text, 0, _LONGEST_HEAD)
    if not found or not found.start():
        return source if found else None
    head = split_lines(source)[: source.text.count("\n", 0, found.start())]
    if without_titles(head):
        return None
    text = "\n" * len(head) + source.text[found.start() :]
    return Source(source.name, text.encode())


def _read_text(source: Source) -> Maze:
    lines = split_lines(source)
    if is_map(lines):
        return read_map(lines)
    if has_numbers(lines):
        return read_coded(lines)
    if has_posts(lines):
        return read_posts(lines)
    if not without_titles(lines):
        raise InputError(_("there is no maze in this file"))
    return read_characters(lines)


def _read_json(source: Source, value: Any, line: int) -> Maze:
    def blame(cause: Phrase, row: int, col: int) -> InputError:
        """Find a cell's line by counting the brackets that open before it."""
        before = 1 + row * (len(value[0]) + 1) + 1 + col if walls else 1 + row
        text = source.text.split("\n", line - 1)[-1]
        bracket = next(islice(re.finditer(r"\[", text), before, None))
        error = blame_cell(cause, row, col)
        error.line = line + text.count("\n", 0, bracket.start())
        return error

    with _located(source.name, line):
        if isinstance(value, dict):
            return from_document(Document(value, source.name, line))
        match value:
            case [[[*_walls], *_cells], *_rows]:
                walls = True
                return from_walls(value, blame)
        walls = False
        return block_maze(checked_codes(value, blame), blame)


@contextmanager
def _located(file: str, line: int | None = None) -> Iterator[None]:
    """Give errors the place that they lack."""
    try:
        yield
    except DamierError as error:
        error.file, error.line = error.file or file, error.line or line
        raise
