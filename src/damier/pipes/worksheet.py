"""Pipes on paper: shapes to draw turned, or tiles to cut out, and an example."""

from dataclasses import replace
from functools import cache

from damier.core.language import _
from damier.picture.drawing import Drawing, Group
from damier.pipes.draw import draw_for
from damier.pipes.model import Board, instructions
from damier.pipes.options import DrawOptions
from damier.pipes.result import Result
from damier.pipes.solve import solve
from damier.pipes.stats import stats
from damier.puzzle.worksheet import Example, Question, Worksheet, under_instruction

_MAX_CELLS_GRADED = 2500
_BARE_MARGIN = 0.42  # Of the margin, which only a board that wraps draws in.


def pages(
    board: Board, result: Result | None, options: DrawOptions, suffix: str
) -> list[Drawing]:
    """Return the picture for a file. A PDF, even solved, has instruction and level."""
    if suffix != ".pdf":
        return [draw_for(board, result, options, suffix)]
    question, example = _sheet(board, result, options), _example(board, options)
    level = stats(board).level if board.tiles.size <= _MAX_CELLS_GRADED else None
    return [under_instruction(question, options.lang, level, example)]


def _sheet(board: Board, result: Result | None, options: DrawOptions) -> Question:
    drawing = _cropped(board, draw_for(board, result, options, ".pdf"))
    return Question(drawing, instructions(board, cut_out=options.layout == "tiles"))


def _question(board: Board, _result: Result | None, options: DrawOptions) -> Question:
    return _sheet(board, None, options)


def _answer(board: Board, result: Result, options: DrawOptions) -> Drawing:
    return _sheet(board, result, options).drawing


def _example(_board: Board, options: DrawOptions) -> Example:
    return _example_in(options)


@cache
def _example_in(options: DrawOptions) -> Example:
    small = Board([[3, 14, 6], [8, 2, 4]], "net")
    explanation = [
        _("Each square has one piece of pipe, which may face the wrong way."),
        _("Cut out the tiles, and turn each one in its place.")
        if options.layout == "tiles"
        else _("Turn the small piece in your head, then draw it across its square."),
        _("Every pipe must meet another. Start with the corners and the edges."),
    ]
    drawing = _question(small, None, options).drawing
    return Example(drawing, _answer(small, solve(small), options), explanation)


def _cropped(board: Board, drawing: Drawing) -> Drawing:
    if board.wrap:
        return drawing
    width, height = drawing.width - 2 * _BARE_MARGIN, drawing.height - 2 * _BARE_MARGIN
    shapes = [Group(drawing.shapes, -_BARE_MARGIN, -_BARE_MARGIN)]
    return replace(drawing, width=width, height=height, shapes=shapes)


WORKSHEET = Worksheet(_question, _answer, _example, example_on_each_page=True)
