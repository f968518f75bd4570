"""The edge of a maze that has a silhouette: a curve, with a gap at each gate."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from damier.grid.shapes.base import Points, as_points
from damier.maze.draw.walk import Crossing
from damier.maze.draw.walls import path_parts, wall_strokes
from damier.maze.model import Gate, Maze
from damier.picture.outline import Outline, join, polyline, segments

if TYPE_CHECKING:
    from damier.grid.fringe import Fringe

_MAX_EYE_AREA = 12


@dataclass(frozen=True)
class Border:
    """A maze's parts that follow its silhouette, in the grid's units."""

    maze: Maze
    fringe: "Fringe"

    def floor(self) -> Outline:
        """Return the whole silhouette; holes wind the other way."""
        return _closed([as_points(self.fringe.edge.corners), *self.fringe.holes])

    def bays(self) -> Outline:
        """Return the outside ground that the outer wall closes in."""
        return _closed(self.fringe.bays)

    def outer_wall(self) -> Outline:
        """Return the wall round the maze and round its holes, open at the gates."""
        fringe = self.fringe
        gaps = sorted(fringe.gaps[gate.cell] for gate in self.maze.gates)
        if not gaps:
            return self.floor()
        stops = [gap.start for gap in gaps[1:]] + [gaps[0].start + fringe.edge.length]
        parts = [
            polyline(as_points(fringe.edge.between(gap.stop, stop)))
            for gap, stop in zip(gaps, stops, strict=True)
        ]
        return join([*parts, _closed(fringe.holes)])

    def inner_walls(self) -> list[Outline]:
        """Return the walls between cells, which run out to the silhouette."""
        maze, grid = self.maze, self.maze.grid
        ends, cells, sides = self.fringe.walls
        present = np.flatnonzero(~maze.solid)
        opened = maze.cells.copy()
        opened[present] |= grid.own_sides(present) & ~grid.links(maze.mask)[present]
        standing = ends[maze.cells[cells] >> sides & 1 == 0]
        cells, sides = cells[sides < grid.side_count], sides[sides < grid.side_count]
        for cell, side in (
            (cells, sides),
            (grid.across(cells, sides), grid.back(cells, sides)),
        ):
            np.bitwise_or.at(opened, cell, (1 << side).astype(np.uint8))
        whole = wall_strokes(replace(maze, cells=opened, trusted=True))
        return whole + [segments(standing[part]) for part in path_parts(len(standing))]

    def crossing(self, gate: Gate, entering: bool) -> Crossing:
        """Return the middle of a gate's gap, and the way through it."""
        first, last = self.fringe.edge.at(self.fringe.gaps[gate.cell]).tolist()
        outward = (last - first) / abs(last - first) * 1j
        return Crossing((first + last) / 2, -outward if entering else outward)

    def cell_at(self, x: float, y: float) -> int | None:
        """Return the cell whose floor, or else whose place, is under a point."""
        cell = self.fringe.cell_at(x, y)
        return self.maze.grid.cell_at(x, y) if cell is None else cell

    def outline(self, cells: ArrayLike) -> Outline:
        """Return the closed outline of each cell's floor."""
        cells = np.ravel(cells)
        usual = cells[~np.isin(cells, self.fringe.owners)]
        return self.maze.grid.outline(usual) + _closed(self.fringe.floors(cells))


def border_of(maze: Maze) -> Border | None:
    """Return a maze's border, if it has a silhouette that suits its cells and gates."""
    if maze.silhouette is None or (mask := maze.mask) is None:
        return None
    from damier.grid.fringe import fringe_of  # Shapely is slow to import.

    fringe = fringe_of(maze.grid, mask, maze.silhouette)
    gated = {gate.cell for gate in maze.gates}
    if fringe is None or len(gated & fringe.gaps.keys()) < len(maze.gates):
        return None
    return Border(maze, fringe)


def holes(floor: Outline) -> tuple[Outline, Outline]:
    """Return the holes of a floor made of polygons: those like an eye, and the rest."""
    counts = [len(loop) for loop in floor.verbs.split("Z")[:-1]]
    small, large = list[Outline](), list[Outline]()
    for loop in np.split(floor.points, np.cumsum(counts))[:-1]:
        (x, y), (next_x, next_y) = loop.T, np.roll(loop, -1, axis=0).T
        area = (x * next_y - next_x * y).sum() / 2  # The shoelace formula.
        if area > 0:
            round_ = area > 0.4 * np.ptp(loop, axis=0).max() ** 2
            (small if round_ and area < _MAX_EYE_AREA else large).append(
                polyline(loop, True)
            )
    return join(small), join(large)


def _closed(rings: list[Points]) -> Outline:
    return join(polyline(ring[:-1], closed=True) for ring in rings)
