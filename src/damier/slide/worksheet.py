"""Sliding puzzles on paper: the goal and boxes for the moves, or tiles to cut out."""

import math
from dataclasses import replace

from damier.core.language import _
from damier.picture.drawing import Drawing, Group, Path, Shape, Text
from damier.picture.outline import polyline, rectangle, segments
from damier.picture.palette import BLACK, WHITE, blend
from damier.puzzle.worksheet import Example, Question, Worksheet
from damier.slide.draw import draw_board, draw_tiles, instructions
from damier.slide.model import Board
from damier.slide.options import DrawOptions
from damier.slide.result import Result
from damier.slide.solve import solve
from damier.slide.tiles import LINE, MARGIN

_MAX_MOVES_WRITTEN = 60
_MAX_SIDE_OF_A_MODEL = 5
"""A larger board leaves no room for its goal, which the instruction tells."""
_BOXES_ACROSS = 10
_MODEL_SCALE = 0.6
_GREY = blend(WHITE, BLACK, 0.45)


def _question(board: Board, result: Result, options: DrawOptions) -> Question:
    if board.secret:
        return _to_cut_out(board, options)
    if options.picture or len(result.moves) > _MAX_MOVES_WRITTEN:
        tiles, instruction = _to_cut_out(board, options)
        return Question(_with_goal(tiles, board, options), instruction)
    how = _("Write down each tile that you move.")
    instruction = _("{first} {second}", first=instructions(board), second=how)
    return Question(_to_write_on(board, len(result.moves), options), instruction)


def _to_write_on(board: Board, moves: int, options: DrawOptions) -> Drawing:
    """Draw the start beside the goal, over half as many boxes again as moves."""
    top = _with_goal(draw_tiles(board, options), board, options)
    side, rows = top.width / _BOXES_ACROSS, math.ceil(1.5 * moves / _BOXES_ACROSS)
    rows = min(rows, math.ceil(_MAX_MOVES_WRITTEN / _BOXES_ACROSS))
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
    cuts = [(0.0, MARGIN + n, tray.width, MARGIN + n) for n in range(board.rows + 1)]
    cuts += [(MARGIN + n, 0, MARGIN + n, tray.height) for n in range(board.cols + 1)]
    lines = Path(segments(cuts), None, _GREY, LINE / 4, "butt", (0.08, 0.06))
    tiles = [shape for shape in tray.shapes if isinstance(shape, Group)]
    cut = replace(tray, shapes=[*tiles, Group([lines], ornament=True)])
    how = _("Cut out the tiles, and lay them as they are here.")
    return Question(cut, _("{first} {second}", first=how, second=instructions(board)))


def _with_goal(start: Drawing, board: Board, options: DrawOptions) -> Drawing:
    if options.secret_picture or max(board.rows, board.cols) > _MAX_SIDE_OF_A_MODEL:
        return start
    goal, gap, size = draw_tiles(board.target, options), 0.6, 0.5 * _MODEL_SCALE
    width, height = _MODEL_SCALE * goal.width, _MODEL_SCALE * goal.height
    x, y = start.width + gap, (start.height - height) / 2
    arrow = polyline([(-0.2, 0), (0.2, 0)]) + polyline(
        [(0, -0.16), (0.2, 0), (0, 0.16)]
    )
    model: list[Shape] = [
        Group(goal.shapes, x, y, _MODEL_SCALE),
        Path(arrow.moved(x - gap / 2, start.height / 2), None, BLACK, 1.4 * LINE),
    ]
    label = Text(_("Goal").render(options.lang), x + width / 2, y - 0.2, size, BLACK)
    # Its lines may be thickened in print. The label, as small as its numbers, may not.
    shapes = [*start.shapes, Group(model, ornament=True), label]
    return replace(start, width=x + width, shapes=shapes)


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


WORKSHEET = Worksheet(_question, _answer, _example, compact_question=_to_cut_out)
