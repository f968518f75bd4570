"""Judging a turned board."""

import re

import numpy as np

from damier.core.errors import InputError
from damier.core.language import Phrase, _
from damier.core.source import Source
from damier.pipes.formats.text import read_text
from damier.pipes.links import joined_sides, lit, obeys_rules
from damier.pipes.model import Board
from damier.pipes.options import ReadOptions
from damier.pipes.tiles import BOTTOM, LEFT, RIGHT, SHAPES, TOP, Tiles, turns_between
from damier.puzzle.answers import as_rows, lines_of
from damier.puzzle.exercise import Exercise
from damier.puzzle.verdict import Verdict, place_name

_TILES = {spelling: n for n in range(16) for spelling in (f"{n:x}", str(n))}
_WHERE = {
    TOP: _("at the top"),
    LEFT: _("on the left"),
    BOTTOM: _("at the bottom"),
    RIGHT: _("on the right"),
}


def judge(board: Board, text: str, _options: object = None) -> Verdict:
    """Compare tiles with a board's, under its rules. The fault is a cell."""
    tiles = _read(text, board.rows, board.cols)
    turns = turns_between(board.tiles, tiles).ravel()
    changed = np.flatnonzero(SHAPES[tiles] != SHAPES[board.tiles])
    if len(changed):
        cell, length = int(changed[0]), None
        turns[cell:] = 0
        reason = _(
            "the tile at {place} is not the puzzle's, however it is turned",
            place=place_name(cell, board.cols),
        )
        fault: tuple[Phrase | None, int | None] = reason, cell
    else:
        fault, length = _broken_rule(board.with_tiles(tiles)), int(turns.sum())
    cells = np.repeat(np.arange(turns.size), turns)
    moves = np.stack([cells, np.ones_like(cells)], axis=1)
    if fault[1] is None:
        return Verdict(board, length, fault[0], moves=moves)
    return Verdict(board, length, fault[0], fault[1] + 1, moves, (fault[1],))


def _broken_rule(board: Board) -> tuple[Phrase | None, int | None]:
    """Return what is wrong with tiles as they lie, and the first cell that shows it."""
    if obeys_rules(board):
        return None, None
    loose = (board.tiles ^ joined_sides(board)).ravel()
    if loose.any():
        cell = int(np.flatnonzero(loose)[0])
        where = next(name for side, name in _WHERE.items() if loose[cell] & side)
        place = place_name(cell, board.cols)
        return _(
            "the pipe {where} of {place} meets no other", where=where, place=place
        ), cell
    if len(dark := np.flatnonzero((board.tiles > 0) & ~lit(board))):
        place = place_name(int(dark[0]), board.cols)
        return _("{place} is cut off from the network", place=place), int(dark[0])
    return _("the network has a loop"), None


def _read(text: str, rows: int, cols: int) -> Tiles:
    """Read hex digits, numbers from 0 to 15, or any text that holds one board."""
    if not text.strip():
        raise InputError(_("the answer is empty"))
    if re.fullmatch(r"[0-9A-Fa-f\s,;/|\"'()\[\]-]*", text):
        lines = [re.findall("[0-9a-f]+", line) for line in lines_of(text.lower())]
        numbered = sum(map(len, lines)) == rows * cols
        if not (numbered and all(word in _TILES for line in lines for word in line)):
            lines = [[*"".join(line)] for line in lines]
        found = as_rows([[_TILES[at] for at in line] for line in lines], (rows, cols))
    else:
        boards = read_text(
            Source("", text.replace("/", "\n").encode(errors="replace")), ReadOptions()
        )
        found = [row for board in boards for row in board.tiles.tolist()]
    if [*map(len, found)] != [cols] * rows:
        cause = _("the answer is not a board of {rows}x{cols}", rows=rows, cols=cols)
        raise InputError(cause)
    return np.array(found, np.uint8)


def _inputs(board: Board) -> dict[str, object]:
    return {
        "tiles": board.tiles.tolist(),
        "rules": board.rules,
        "wrap": board.wrap,
        "walls": board.walls().tolist(),
    }


EXERCISE = Exercise(("tiles",), _inputs)
