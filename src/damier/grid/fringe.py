"""Sharing out the floor between a mask's cells and the silhouette round them.

The grid's lines cut the silhouette into *faces*. A face that holds the middle of a
cell is that cell's; every other goes, as in Prim's algorithm, to the neighbour with
which it shares the widest opening. So each cell's floor is in one piece, and none is
left over. Where two floors meet stands a wall, which opens with the side between
their cells if it continues that side, and otherwise never. The drawn maze thus has
the ways of the model, and no other.
"""

import heapq
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from damier.grid.components import Mask
from damier.grid.faces import OUTSIDE, Faces, cut_faces
from damier.grid.gaps import Gap, Ring, find_gaps
from damier.grid.shapes import Grid
from damier.grid.shapes.base import Cells, Points, as_plane, as_points
from damier.grid.silhouette import CLEARANCE, MAX_CELLS, Silhouette

NO_SIDE = 7
"""The side of a wall that never opens: no cell has it."""

_NOBODY = -1
_BAY_MOUTH = 0.5  # Two outer walls any closer look joined.
_STEP_COST = 0.2  # A face prefers a near cell, to a far one through a wider opening.


class Walls(NamedTuple):
    """Straight pieces of wall, each of which stands while a cell's side is shut."""

    ends: Points  # [piece, end]
    cells: Cells
    sides: Cells


@dataclass(frozen=True, eq=False)
class Fringe:
    """What a silhouette changes in the cells along it."""

    edge: Ring
    """The outer edge, anticlockwise on the page."""
    holes: list[Points]
    """Closed rings, clockwise."""
    bays: list[Points]
    """The same, round outside ground that the outer wall's ink closes in."""
    faces: NDArray[np.object_]
    owners: Cells
    """The cell of each face. These cells have no other floor."""
    walls: Walls
    """They take the place of the sides that they name."""
    gaps: dict[int, Gap]
    """Where on the edge each cell that has room for a gate would have it."""

    def cell_at(self, x: float, y: float) -> int | None:
        """Return the cell whose face is under a point, if any."""
        found = self.owners[shapely.intersects_xy(self.faces, x, y)]
        return int(found[0]) if len(found) else None

    def floors(self, cells: Cells) -> list[Points]:
        """Return the closed rings of the faces of some cells."""
        return _rings(self.faces[np.isin(self.owners, cells)])


def fringe_of(grid: Grid, mask: Mask, silhouette: Silhouette) -> Fringe | None:
    """Return a mask's fringe, or `None` if the silhouette leaves its cells no room."""
    return _fringe(grid, mask.tobytes(), silhouette)


def linked_pairs(grid: Grid, mask: Mask) -> Cells:
    """Return each two neighbours in a mask, the earlier first."""
    links = grid.links(mask)
    cells, sides = np.nonzero(links[:, None] >> np.arange(grid.side_count) & 1)
    pairs = np.stack([cells, grid.across(cells, sides)], axis=1)
    return np.asarray(pairs[pairs[:, 0] < pairs[:, 1]])


@lru_cache(maxsize=256)
def _fringe(grid: Grid, present: bytes, silhouette: Silhouette) -> Fringe | None:
    mask, (shell, *holes) = np.frombuffer(present, np.bool_), silhouette.rings
    area = shapely.orient_polygons(shapely.Polygon(shell, holes), exterior_cw=True)
    if grid.size > MAX_CELLS or not area.is_valid or not _has_room(grid, mask, area):
        return None
    faces, cells = cut_faces(grid, mask, area), np.flatnonzero(mask)
    centres = grid.centres(cells)
    face, cell = shapely.STRtree(shapely.points(centres)).query(faces.polygons)
    shapely.prepare(faces.polygons[np.flatnonzero(np.bincount(face) > 1)])
    holds = shapely.contains_xy(faces.polygons[face], centres[cell])
    roots = np.full(len(faces.polygons), _NOBODY)
    roots[face[holds]] = cells[cell[holds]]
    owners = _shared_out(faces, roots, area)
    changed = np.append(
        faces.own[faces.across == OUTSIDE], np.flatnonzero(roots != owners)
    )
    reshaped = np.isin(owners, owners[changed])
    shell, *holes = _rings(area)
    edge = Ring(as_plane(shell))
    return Fringe(
        edge,
        holes,
        _bays(shell),
        faces.polygons[reshaped],
        owners[reshaped],
        _walls(grid, faces, roots, owners),
        find_gaps(grid, edge, faces, owners),
    )


def _has_room(grid: Grid, mask: Mask, area: shapely.Polygon) -> bool:
    """Tell whether an area holds all the passages, and stays on the grid."""
    crossings = grid.crossings(*linked_pairs(grid, mask).T)[0]
    points = np.concatenate([grid.centres(np.flatnonzero(mask)), crossings])
    core = area.buffer(0.05 - CLEARANCE, quad_segs=3)
    low, high = np.reshape(area.bounds, (2, 2))
    on_grid = (low > -1).all() and (high < np.add(grid.extent, 1)).all()
    return bool(on_grid and len(crossings) and shapely.contains_xy(core, points).all())


def _shared_out(faces: Faces, roots: Cells, area: shapely.Polygon) -> Cells:
    """Give each face without a cell to a neighbour, the widest openings first."""
    free = (faces.across != OUTSIDE) & (roots[faces.across] == _NOBODY)
    ends = faces.ends[free]
    # An opening that runs close along the edge is no wider than its distance from it.
    edge, middles = area.boundary, shapely.points(as_points(ends.mean(axis=1)))
    shapely.prepare(edge)  # Which speeds this up, but not `distance`.
    room = 2 * shapely.length(shapely.shortest_line(edge, middles))
    names = faces.own[free] * len(roots) + faces.across[free]
    names, which = np.unique(names, return_inverse=True)
    widths = np.bincount(which, np.minimum(abs(ends[:, 1] - ends[:, 0]), room))
    costs = -widths.clip(max=1).round(4)
    owners, heap, openings = roots.tolist(), [], defaultdict(list)
    for name, cost in zip(names.tolist(), costs.tolist(), strict=True):
        face, other = divmod(name, len(roots))
        if owners[face] == _NOBODY:
            openings[face].append((cost + _STEP_COST, other, face))
        else:
            heap.append((cost, other, face))
    heap.sort()
    while heap:
        _cost, face, parent = heapq.heappop(heap)
        if owners[face] == _NOBODY:
            owners[face] = owners[parent]
            for opening in openings[face]:
                heapq.heappush(heap, opening)
    return np.array(owners)


def _walls(grid: Grid, faces: Faces, roots: Cells, owners: Cells) -> Walls:
    """Return the edges between two cells' floors, unless they make one whole side."""
    both = np.stack([faces.own, faces.across], axis=1)
    pairs, outer = owners[both], faces.across == OUTSIDE
    on_side = (roots[both] != _NOBODY).all(axis=1)
    cut_short = np.isin(faces.corners, faces.corners[outer]).any(axis=1)
    names, parted = (
        pairs[:, 0] * grid.size + pairs[:, 1],
        ~outer & (pairs[:, 0] < pairs[:, 1]),
    )
    kept = parted & np.isin(names, names[parted & (cut_short | ~on_side)])
    ends, pairs, door = faces.ends[kept], pairs[kept], on_side[kept]
    # A hole may cut a side in two. Only the part with the side's middle is a way.
    start, run = ends[door, 0], ends[door, 1] - ends[door, 0]
    middles = as_plane(grid.crossings(*pairs[door].T)[0])
    nearest = start + run * ((middles - start) / run).real.clip(0, 1)
    door[door] = abs(nearest - middles) < CLEARANCE / 2
    joints = faces.corners[kept] + names[kept, None] * faces.corners.size
    joints = np.unique(joints, return_inverse=True)[1].reshape(-1, 2)
    while (more := np.isin(joints, joints[door]).any(axis=1) & ~door).any():
        door |= more
    sides, links = np.full(len(ends), NO_SIDE), grid.links()[pairs[:, 0]]
    for side in range(grid.side_count):
        facing = grid.across(pairs[:, 0], side) == pairs[:, 1]
        sides[door & facing & (links >> side & 1 > 0)] = side
    return Walls(as_points(ends), pairs[:, 0], sides)


def _bays(shell: Points) -> list[Points]:
    inked = shapely.Polygon(shell).buffer(_BAY_MOUTH / 2, quad_segs=2)
    bays = shapely.buffer(
        shapely.polygons(shapely.get_rings(inked)[1:]), _BAY_MOUTH / 2
    )
    return _rings(shapely.orient_polygons(bays))


def _rings(polygons: shapely.Polygon | NDArray[np.object_]) -> list[Points]:
    rings = shapely.get_rings(polygons)
    points, which = shapely.get_coordinates(rings, return_index=True)
    return np.split(points, np.flatnonzero(np.diff(which)) + 1)[: len(rings)]
