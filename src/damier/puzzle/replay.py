"""Showing a verdict: under a picture, or as the answer played in the puzzle's game."""

from dataclasses import replace

import numpy as np

from damier.core.language import _
from damier.core.limits import check_limit
from damier.picture.drawing import Drawing, Path, Shape, Text
from damier.picture.fonts import drawable, wrap
from damier.picture.outline import circle, rectangle, segments
from damier.picture.palette import BLACK, CORAL, GREEN, INK, WHITE, blend
from damier.play.animation import Animation, Frame
from damier.play.game import Game
from damier.play.pieces import Piece, Sprite
from damier.puzzle.verdict import Verdict

MAX_REPLAYED = 10_000
MAX_PANELS = 12

_CROSS = segments([(-0.09, -0.09, 0.09, 0.09), (-0.09, 0.09, 0.09, -0.09)])
_RED = blend(CORAL, INK, 0.15)


def check_panels(answers: int) -> None:
    """Refuse more answers than can be played side by side."""
    check_limit(answers, MAX_PANELS, _("answers in an animation"))


def fault_mark(x: float, y: float, size: float = 1, plain: bool = False) -> list[Shape]:
    """Return a crossed disc, about half a cell wide at a size of 1."""
    disc = circle(x, y, 0.24 * size)
    return [
        Path(disc, BLACK if plain else _RED, WHITE, 0.05 * size),
        Path(_CROSS.scaled(size).moved(x, y), None, WHITE, 0.06 * size),
    ]


def with_words(
    drawing: Drawing, verdict: Verdict, name: str, lang: str, plain: bool
) -> Drawing:
    """Return a drawing above the answer's name, if it has one, and its verdict."""
    width = max(drawing.width, 0.8 * drawing.height)
    size = width / 28
    # A name is the user's own, and a reason may quote an answer: in any script.
    texts = (name, verdict.words.render(lang))
    known = map(drawable, texts)
    ink = BLACK if plain else blend(GREEN, INK, 0.3) if verdict.correct else _RED
    lines = [line for text in known for line in wrap(text, size, 0.92 * width, True)]
    shapes: list[Shape] = [drawing.fitted(0, 0, width, drawing.height)]
    for row, line in enumerate(lines):
        y = drawing.height + size * (1 + 1.35 * row)
        shapes.append(Text(line, width / 2, y, size, ink, bold=True))
    height = drawing.height + size * (0.9 + 1.35 * len(lines))
    return replace(drawing, width=width, height=height, shapes=shapes)


def replay(game: Game, verdict: Verdict) -> Animation:
    """Return an answer played in a new game, then one more step for the verdict."""
    check_limit(len(verdict.moves), MAX_REPLAYED, _("moves in an animation"))
    check_limit(len([*game.piece_ids()]), MAX_REPLAYED, _("cells in an animation"))
    moves, made = [*map(tuple, np.asarray(verdict.moves).tolist())], 0
    board = game.background
    # The game's colour stays behind the board, since words may not show on it.
    mat = Path(rectangle(0, 0, board.width, board.height, 0.2), board.background)
    background = replace(board, shapes=[mat, *board.shapes], background=WHITE)
    side = max(board.width, board.height)
    size = max(min(side / 6, 1.1), side / 14)
    mark = Sprite(fault_mark(0, 0, size), 0.6 * size, 0.6 * size)

    def frame(step: int) -> Frame:
        nonlocal made
        wanted = min(step, len(moves))
        for move in moves[made:wanted]:
            game.apply(move)
        for move in reversed(moves[wanted:made]):
            game.apply(move, undo=True)
        made = wanted
        pieces = [each for each in map(game.piece, game.piece_ids()) if each.sprite]
        if step <= len(moves):
            return Frame(game.goal, pieces=pieces)
        if verdict.fault and (point := game.locate(verdict.fault)):
            pieces.append(Piece("fault", mark, *point, layer=9, instant=True))
        return Frame(verdict.words, pieces=pieces)

    return Animation(game.title, background, len(moves) + 1, frame, game.pace / 2)
