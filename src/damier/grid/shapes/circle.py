"""Rings of cells round a central disc.

A row is a ring, and columns go clockwise from twelve o'clock. At the top of the
circle, sides are those of a square: out, left, in and right. Where the next ring
has twice the cells, `OUT` is the left half of the outer side, and `OUT_RIGHT` the
rest. The disc is cell 0, with a side for each of the six cells round it.
"""

import math
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from damier.grid.lattice import SOLID, Sides
from damier.grid.shapes.base import Cells, Grid, Points
from damier.picture.outline import Outline, circle

OUT, LEFT, IN, RIGHT, OUT_RIGHT = range(5)

_FIRST_RING = 6
_MAX_CELL_WIDTH = 1.6


def ring_length(ring: int) -> int:
    """Return the cells in a ring: it doubles whenever they would be too wide."""
    if ring == 0:
        return 1
    doublings = math.log2(math.tau * ring / (_FIRST_RING * _MAX_CELL_WIDTH))
    return _FIRST_RING << max(0, math.ceil(doublings))


class CircleGrid(Grid):
    """Ring `r` lies between radii `r` and `r + 1`; `cols` is the last one's length."""

    shape = "circle"
    side_count = 6

    @cached_property
    def lengths(self) -> NDArray[np.int64]:
        """The number of cells in each ring."""
        return np.array([ring_length(ring) for ring in range(self.rows)])

    @property
    def cell_count(self) -> int:
        """The number of cells."""
        return int(self.lengths.sum())

    @cached_property
    def _splits(self) -> NDArray[np.bool_]:
        """Whether each ring's cells have two neighbours further out."""
        return np.append(self.lengths[1:] > self.lengths[:-1], False)

    @property
    def extent(self) -> tuple[float, float]:
        """The width and height of the box that holds the grid."""
        return 2 * self.rows, 2 * self.rows

    def point(self, radius: ArrayLike, turn: ArrayLike) -> Points:
        """Return the points at radii, and shares of a turn from twelve o'clock."""
        angle = np.multiply(turn, math.tau)
        x, y = np.multiply(radius, np.sin(angle)), np.multiply(radius, -np.cos(angle))
        return np.stack([x + self.rows, y + self.rows], axis=-1)

    def polar(self, cells: ArrayLike) -> tuple[Points, Points]:
        """Return the radius and the share of a turn of each cell's middle."""
        ring, col = np.divmod(np.asarray(cells), self.cols)
        return np.where(ring, ring + 0.5, 0), (col + 0.5) / self.lengths[ring]

    def centres(self, cells: ArrayLike) -> Points:
        """Return the middle of each cell."""
        return self.point(*self.polar(cells))

    def corners(self, cells: ArrayLike) -> Points:
        """Return where each side of each cell begins."""
        ring, col = np.divmod(np.asarray(cells)[..., None], self.cols)
        along = np.where(self._splits[ring], [0.5, 0, 0, 1, 1, 0.5], [1, 0, 0, 1, 1, 1])
        turn = np.where(
            ring, (col + along) / self.lengths[ring], np.arange(6, 0, -1) / 6
        )
        return self.point(np.maximum(ring + np.array([1, 1, 0, 0, 1, 1]), 1), turn)

    def arcs(self, radius: Points, start: Points, stop: Points) -> Points:
        """Return the four points of cubic curves, each a quarter turn at most."""
        handle = 4 / 3 * np.tan((stop - start) * math.tau / 4)
        reach, lean = np.hypot(1, handle) * radius, np.arctan(handle) / math.tau
        points = [
            self.point(radius, start),
            self.point(reach, start + lean),
            self.point(reach, stop - lean),
            self.point(radius, stop),
        ]
        return np.stack(points, axis=-2)

    def crossings(self, cells: Cells, others: Cells) -> tuple[Points, Points]:
        """Return where steps to neighbours cross over, and their unit directions."""
        (radius, turn), (next_radius, next_turn) = self.polar(cells), self.polar(others)
        outward = np.sign(next_radius - radius)
        sweep = (next_turn - turn + 0.5) % 1 - 0.5
        turn = np.choose(outward.astype(int) + 1, [turn, turn + sweep / 2, next_turn])
        radius = np.maximum(radius, next_radius) - abs(outward) / 2
        heading = turn + np.where(outward, (1 - outward) / 4, np.sign(sweep) / 4)
        return self.point(radius, turn), self.point(1, heading) - self.rows

    def outline(self, cells: ArrayLike) -> Outline:
        """Return the closed outline of each cell."""
        cells = np.ravel(cells)
        ring, col = np.divmod(cells[cells > 0], self.cols)
        start, stop = col / self.lengths[ring], (col + 1) / self.lengths[ring]
        curves = [self.arcs(ring + 1, start, stop), self.arcs(ring, stop, start)]
        outline = Outline("MCLCZ" * len(ring), np.hstack(curves).reshape(-1, 2))
        return outline + circle(self.rows, self.rows, 1) if 0 in cells else outline

    def cell_at(self, x: float, y: float) -> int | None:
        """Return the cell under a point."""
        ring = math.floor(math.hypot(x - self.rows, y - self.rows))
        turn = math.atan2(x - self.rows, self.rows - y) / math.tau
        length = ring_length(ring)
        return self._cell(ring, math.floor(turn * length) % length)

    def _tables(self) -> tuple[ArrayLike, ArrayLike, ArrayLike]:
        around = np.arange(_FIRST_RING)[::-1]
        steps, backs = [[self.cols + around]], [[[IN] * _FIRST_RING]]
        patterns = np.zeros((self.rows, self.cols), np.int32)
        count, splits = 1, self._splits.tolist()
        for ring in range(1, self.rows):
            length = self.lengths[ring]
            if not any(splits[max(0, ring - 2) : ring + 1]):
                patterns[ring] = patterns[ring - 1]
                continue
            col = np.arange(length)
            fan_in, fan_out = length // self.lengths[ring - 1], 1 + self._splits[ring]
            step, back = np.zeros((2, length, self.side_count), np.int64)
            step[:, OUT] = self.cols + col * fan_out - col
            step[:, LEFT] = (col - 1) % length - col
            step[:, IN] = col // fan_in - col - self.cols
            step[:, RIGHT] = (col + 1) % length - col
            step[:, OUT_RIGHT] = step[:, OUT] + 1
            back[:, :5] = IN, RIGHT, OUT, LEFT, IN
            back[:, IN] = around if ring == 1 else col % fan_in * OUT_RIGHT
            patterns[ring, :length] = count + col
            steps.append(step)
            backs.append(back)
            count += length
        return np.concatenate(steps), np.concatenate(backs), patterns

    def own_sides(self, cells: ArrayLike) -> Sides:
        """Return the sides that each cell's shape has."""
        ring = np.asarray(cells) // self.cols
        count = np.where(ring, 4 + self._splits[ring], _FIRST_RING)
        return np.array((1 << count) - 1, np.uint8)

    def _links(self) -> Sides:
        links = np.full((self.rows, self.cols), SOLID, np.uint8)
        sides = self.own_sides(np.arange(self.rows) * self.cols)
        sides[-1] = sides[-1] - (1 << OUT) if self.rows > 1 else 0
        for ring, length in enumerate(self.lengths.tolist()):
            links[ring, :length] = sides[ring]
        return links
