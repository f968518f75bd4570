"""Finding mazes in a drawing, a scan or a photo. Only this package imports OpenCV.

| Step | Module |
|---|---|
| Ink, apart from paper and colours | `ink` |
| The figures that may be mazes | `figures` |
| A square grid, and the walls on it | `registration`, `walls`, `squares` |
| Or else the floor, pixel by pixel | `freehand` |
| The start and the exit | `ends` |
"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from PIL import Image

from damier.core.source import Source
from damier.maze.backdrop import Backdrop
from damier.maze.formats.vision.figures import Cutout, FigureFinder
from damier.maze.formats.vision.freehand import read_freehand
from damier.maze.formats.vision.ink import Ink, separations
from damier.maze.formats.vision.registration import find_edges
from damier.maze.formats.vision.squares import CutOffError, UnsureError, read_squares
from damier.maze.model import Maze

__all__ = ["CutOffError", "find_mazes"]

_SIDES = 600, 2100  # A picture is first rescaled to within these, by a whole factor.
_MAX_SIDE = 4200
_PURE = 0.72
_FINE = 7  # With narrower corridors, in pixels, a closer look may help.


def find_mazes(source: Source, photo: Image.Image) -> list[Maze]:
    """Return the mazes in a picture, in reading order, or raise `UnsureError`."""
    search = _Search(Backdrop(source, *photo.size, corridor=0))
    for scaled, scale in _rescaled(photo):
        for ink in separations(np.asarray(scaled)):
            if mazes := search.mazes_in(ink, scale):
                return mazes
        if not search.too_fine:
            break
    if search.doubt:  # Pixels would be a guess at what could not be read as cells.
        raise search.doubt
    for figure, backdrop in sorted(
        search.gridless, key=lambda each: each[0].purity < _PURE
    ):
        if maze := read_freehand(figure, backdrop):
            return [maze]
    return []


def _rescaled(photo: Image.Image) -> Iterator[tuple[Image.Image, float]]:
    """Yield a picture at a handy size, then larger, with the size of its pixels."""
    side = max(photo.size)
    if side < _SIDES[0]:
        zoom = math.ceil(_SIDES[0] / side)
        size = photo.width * zoom, photo.height * zoom
        yield photo.resize(size, Image.Resampling.BILINEAR), 1 / zoom
        return
    for factor in dict.fromkeys(math.ceil(side / n) for n in (_SIDES[1], _MAX_SIDE)):
        yield photo.reduce(factor), factor


class _Search:
    """Remembers, from one way of seeing a picture to the next, what went wrong."""

    def __init__(self, backdrop: Backdrop) -> None:
        self.backdrop = backdrop
        self.doubt: UnsureError | None = None
        self.too_fine = False
        self.gridless: list[tuple[Cutout, Backdrop]] = []
        """Figures that another way of seeing may yet show better, or on a grid."""

    def mazes_in(self, ink: Ink, scale: float) -> list[Maze]:
        finder, found = FigureFinder(ink, scale), []
        for figure in finder:
            self.too_fine |= figure.corridor < _FINE
            try:
                maze = self._read(figure)
            except UnsureError as doubt:
                self.doubt = self.doubt or doubt
                continue
            if maze:
                finder.keep()
                row = round(2 * figure.origin.imag / len(figure.ink))
                found.append(((row, figure.origin.real), maze))
        return [maze for _place, maze in sorted(found, key=lambda each: each[0])]

    def _read(self, figure: Cutout) -> Maze | None:
        backdrop = replace(self.backdrop, corridor=figure.corridor * figure.scale)
        edges = find_edges(figure)
        if not edges.are_square and figure.purity > _PURE:
            return read_freehand(figure, backdrop)
        maze = read_squares(figure, edges, backdrop) if edges.are_square else None
        if not maze:
            self.gridless.append((figure, backdrop))
        return maze
