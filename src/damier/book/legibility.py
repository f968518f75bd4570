"""Keeping lines and text large enough to print."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from damier.book.layout import Grid, Layout, grids_of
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


def question_grid(
    drawings: Sequence[Drawing], layout: Layout, per_page: int
) -> Grid | None:
    """Return the best way to stand puzzles on a page, if they can be printed so."""
    least = _least_scale(drawings, MIN_LINE_WIDTH)
    return _best_grid(drawings, layout, grids_of(per_page, max_cols=2), least, False)


def answer_grid(
    drawings: Sequence[Drawing], layout: Layout, spare: float = 1
) -> Grid | None:
    """Return the grid that holds the most answers, `spare` times as large as needed."""
    least = spare * _least_scale(drawings, MIN_LINE_WIDTH / _ANSWER_THICKENING)
    for count in (6, 4, 2, 1) if len(drawings) > 4 else (4, 2, 1):
        if grid := _best_grid(drawings, layout, grids_of(count, 3), least, True):
            return grid
    return None


def scale_in(drawings: Sequence[Drawing], width: float, height: float) -> float:
    """Return the points that a unit takes when the largest drawing fills a box."""
    return min(min(width / each.width, height / each.height) for each in drawings)


def thickened(shape: Shape, scale: float = 1) -> Shape:
    """Return a shape none of whose lines prints thinner than `THINNEST_LINE`."""
    if isinstance(shape, Group):
        inner = scale * shape.scale
        return replace(shape, shapes=[thickened(each, inner) for each in shape.shapes])
    if isinstance(shape, Path) and shape.stroke:
        return replace(
            shape, width=max(shape.width, ROUNDING_MARGIN * MIN_LINE_WIDTH / scale)
        )
    return shape


def _best_grid(
    drawings: Sequence[Drawing],
    layout: Layout,
    grids: Iterable[Grid],
    least: float,
    answers: bool,
) -> Grid | None:
    """Return the grid where drawings are largest, if any prints them legibly."""
    sizes = {}
    for grid in grids:
        if (scale := scale_in(drawings, *layout.room(grid, answers))) >= least:
            sizes[grid] = scale / (
                _GAIN_FOR_A_WIDE_GRID if grid.cols > grid.rows else 1
            )
    return max(sizes, key=sizes.__getitem__, default=None)


def _least_scale(drawings: Sequence[Drawing], thinnest: float) -> float:
    """Return the fewest points to a unit at which drawings can be read."""
    shapes = (shape for each in drawings for shape in each.shapes)
    return least_scale(shapes, thinnest, ROUNDING_MARGIN * MIN_TEXT_SIZE)
