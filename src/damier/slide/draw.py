"""A board as a drawing: alone, over its answer, or as tiles to cut out."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from damier.core.arguments import check_type, foreign_result
from damier.core.errors import OptionError
from damier.core.language import Phrase, _
from damier.picture.blanks import above, blanks
from damier.picture.drawing import Drawing, Group, Path, Shape, Text
from damier.picture.fonts import fitting_size
from damier.picture.outline import Outline, circle, segments, trace
from damier.picture.palette import BLACK, INK, SLATE, Colour
from damier.puzzle.replay import fault_mark
from damier.puzzle.verdict import Verdict
from damier.slide.model import DEFAULT_GOAL, GOALS, Board, reverse
from damier.slide.notation import ARROWS
from damier.slide.options import DrawOptions
from damier.slide.result import Result
from damier.slide.rules import SlideRules
from damier.slide.tiles import MARGIN, TileSet

_LETTERS_ACROSS = 16  # The width of a drawing, in font sizes.
_MAX_MOVES_ON_SCREEN = 600
_ARROW = trace("M0 .25L0 -.25M-.19 -.05L0 -.25L.19 -.05")
ORDERS = {
    "blank-last": _("Slide the tiles into order, row by row, with the gap last."),
    "blank-first": _("Slide the tiles into order, row by row, with the gap first."),
    "snail": _("Slide the tiles into order, in a clockwise spiral from the top left."),
}


def instructions(board: Board) -> Phrase:
    """Return the rule, in one line for a printed page."""
    check_type(board, Board)
    if board.secret:
        return _(
            "For each arrow in turn, slide one tile that way, into the gap."
            " Then read the tiles row by row, until the boxes are full."
        )
    return ORDERS[board.goal]


def draw(
    board: Board, result: Result | Verdict | None = None, **options: Any
) -> Drawing:
    """Draw a board and, under it, a result's moves: each tile and its way.

    Given a verdict, draw the board as the answer leaves it, with its fault marked.
    """
    check_type(board, Board)
    draw_options = DrawOptions.build(options)
    if isinstance(result, Verdict):
        check_type(result.puzzle, Board)
        return _draw_verdict(result, draw_options)
    if result is not None:
        check_type(result, Result)
        if result.board.tiles.shape != board.tiles.shape:
            raise foreign_result()
    return draw_board(board, result, draw_options, as_key=draw_options.plain)


def draw_board(
    board: Board, result: Result | None, draw_options: DrawOptions, as_key: bool
) -> Drawing:
    """Draw a board over a result's moves. An answer key lists them all."""
    if result and draw_options.picture:  # It must not hide the numbers that they name.
        draw_options = replace(draw_options, numbers=True)
    if board.secret:
        return _draw_lettered(board, draw_options, solved=result is not None)
    tiles = TileSet(board, draw_options)
    tray = tiles.tray()
    # Words keep a readable share of the drawing, however thin the board.
    captioned = result is not None or board.goal != DEFAULT_GOAL
    width = max(tray.width, 0.8 * tray.height) if captioned else tray.width
    if result and as_key:
        # The board need be no larger than words.
        width = max(width, _LETTERS_ACROSS * tiles.number_size)
    page = _Column(width, draw_options)
    page.add([*tray.shapes, *placed(board, tiles)], tray.width, tray.height)
    if board.goal != DEFAULT_GOAL:
        page.write(GOALS[board.goal])
    if result:
        page.write(result.tally)
        most = len(result.moves) if as_key else _MAX_MOVES_ON_SCREEN
        page.list_moves(board, result.moves, most)
    return page.drawing()


def draw_tiles(board: Board, draw_options: DrawOptions) -> Drawing:
    """Draw the tiles in their tray, and nothing else."""
    tiles = TileSet(board, draw_options, board.secret.letters if board.secret else "")
    tray = tiles.tray()
    return replace(tray, shapes=[*tray.shapes, *placed(board, tiles)])


def _draw_lettered(board: Board, draw_options: DrawOptions, solved: bool) -> Drawing:
    """Draw the start, or the end, above the moves and the boxes for the message."""
    assert board.secret
    moves = reverse(board.scramble)
    tray = draw_tiles(board.after(moves) if solved else board, draw_options)
    page = _Column(1.7 * max(tray.width, tray.height), draw_options)
    page.add([*tray.shapes], tray.width, tray.height)
    boxes = blanks(board.secret.message, page.ink, solved)
    return above(page.drawing(), [_arrows(moves, page.ink), boxes])


def _arrows(moves: str, ink: Colour) -> Drawing:
    """Draw moves in fives. They name no tile, since letters repeat and would spell."""
    across = 15 if len(moves) <= 60 else 25
    width = across + 0.5 * (across // 5 - 1)
    shapes: list[Shape] = []
    for at, move in enumerate(moves):
        row, col = divmod(at, across)
        x, y = 1 + col + 0.5 * (col // 5), 0.9 + 1.25 * row
        ring = Path(circle(0, 0, 0.44), None, ink, 0.06)
        arrow = Path(_ARROW, None, ink, 0.09)
        shapes.append(Group([ring, arrow], x, y, angle=90 * "URDL".index(move)))
    return Drawing(width + 1, 0.5 + 1.25 * math.ceil(len(moves) / across), shapes)


def draw_cut_out(board: Board, draw_options: DrawOptions) -> Drawing:
    """Draw the tiles between dashed lines to cut along, over models of start and goal.

    Loose tiles laid at random cannot be solved half of the time, so the sheet keeps
    the start, or else says how to shuffle.
    """
    tiles = TileSet(board, draw_options, board.secret.letters if board.secret else "")
    width, height = board.cols + 2 * MARGIN, board.rows + 2 * MARGIN
    pen = max(width, height) / 500
    lines = Path(cut_lines(board), None, SLATE, pen, "butt", (6 * pen, 4 * pen))
    if board.secret:
        loose = Drawing(width, height, [*placed(board, tiles), lines])
        return _lettered_cut_out(board, loose, draw_options)
    page = _Column(max(width, 0.8 * height), draw_options)
    page.add([*placed(board, tiles), lines], width, height)
    if board.solved:
        advice = _("Cut out the tiles, lay them in order, and shuffle by sliding.")
    else:
        advice = _("Cut out the tiles, lay them as on the left, and slide.")
    stages = dict.fromkeys([board, board.target])
    if draw_options.secret_picture:
        if board.solved:
            cause = _("this board is not shuffled, and so shows the picture")
            raise OptionError("secret_picture", cause)
        advice = _(
            "Cut out the tiles, lay them as below, and slide to find the picture."
        )
        del stages[board.target]
    page.write(advice, 0.6)
    tray, side, gap = tiles.tray().shapes, page.width / 3, page.width / 8
    models: list[Shape] = [
        Drawing(width, height, [*tray, *placed(stage, tiles)]).fitted(
            place * (side + gap), gap / 5, side, side
        )
        for place, stage in enumerate(stages)
    ]
    across = len(models) * (side + gap) - gap
    if len(stages) > 1:
        models.append(
            Text(ARROWS["R"], across / 2, gap / 5 + side / 2, gap * 0.6, page.ink)
        )
    page.add(models, across, gap / 5 + side)
    return page.drawing()


def cut_lines(board: Board) -> Outline:
    """Return the lines between and around the tiles, out to the tray's edge."""
    width, height = board.cols + 2 * MARGIN, board.rows + 2 * MARGIN
    cuts = [(0.0, MARGIN + row, width, MARGIN + row) for row in range(board.rows + 1)]
    cuts += [(MARGIN + col, 0, MARGIN + col, height) for col in range(board.cols + 1)]
    return segments(cuts)


def _lettered_cut_out(board: Board, loose: Drawing, options: DrawOptions) -> Drawing:
    """Put the tiles at the foot, so that cutting them off leaves the moves whole."""
    assert board.secret
    page, start = _Column(10, options), draw_tiles(board, options)
    page.write(_("Cut out the tiles below, and lay them like this:"), 0.5)
    page.add([start.fitted(0, 0, 4, 2.4)], 4, 2.4)
    boxes = blanks(board.secret.message, page.ink)
    for part in (_arrows(reverse(board.scramble), page.ink), boxes):
        height = part.height * page.width / part.width
        page.add([part.fitted(0, 0, page.width, height)], page.width, height)
    page.add([loose.fitted(0, 0.2, page.width, 5.6)], page.width, 5.8)
    return page.drawing()


def _draw_verdict(verdict: Verdict, draw_options: DrawOptions) -> Drawing:
    board, rules = verdict.puzzle, SlideRules(verdict.puzzle)
    for move in verdict.moves:
        rules.apply(move)
    reached = Board(np.reshape(rules.state, board.tiles.shape), board.goal)
    tiles = TileSet(reached, draw_options)
    tray = tiles.tray(verdict.correct and rules.won)
    shapes = [*tray.shapes, *placed(reached, tiles)]
    for row, col in (divmod(cell, board.cols) for cell in verdict.fault):
        x, y = MARGIN + col + 0.78, MARGIN + row + 0.22
        shapes += fault_mark(x, y, 0.8, draw_options.plain)
    page = _Column(tray.width, draw_options)
    page.add(shapes, tray.width, tray.height)
    return page.drawing()


def placed(board: Board, tiles: TileSet) -> list[Shape]:
    """Return each tile at its place in the tray."""
    return [
        Group(tiles.tile(int(tile)).shapes, MARGIN + col, MARGIN + row)
        for (row, col), tile in np.ndenumerate(board.tiles)
        if tile
    ]


class _Column:
    """Stacks parts of a drawing from the top, each centred."""

    def __init__(self, width: float, draw_options: DrawOptions) -> None:
        self.width, self.height = width, 0.0
        self.lang, self.ink = draw_options.lang, BLACK if draw_options.plain else INK
        self.size = width / _LETTERS_ACROSS
        self.shapes: list[Shape] = []

    def add(self, shapes: list[Shape], width: float, height: float) -> None:
        self.shapes.append(Group(shapes, (self.width - width) / 2, self.height))
        self.height += height

    def write(self, phrase: Phrase, scale: float = 1) -> None:
        text = phrase.render(self.lang)
        size = fitting_size(text, self.size * scale, self.width * 0.96, bold=True)
        self.add([Text(text, 0, size, size, self.ink, bold=True)], 0, 1.8 * size)

    def list_moves(self, board: Board, moves: str, most: int) -> None:
        shown = moves[:most]
        steps = [
            f"{tile}{ARROWS[move]}"
            for tile, move in zip(board.moved_tiles(shown), shown, strict=True)
        ]
        steps += ["…"] * (len(moves) > len(shown))
        size = self.size * (1 if len(steps) <= 160 else 0.5)
        pitch = size * (0.5 * len(str(board.tiles.size - 1)) + 1.28)
        across = int(self.width / pitch)
        for first in range(0, len(steps), across):
            line: list[Shape] = [
                Text(step, (place + 0.9) * pitch, 0.65 * size, size, self.ink, "end")
                for place, step in enumerate(steps[first : first + across])
            ]
            self.add(line, min(across, len(steps)) * pitch, 1.35 * size)

    def drawing(self) -> Drawing:
        pixels = max(40, min(160, 640 / self.width))
        return Drawing(self.width, self.height, self.shapes, unit_pixels=pixels)
