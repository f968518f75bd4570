"""The part of a large background that is in view."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from damier.picture.drawing import Group, Path, Shape
from damier.picture.outline import Outline

_WORTH_CROPPING = 2000
_POINTS_USED = np.zeros(128, np.int8)
_POINTS_USED[[ord("M"), ord("L"), ord("C")]] = 1, 1, 3


def crop(
    shapes: Iterable[Shape], left: float, top: float, right: float, bottom: float
) -> list[Shape]:
    """Return shapes that look the same within a box, less most of what is outside."""
    kept: list[Shape] = []
    for shape in shapes:
        if isinstance(shape, Group) and not shape.angle:
            origin = [shape.x, shape.y, shape.x, shape.y]
            box = (np.array([left, top, right, bottom]) - origin) / shape.scale
            shape = replace(shape, shapes=crop(shape.shapes, *box))
        elif isinstance(shape, Path) and len(shape.outline.verbs) > _WORTH_CROPPING:
            low = left - shape.width, top - shape.width
            high = right + shape.width, bottom + shape.width
            shape = replace(shape, outline=_near(shape.outline, low, high))
        kept.append(shape)
    return kept


def _near(
    outline: Outline, low: tuple[float, float], high: tuple[float, float]
) -> Outline:
    """Keep the strokes, each from one `M` to the next, whose bounds meet a box."""
    verbs = np.frombuffer(outline.verbs.encode(), np.uint8)
    starts = np.flatnonzero(verbs == ord("M"))
    counts = np.add.reduceat(_POINTS_USED[verbs], starts, dtype=np.int64)
    firsts = np.cumsum(counts) - counts
    keep = (np.maximum.reduceat(outline.points, firsts) >= low).all(axis=1)
    keep &= (np.minimum.reduceat(outline.points, firsts) <= high).all(axis=1)
    kept_verbs = verbs[np.repeat(keep, np.diff(starts, append=len(verbs)))]
    return Outline(
        kept_verbs.tobytes().decode(), outline.points[np.repeat(keep, counts)]
    )
