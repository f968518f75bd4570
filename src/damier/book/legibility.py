"""Keeping lines and text large enough to print."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from damier.book.layout import Grid, Layout
from damier.picture.drawing import Drawing, Group, Path, Shape
from damier.picture.legibility import least_scale

MIN_LINE_WIDTH = 0.75
MIN_TEXT_SIZE = 7.0
# The extra hundredth outlasts the rounding of numbers in the file.
ROUNDING_MARGIN = 1.01
# A puzzle must leave room for a pencil, but an answer need only be read.
_ANSWER_THICKENING = 1.5
# A wide grid leaves much of an upright page bare, so it must be clearly better.
_GAIN_FOR_A_WIDE_GRID = 1.2


class Figure(NamedTuple):
    """A drawing, and the fewest points to a unit at which it can be read."""

    drawing: Drawing
    least: float

    def fits(self, room: tuple[float, float], spare: float = 1) -> bool:
        """Say whether it can be read in a box, even if `spare` times as large."""
        return scale_in(self.drawing, room) >= spare * self.least


def figure(drawing: Drawing, answer: bool = False) -> Figure:
    """Measure a puzzle's drawing, or an answer's."""
    thinnest = MIN_LINE_WIDTH / (_ANSWER_THICKENING if answer else 1)
    least = least_scale(drawing.shapes, thinnest, ROUNDING_MARGIN * MIN_TEXT_SIZE)
    return Figure(drawing, least)


def best_grid(
    figures: Sequence[Figure], layout: Layout, grids: Iterable[Grid]
) -> Grid | None:
    """Return the grid where drawings are largest, if any prints them legibly."""
    sizes = {}
    for grid in grids:
        room = layout.room(grid)
        if all(each.fits(room) for each in figures):
            size = sum(
                scale_in(each.drawing, room) * each.drawing.width for each in figures
            )
            sizes[grid] = size / (_GAIN_FOR_A_WIDE_GRID if grid.cols > grid.rows else 1)
    return max(sizes, key=sizes.__getitem__, default=None)


def scale_in(drawing: Drawing, room: tuple[float, float]) -> float:
    """Return the points that a unit takes when a drawing fills a box."""
    return min(room[0] / drawing.width, room[1] / drawing.height)


def share_filled(drawing: Drawing, room: tuple[float, float]) -> float:
    """Return how much of a box a drawing covers, at its largest."""
    area = drawing.width * drawing.height
    return scale_in(drawing, room) ** 2 * area / (room[0] * room[1])


def thickened(shape: Shape, scale: float = 1) -> Shape:
    """Return a shape none of whose lines prints thinner than `MIN_LINE_WIDTH`."""
    if isinstance(shape, Group):
        inner = scale * shape.scale
        return replace(shape, shapes=[thickened(each, inner) for each in shape.shapes])
    least = ROUNDING_MARGIN * MIN_LINE_WIDTH / scale
    if isinstance(shape, Path) and shape.stroke and shape.width < least:
        return replace(shape, width=least)
    return shape
