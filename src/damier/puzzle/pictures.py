"""The pictures of a dataset: square PNGs of an exact size."""

import math
from collections.abc import Callable
from typing import Any

from damier.core.errors import OptionError
from damier.core.language import _
from damier.picture.drawing import Drawing
from damier.picture.palette import WHITE
from damier.puzzle.columns import Pictures, Row

_MIN_UNIT_PIXELS = 8


def check_room(pixels: int, needed: float) -> None:
    """Refuse a picture in which a puzzle could not be made out."""
    if pixels < needed:
        cause = _("a puzzle this large needs {least} pixels", least=math.ceil(needed))
        raise OptionError("images", cause)


def square_png(drawing: Drawing, pixels: int, least: int = _MIN_UNIT_PIXELS) -> bytes:
    """Return a drawing centred in a square, at `least` pixels to a unit or more."""
    from damier.picture.png import to_png

    check_room(pixels, least * max(drawing.width, drawing.height))
    shapes = [drawing.fitted(0, 0, pixels, pixels)]
    return to_png(Drawing(pixels, pixels, shapes, drawing.background or WHITE, 1))


def as_drawn(draw: Callable[..., Drawing], solve: Callable[[Any], Any]) -> Pictures:
    """Return the pictures of a kind that has only its usual drawing."""

    def pictures(puzzle: Any, _row: Row, pixels: int) -> tuple[bytes, bytes]:
        drawings = draw(puzzle), draw(puzzle, solve(puzzle))
        return square_png(drawings[0], pixels), square_png(drawings[1], pixels)

    return pictures
