"""Finding room for a theme's pictures: beside the maze, where they hide nothing.

Points are complex numbers here. The maze's silhouette is painted on a coarse raster,
and each picture takes the free square that is nearest to where it is wanted.
"""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from damier.grid.shapes.base import Plane, as_plane
from damier.picture.drawing import Drawing, Path, Shape
from damier.picture.outline import Outline, circle, polyline, rectangle
from damier.picture.palette import WHITE, Colour

_PIXELS_A_SIDE = 24
_RADIUS_PIXELS = 256  # A printed maze lies wholly within this of any of its ends.
_OVERHANG_COST = 0.4  # A picture that widens the drawing makes the maze smaller.
_ALONG = np.linspace(0, 1, 7)[1:, None]
_BEZIER = (1, 3, 3, 1) * _ALONG ** np.arange(4) * (1 - _ALONG) ** np.arange(3, -1, -1)


class Figure(NamedTuple):
    """A picture in a square, perhaps in a callout that points at its cell."""

    picture: Drawing
    centre: complex
    side: float
    points_at: complex | None = None

    def shapes(self, tint: Colour) -> list[Shape]:
        """Return the picture, on its card if it has one."""
        if self.points_at is None:
            return [self.picture.fitted(*self._box(1))]
        card = rectangle(*self._box(0.97), 0.2 * self.side)
        return [
            Path(card, tint, tint, 0.03 * self.side),
            Path(rectangle(*self._box(0.92), 0.17 * self.side), WHITE),
            self.picture.fitted(*self._box(0.8)),
        ]

    def pointer(self, tint: Colour) -> list[Shape]:
        """Return the callout's beam, which goes beneath the walls."""
        if self.points_at is None:
            return []
        tip, way = self.points_at, self.points_at - self.centre
        across = 0.2j * self.side * way / abs(way)
        corners = np.array([self.centre - across, self.centre + across, tip])
        spot = circle(tip.real, tip.imag, max(0.4, self.side / 6))
        return [Path(polyline(corners.view(np.float64), True), tint), Path(spot, tint)]

    def dots(self, tint: Colour) -> list[Shape]:
        """Return a dotted line along the beam, for walls too thick to show that."""
        if self.points_at is None:
            return []
        way, width = self.centre - self.points_at, self.side / 22
        clear = self.points_at + way / abs(way) * max(0.65, self.side / 7)
        line = polyline(np.array([clear, self.centre]).view(np.float64))
        return [Path(line, tint, tint, width, dash=(width / 100, 2 * width))]

    def _box(self, share: float) -> tuple[float, float, float, float]:
        side = share * self.side
        return self.centre.real - side / 2, self.centre.imag - side / 2, side, side


def free_places(
    obstacles: Outline, side: float, gap: float, wanted: Sequence[complex]
) -> list[complex]:
    """Return the centres of squares that keep a gap from obstacles, and each other.

    Each is looked for around its point, and then further off in coarser pixels, so
    that the work does not grow with the maze.
    """
    loops = [*_polygons(obstacles)]
    corners = np.concatenate(loops)
    low = complex(corners.real.min(), corners.imag.min())
    high = complex(corners.real.max(), corners.imag.max())
    spare, places = (high - low - side * (1 + 1j)) / 2, list[complex]()
    free_in = cache(partial(_free_centres, loops))

    def best_near(point: complex, pixel: float) -> complex | None:
        reach = math.ceil(round((side / 2 + gap) / pixel, 6))
        border = (2 * reach + 2) * (1 + len(wanted) // 3) * (1 + 1j)
        origin, extent = low - border * pixel, (high - low) / pixel + 2 * border
        middle, radius = (point - origin) / pixel, _RADIUS_PIXELS + reach
        (left, right), (top, bottom) = (
            (max(0, round(at - radius)), round(min(length, at + radius)))
            for at, length in ((middle.real, extent.real), (middle.imag, extent.imag))
        )
        origin += complex(left, top) * pixel
        free = free_in(origin, (right - left, bottom - top), pixel, reach)
        for taken in places:
            apart = np.maximum(abs(free.real - taken.real), abs(free.imag - taken.imag))
            free = free[apart > side + gap / 2]
        off = free - (low + high) / 2
        overhang = np.maximum(abs(off.real) - spare.real, 0)
        overhang += np.maximum(abs(off.imag) - spare.imag, 0)
        costs = abs(free - point) + _OVERHANG_COST * overhang
        beaten = costs.min(initial=np.inf) > _RADIUS_PIXELS * pixel  # Maybe, outside.
        return None if beaten else complex(free[costs.argmin()])

    for point in wanted:
        pixel = side / _PIXELS_A_SIDE
        while (best := best_near(point, pixel)) is None:
            pixel *= 2
        places.append(best)
    return places


def _free_centres(
    loops: Sequence[Plane],
    origin: complex,
    size: tuple[int, int],
    pixel: float,
    reach: int,
) -> Plane:
    """Return the points of a raster with nothing painted within `reach` pixels."""
    from PIL import Image, ImageDraw

    raster = Image.new("1", size)
    pen = ImageDraw.Draw(raster)
    for loop in loops:  # Holes too are filled: a picture there would seem a room.
        pen.polygon(((loop - origin) / pixel).view(np.float64).tolist(), 1, 1)
    # A summed-area table counts the painted pixels in every square at once.
    sums = np.pad(np.asarray(raster), (1, 0)).cumsum(axis=0).cumsum(axis=1)
    span = 2 * reach + 1
    across = sums[:, span:] - sums[:, :-span]
    rows, cols = np.nonzero(across[span:] == across[:-span])
    return origin + (cols + 1j * rows + (reach + 0.5) * (1 + 1j)) * pixel


def _polygons(outline: Outline) -> Iterator[Plane]:
    """Yield each closed line of an outline, its curves cut into straight pieces."""
    points, at = as_plane(outline.points), 0
    for loop in outline.verbs.split("M")[1:]:
        parts, at = [points[at : at + 1]], at + 1
        for run in re.findall("L+|C", loop):
            count = 3 if run == "C" else len(run)
            taken = points[at - 1 : at + count]
            parts.append(_BEZIER @ taken if run == "C" else taken[1:])
            at += count
        yield np.concatenate([*parts, parts[0]])
