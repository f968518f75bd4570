"""Animations as a GIF, whose size does not grow with the number of steps."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from damier.core.language import _
from damier.core.progress import task
from damier.picture.drawing import Drawing, Group, Path, Shape
from damier.picture.fonts import CAPITAL_HEIGHT, font_file
from damier.picture.gif import to_gif
from damier.picture.png import rasterise
from damier.play.animation import Animation, Frame
from damier.play.panels import Panel, lay_out
from damier.play.pieces import placed
from damier.play.timeline import natural_speed
from damier.play.tween import between

MAX_FRAMES = 200
_MIN_FRAMES = 24
_MAX_POINTS = 5_000_000
_POINTS_A_SHAPE = 30
_FRAME_SECONDS = 0.04
_MAX_SECONDS = 30
_FIRST_MS, _LAST_MS = 700, 2500
_TEXT_SIZE = 17


def animation_gif(animations: Sequence[Animation], lang: str = "en") -> bytes:
    """Return a GIF of animations side by side, from their first step to their last."""
    renderer = _Renderer(animations, lang)
    moments = _moments(animations)
    seconds = min(moments[-1] / natural_speed(animations), _MAX_SECONDS)
    each = 10 * round(100 * min(max(seconds / len(moments), _FRAME_SECONDS), 0.5))
    milliseconds = [_FIRST_MS, *[each] * (len(moments) - 2), _LAST_MS][-len(moments) :]
    with task(_("Drawing"), len(moments)) as work:
        samples = [
            renderer.picture(moments[len(moments) * k // 3 - 1]) for k in (1, 2, 3)
        ]
        frames = map(renderer.picture, work.track(moments))
        return to_gif(frames, milliseconds, [renderer.picture(0), *samples])


def _moments(animations: Sequence[Animation]) -> list[float]:
    """Return the steps to show, with fractions of a step where there is room.

    When steps must be skipped, the time until each panel ends gets an equal share
    of the frames, so that a short walk is still seen beside a very long one.
    """
    ends = sorted({0, *(animation.steps for animation in animations)})
    most = _max_frames(animations)
    if ends[-1] < most:
        frames_a_step = 1 / (natural_speed(animations) * _FRAME_SECONDS)
        parts = max(1, min(int(frames_a_step), (most - 1) // (ends[-1] or 1)))
        return [index / parts for index in range(ends[-1] * parts + 1)]
    moments: list[float] = [0]
    for index, (start, stop) in enumerate(pairwise(ends)):
        share = (most - len(moments)) // (len(ends) - 1 - index)
        steps = np.linspace(start, stop, min(share, stop - start) + 1)
        moments += np.rint(steps[1:]).tolist()
    return moments


class _Renderer:
    """Paints moments over backgrounds that are rendered only once."""

    def __init__(self, animations: Sequence[Animation], lang: str) -> None:
        self.lang = lang
        self.panels, backdrop = lay_out(
            animations, *_size(animations), _TEXT_SIZE, lang
        )
        self.backdrop = rasterise(backdrop, 1)

    def picture(self, moment: float) -> Image.Image:
        step = math.ceil(moment)
        frames = [(panel, panel.animation.at(step)) for panel in self.panels]
        boards = [_board(panel, frame, moment) for panel, frame in frames]
        layer = rasterise(Drawing(*self.backdrop.size, boards, None), 1)
        picture = self.backdrop.convert("RGB")
        picture.paste(layer, mask=layer)
        # Pillow sets the words, since a PDF would embed its fonts for every frame.
        pen = ImageDraw.Draw(picture)
        for panel, frame in frames:
            for line in panel.words(frame, step, self.lang):
                place = line.x, line.y + line.size * CAPITAL_HEIGHT / 2
                pen.text(place, line.text, line.fill, _font(line.size, line.bold), "ms")
        return picture


@lru_cache(maxsize=32)
def _font(size: float, bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(bold), size)


def _board(panel: Panel, frame: Frame, moment: float) -> Group:
    """Return a frame, its pieces on their way from the step before."""
    pieces, share = frame.pieces, moment % 1
    if share:
        before = {each.id: each for each in panel.animation.at(int(moment)).pieces}
        pieces = [
            piece
            if piece.instant
            else between(before.get(piece.id, piece), piece, share).piece
            for piece in pieces
        ]
    return Group([*frame.shapes, *placed(pieces)], *panel.board[:2], panel.zoom)


def _max_frames(animations: Sequence[Animation]) -> int:
    """Return fewer frames for intricate boards, which are slow to draw."""
    points = sum(
        _points([*frame.shapes, *placed(frame.pieces)])
        for frame in (each.at(each.steps) for each in animations)
    )
    return min(MAX_FRAMES, max(_MIN_FRAMES, _MAX_POINTS // (points + 1)))


def _points(shapes: Sequence[Shape]) -> int:
    return sum(
        len(shape.outline.points)
        if isinstance(shape, Path)
        else _POINTS_A_SHAPE
        + (_points(shape.shapes) if isinstance(shape, Group) else 0)
        for shape in shapes
    )


def _size(animations: Sequence[Animation]) -> tuple[int, int]:
    """Return a width and height that suit the boards' shape and number."""
    count, drawing = len(animations), animations[0].background
    rows = 1 if count <= 3 else 2 if count <= 8 else 3
    columns = math.ceil(count / rows)
    side = min(max(560, round(4 * drawing.width)), 1120 // columns)
    board = side * min(max(drawing.height / drawing.width, 0.3), 1.1)
    return columns * side, round(rows * (board + 6 * _TEXT_SIZE) + 2 * _TEXT_SIZE)
