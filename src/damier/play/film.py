"""Animations as a GIF, whose size does not grow with the number of steps."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from PIL import Image

from damier.core.language import _
from damier.core.progress import task
from damier.picture.drawing import Drawing, Group, Path, Shape
from damier.picture.gif import to_gif
from damier.picture.outline import rectangle
from damier.picture.palette import SAND, WHITE
from damier.picture.png import rasterise
from damier.play.animation import Animation
from damier.play.panels import Box, Panel, arrange, legend
from damier.play.pieces import Piece, placed
from damier.play.timeline import natural_speed
from damier.play.tween import between

MOST_FRAMES = 200
_FRAME_SECONDS = 0.04
_LONGEST_SECONDS = 24
_FIRST_MS, _LAST_MS = 700, 2500
_TEXT_SIZE, _MARGIN = 17, 10


def to_film(animations: Sequence[Animation], lang: str = "en") -> bytes:
    """Return a GIF of animations side by side, from their first step to their last."""
    stage = _Stage(animations, lang)
    moments = _moments(animations)
    seconds = min(moments[-1] / natural_speed(animations), _LONGEST_SECONDS)
    each = 10 * round(100 * max(seconds / len(moments), _FRAME_SECONDS))
    milliseconds = [_FIRST_MS, *[each] * (len(moments) - 2), _LAST_MS][-len(moments) :]
    with task(_("Drawing"), len(moments)) as work:
        samples = [stage.picture(moments[len(moments) * k // 3 - 1]) for k in (1, 2, 3)]
        frames = map(stage.picture, work.track(moments))
        return to_gif(frames, milliseconds, [stage.picture(0), *samples])


def _moments(animations: Sequence[Animation]) -> list[float]:
    """Return the steps to show, with fractions of a step where there is room.

    When steps must be skipped, the time until each panel ends gets an equal share
    of the frames, so that a short walk is still seen beside a very long one.
    """
    ends = sorted({0, *(animation.steps for animation in animations)})
    if ends[-1] < MOST_FRAMES:
        frames_a_step = 1 / (natural_speed(animations) * _FRAME_SECONDS)
        parts = max(1, min(int(frames_a_step), (MOST_FRAMES - 1) // (ends[-1] or 1)))
        return [index / parts for index in range(ends[-1] * parts + 1)]
    moments: list[float] = [0]
    for index, (start, stop) in enumerate(pairwise(ends)):
        share = (MOST_FRAMES - len(moments)) // (len(ends) - 1 - index)
        steps = np.linspace(start, stop, min(share, stop - start) + 1)
        moments += np.rint(steps[1:]).tolist()
    return moments


class _Stage:
    """Paints moments over backgrounds that are rendered only once."""

    def __init__(self, animations: Sequence[Animation], lang: str) -> None:
        self.lang = lang
        self.width, self.height = _size(animations)
        foot = 2 * _TEXT_SIZE if any(each.legend for each in animations) else _MARGIN
        room = Box(
            _MARGIN, _MARGIN, self.width - 2 * _MARGIN, self.height - _MARGIN - foot
        )
        self.panels = arrange(animations, room, _TEXT_SIZE)
        shapes: list[Shape] = []
        for panel in self.panels:
            drawing = panel.animation.background
            shapes += [
                Path(rectangle(*panel.card, 10), drawing.background or WHITE),
                drawing.fitted(*panel.board),
            ]
        strip = Box(0, self.height - foot, self.width, foot)
        for swatch, colour, label in legend(animations, strip, 0.85 * _TEXT_SIZE, lang):
            shapes += [Path(rectangle(*swatch, 3), colour), label]
        self.backdrop = rasterise(Drawing(self.width, self.height, shapes, SAND), 1)

    def picture(self, moment: float) -> Image.Image:
        shapes = [
            shape for panel in self.panels for shape in self._shapes(panel, moment)
        ]
        layer = rasterise(Drawing(self.width, self.height, shapes, None), 1)
        picture = self.backdrop.convert("RGB")
        picture.paste(layer, mask=layer)
        return picture

    def _shapes(self, panel: Panel, moment: float) -> list[Shape]:
        step, share = math.floor(moment), moment % 1
        frame = panel.animation.at(step)
        pieces: Sequence[Piece] = frame.pieces
        if share:
            later = {piece.id: piece for piece in panel.animation.at(step + 1).pieces}
            pieces = [
                between(piece, target._replace(sprite=piece.sprite), share).piece
                if (target := later.get(piece.id)) and not target.instant
                else piece
                for piece in pieces
            ]
        shapes = [*frame.shapes, *placed(pieces)]
        board = Group(shapes, panel.board.x, panel.board.y, panel.zoom)
        return [board, *panel.words(frame, step, self.lang)]


def _size(animations: Sequence[Animation]) -> tuple[int, int]:
    """Return a width and height that suit the boards' shape and number."""
    count, drawing = len(animations), animations[0].background
    rows = 1 if count <= 3 else 2 if count <= 8 else 3
    columns = math.ceil(count / rows)
    side = min(560, 1120 // columns)
    board = side * min(max(drawing.height / drawing.width, 0.3), 1.1)
    return columns * side, round(rows * (board + 6 * _TEXT_SIZE) + 2 * _TEXT_SIZE)
