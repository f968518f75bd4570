"""Sliding puzzles on paper: the goal and boxes for the moves, or tiles to cut out."""

import math
from dataclasses import replace

from damier.core.language import _
from damier.picture.drawing import Drawing, Group, Path, Text
from damier.picture.outline import rectangle, trace
from damier.picture.palette import BLACK, WHITE, blend
from damier.puzzle.worksheet import Example, Question, Worksheet
from damier.slide.draw import cut_lines, draw_board, draw_tiles, instructions
from damier.slide.model import Board
from damier.slide.options import DrawOptions
from damier.slide.result import Result
from damier.slide.solve import solve
from damier.slide.tiles import LINE

_MAX_MOVES_WRITTEN = 60
_MAX_SIDE_OF_A_MODEL = 5
"""A larger board leaves no room for its goal, which the instruction tells."""
_BOXES_ACROSS = 10
_MODEL_SCALE, _MODEL_SCALE_BELOW = 0.6, 0.36
_GAP = 0.6
_ARROW = Path(trace("M-.2 0L.2 0M0 -.16L.2 0L0 .16"), None, BLACK, 1.4 * LINE)
_GREY = blend(WHITE, BLACK, 0.45)


def _question(
    board: Board, result: Result, options: DrawOptions, tallness: float = 0
) -> Question:
    """Draw a board to solve, for a place that may be `tallness` times its width."""
    if board.secret:
        return _to_cut_out(board, options)
    if options.picture or len(result.moves) > _MAX_MOVES_WRITTEN:
        tiles, instruction = _to_cut_out(board, options)
        below = tallness * tiles.width > 0.9 * tiles.height
        return Question(_with_goal(tiles, board, options, below), instruction)
    how = _("Write down each tile that you move.")
    instruction = _("{first} {second}", first=instructions(board), second=how)
    return Question(
        _to_write_on(board, len(result.moves), options, tallness), instruction
    )


def _full_page(
    board: Board, result: Result, options: DrawOptions, tallness: float
) -> Drawing:
    return _question(board, result, options, tallness).drawing


def _to_write_on(
    board: Board, moves: int, options: DrawOptions, tallness: float
) -> Drawing:
    """Draw the start beside the goal, over half as many boxes again as moves.

    A tall place is filled with more, for second tries.
    """
    top = _with_goal(draw_tiles(board, options), board, options)
    side, rows = top.width / _BOXES_ACROSS, math.ceil(1.5 * moves / _BOXES_ACROSS)
    rows = min(rows, math.ceil(_MAX_MOVES_WRITTEN / _BOXES_ACROSS))
    rows = max(rows, int((tallness * top.width - top.height) / side - 0.3))
    corners = [
        (side * col, top.height + side * (row + 0.3))
        for row in range(rows)
        for col in range(_BOXES_ACROSS)
    ]
    box = rectangle(0.07 * side, 0, 0.86 * side, 0.86 * side, 0.12 * side)
    boxes = Group([Path(box.repeated(corners), None, _GREY, LINE / 4)], ornament=True)
    height = top.height + side * (rows + 0.3)
    return replace(top, height=height, shapes=[*top.shapes, boxes])


def _to_cut_out(board: Board, options: DrawOptions) -> Question:
    if board.secret:  # Its drawing has the moves, and boxes for the message.
        return Question(draw_board(board, None, options, False), instructions(board))
    tray = draw_tiles(board, options)
    lines = Path(cut_lines(board), None, _GREY, LINE / 4, "butt", (0.08, 0.06))
    tiles = [shape for shape in tray.shapes if isinstance(shape, Group)]
    cut = replace(tray, shapes=[*tiles, Group([lines], ornament=True)])
    how = _("Cut out the tiles, and lay them as they are here.")
    return Question(cut, _("{first} {second}", first=how, second=instructions(board)))


def _with_goal(
    start: Drawing, board: Board, options: DrawOptions, below: bool = False
) -> Drawing:
    """Add an arrow to a small model of the goal, on the right or else below."""
    if options.secret_picture or max(board.rows, board.cols) > _MAX_SIDE_OF_A_MODEL:
        return start
    goal, size = draw_tiles(board.target, options), 0.5 * _MODEL_SCALE
    scale = _MODEL_SCALE_BELOW if below else _MODEL_SCALE
    width, height = scale * goal.width, scale * goal.height
    name = _("Goal").render(options.lang)
    if below:
        x, y = (start.width - width) / 2, start.height + _GAP
        arrow = Group([_ARROW], start.width / 2, y - _GAP / 2, angle=90)
        label = Text(name, x - 0.2, y + height / 2, size, BLACK, "end")
        whole = replace(start, height=y + height)
    else:
        x, y = start.width + _GAP, (start.height - height) / 2
        arrow = Group([_ARROW], x - _GAP / 2, start.height / 2)
        label = Text(name, x + width / 2, y - 0.2, size, BLACK)
        whole = replace(start, width=x + width)
    # Its lines may be thickened in print. The label, as small as its numbers, may not.
    model = Group([Group(goal.shapes, x, y, scale), arrow], ornament=True)
    return replace(whole, shapes=[*start.shapes, model, label])


def _answer(board: Board, result: Result, options: DrawOptions) -> Drawing:
    return draw_board(board, result, options, as_key=True)


def _example(board: Board, options: DrawOptions) -> Example:
    options = replace(options, picture=None, numbers=False, secret_picture=False)
    goal = Board([[1, 2, 3], [4, 5, 6], [7, 8, 0]], board.goal).target
    small = goal.apply("UL" if board.goal == "blank-first" else "DR")
    first, second = small.moved_tiles(solve(small).moves)
    explanation = [
        _("A tile beside the gap can slide into it. No tile may be lifted."),
        instructions(small),
        _("Here, slide {first}, then {second}.", first=first, second=second),
        _("It helps to write the numbers on slips of paper."),
    ]
    return Example(draw_tiles(small, options), draw_tiles(goal, options), explanation)


WORKSHEET = Worksheet(
    _question, _answer, _example, compact_question=_to_cut_out, full_page=_full_page
)
