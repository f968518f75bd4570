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
from damier.grid.lattice import SOLID
from damier.grid.shapes import Grid
from damier.grid.shapes.base import Cells, Points
from damier.grid.silhouette import CLEARANCE, MAX_CELLS, Silhouette

NO_SIDE = 7
"""The side of a wall that never opens: no cell has it."""

_NOBODY = -1
_STEP_COST = 0.2  # A face prefers a near cell, to a far one through a wider opening.
_GAP, _MIN_GAP = 1.1, 0.85
_MAX_GAP_DISTANCE = 1.25
_ARROW_ROOM = np.array([0.8, 1.6, 2.4])  # How far out a gap must face open ground.


class Walls(NamedTuple):
    """Straight pieces of wall, each of which stands while a cell's side is shut."""

    ends: Points  # [piece, end]
    cells: Cells
    sides: Cells


class Gap(NamedTuple):
    """A stretch of the outer edge, by the distances along it."""

    start: float
    stop: float


@dataclass(frozen=True, eq=False)
class Fringe:
    """What a silhouette changes in the cells along it."""

    rings: list[Points]
    """Closed: the outer edge, anticlockwise on the page, then holes, clockwise."""
    faces: NDArray[np.object_]
    owners: Cells
    """The cell of each face. These cells have no other floor."""
    walls: Walls
    """They take the place of the sides that they name."""
    gaps: dict[int, Gap]
    """Where each cell that has room for a gate would have it."""

    def edge(self, start: float, stop: float) -> Points:
        """Return the outer edge between two distances, which may go round again."""
        ring = np.concatenate([self.rings[0], self.rings[0][1:]])
        along = _distances(ring)
        inner = along[(start < along) & (along < stop)]
        return _points_at(ring, np.concatenate([[start], inner, [stop]]))

    @property
    def perimeter(self) -> float:
        """The length of the outer edge."""
        return float(_distances(self.rings[0])[-1])

    def cell_at(self, x: float, y: float) -> int | None:
        """Return the cell whose face is under a point, if any."""
        found = self.owners[shapely.intersects_xy(self.faces, x, y)]
        return int(found[0]) if len(found) else None

    def floors(self, cells: Cells) -> list[Points]:
        """Return the closed rings of the faces of some cells."""
        rings = shapely.get_rings(self.faces[np.isin(self.owners, cells)])
        points, which = shapely.get_coordinates(rings, return_index=True)
        return np.split(points, np.flatnonzero(np.diff(which)) + 1)[: len(rings)]


def fringe_of(grid: Grid, mask: Mask, silhouette: Silhouette) -> Fringe | None:
    """Return a mask's fringe, or `None` if the silhouette leaves its cells no room."""
    return _fringe(grid, mask.tobytes(), silhouette)


def linked_pairs(grid: Grid, mask: Mask) -> Cells:
    """Return each two neighbours in a mask, the earlier first."""
    cells, sides = _members(grid, grid.links(mask))
    pairs = np.stack([cells, grid.across(cells, sides)], axis=1)
    return np.asarray(pairs[pairs[:, 0] < pairs[:, 1]])


@lru_cache(maxsize=256)
def _fringe(grid: Grid, present: bytes, silhouette: Silhouette) -> Fringe | None:
    mask, (shell, *holes) = np.frombuffer(present, np.bool_), silhouette.rings
    area = shapely.orient_polygons(shapely.Polygon(shell, holes), exterior_cw=True)
    if grid.size > MAX_CELLS or not area.is_valid or not _has_room(grid, mask, area):
        return None
    faces = _faces(grid, mask, area)
    cells = np.flatnonzero(mask)
    which, rooted = shapely.STRtree(shapely.points(grid.centres(cells))).query(
        faces, "contains"
    )
    owners = np.full(len(faces), _NOBODY)
    owners[which] = cells[rooted]
    ends, left, right = _segments(faces)
    is_root, inner = owners != _NOBODY, right != _NOBODY
    _adopt(owners, left[inner], right[inner], _lengths(ends[inner]))
    rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(area)]
    reshaped = np.isin(owners, [*owners[left[~inner]], *owners[~is_root]])
    parted = inner & (owners[left] < owners[right])
    on_edge = np.isin(_keys(ends[parted]), _keys(ends[~inner])).sum(axis=1) > 0
    left_in, right_in = left[parted], right[parted]
    walls = _walls(
        grid,
        ends[parted],
        np.stack([owners[left_in], owners[right_in]], axis=1),
        is_root[left_in] & is_root[right_in],
        on_edge,
    )
    gaps = _gaps(grid, area, ends[~inner], owners[left[~inner]])
    return Fringe(rings, faces[reshaped], owners[reshaped], walls, gaps)


def _has_room(grid: Grid, mask: Mask, area: shapely.Polygon) -> bool:
    """Tell whether an area holds all the passages, and stays on the grid."""
    crossings = grid.crossings(*linked_pairs(grid, mask).T)[0]
    points = np.concatenate([grid.centres(np.flatnonzero(mask)), crossings])
    core = area.buffer(0.05 - CLEARANCE, quad_segs=3)
    low, high = np.reshape(area.bounds, (2, 2))
    on_grid = (low > -1).all() and (high < np.add(grid.extent, 1)).all()
    return bool(on_grid and len(crossings) and shapely.contains_xy(core, points).all())


def _faces(grid: Grid, mask: Mask, area: shapely.Polygon) -> NDArray[np.object_]:
    """Cut an area along the sides of the cells near its edge. The rest stays whole."""
    cells, edge = np.flatnonzero(grid.links() != SOLID), area.boundary
    shapely.prepare([edge, area])
    centres, sides = grid.centres(cells), grid.edges(cells)
    radii = np.linalg.norm(sides[:, :, 0] - centres[:, None], axis=2).max(axis=1)
    plain = np.ones(grid.size, np.bool_)  # Wholly a cell's floor, or wholly outside.
    inside = shapely.contains_xy(area, centres)
    crossed = shapely.dwithin(edge, shapely.points(centres), radii + 0.01)
    plain[cells] = ~crossed & (mask[cells] == inside)
    near = (grid.links(plain) != grid.links())[cells] & (inside | crossed)
    ends = (sides[near].reshape(-1, 2, 2) + 1e-7).round(4)
    keys = np.sort(_keys(ends), axis=1)
    firsts = np.unique(keys[:, 0] + 1j * keys[:, 1], return_index=True)[1]
    lines = ends[firsts[keys[firsts, 0] != keys[firsts, 1]]]
    if grid.shape == "circle":
        lines = _bent(lines - grid.rows) + grid.rows
    noded = shapely.multilinestrings(lines) | edge
    faces = shapely.get_parts(shapely.polygonize([noded]))
    inside = shapely.contains(area, shapely.point_on_surface(faces))
    return np.asarray(faces[inside])


def _bent(ends: Points) -> Points:
    """Return five points along each side of a circle's cells, about the origin."""
    share = np.linspace(0, 1, 5)[:, None]
    points = ends[:, :1] * (1 - share) + ends[:, 1:] * share
    radii = np.linalg.norm(ends, axis=2, keepdims=True)
    wanted = radii[:, :1] * (1 - share) + radii[:, 1:] * share
    points[:, 1:-1] *= (wanted / np.linalg.norm(points, axis=2, keepdims=True))[:, 1:-1]
    return points


def _segments(faces: NDArray[np.object_]) -> tuple[Points, Cells, Cells]:
    """Return each face's straight pieces, with the face and the one across, if any."""
    rings, face_of = shapely.get_rings(faces, return_index=True)
    points, ring_of = shapely.get_coordinates(rings, return_index=True)
    firsts = np.flatnonzero(ring_of[1:] == ring_of[:-1])
    pieces = np.stack([firsts, firsts + 1], axis=1)
    ends, own = points[pieces], face_of[ring_of[firsts]]
    corner = np.unique(points.view(np.complex128), return_inverse=True)[1].ravel()
    low, high = np.sort(corner[pieces], axis=1).T
    order = np.lexsort((low, high))
    twins = np.flatnonzero((np.diff(low[order]) == 0) & (np.diff(high[order]) == 0))
    one, other = order[twins], order[twins + 1]
    across = np.full(len(own), _NOBODY)
    across[one], across[other] = own[other], own[one]
    return ends, own, across


def _adopt(owners: Cells, faces: Cells, others: Cells, widths: Points) -> None:
    """Give each face without a cell to a neighbour, the widest openings first."""
    openings: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    free = owners[others] == _NOBODY
    for face, other, width in zip(
        faces[free].tolist(), others[free].tolist(), widths[free].tolist(), strict=True
    ):
        openings[face][other] += width

    def offers(face: int, steps: int) -> list[tuple[float, int, int, int]]:
        return [
            (round(steps * _STEP_COST - min(width, 1), 4), steps, other, face)
            for other, width in openings[face].items()
        ]

    roots = np.flatnonzero(owners != _NOBODY).tolist()
    heap = sorted(offer for face in roots for offer in offers(face, 0))
    while heap:
        _cost, steps, face, parent = heapq.heappop(heap)
        if owners[face] == _NOBODY:
            owners[face] = owners[parent]
            for offer in offers(face, min(steps + 1, 2)):
                heapq.heappush(heap, offer)


def _walls(
    grid: Grid, ends: Points, pairs: Cells, on_side: Mask, on_edge: Mask
) -> Walls:
    """Return the pieces between two floors, unless they are just one whole side.

    A piece is `on_side` if it is part of the side between its pair of cells.
    """
    names = pairs[:, 0] * grid.size + pairs[:, 1]
    kept = np.isin(names, names[on_edge | ~on_side])
    ends, pairs, names, door = ends[kept], pairs[kept], names[kept], on_side[kept]
    corners = np.unique(_keys(ends) + 1j * names[:, None], return_inverse=True)[1]
    corners = corners.reshape(-1, 2)
    # A hole may cut a side in two. Only the part with the side's middle is a way.
    middles = grid.crossings(*pairs[door].T)[0]
    pieces = shapely.linestrings(ends[door])
    door[door] = shapely.distance(pieces, shapely.points(middles)) < CLEARANCE / 2
    while (more := np.isin(corners, corners[door]).any(axis=1) & ~door).any():
        door |= more
    sides, links = np.full(len(ends), NO_SIDE), grid.links()[pairs[:, 0]]
    for side in range(grid.side_count):
        facing = grid.across(pairs[:, 0], side) == pairs[:, 1]
        sides[door & facing & (links >> side & 1 > 0)] = side
    return Walls(ends, pairs[:, 0], sides)


def _gaps(
    grid: Grid, area: shapely.Polygon, ends: Points, owners: Cells
) -> dict[int, Gap]:
    """Return, for each cell, the nearest wide stretch of its edge that faces out."""
    ring = shapely.get_coordinates(area.exterior)
    cells, starts, stops = _stretches(area.exterior, ends, owners)
    wide = stops - starts >= _MIN_GAP
    cells, starts, stops = cells[wide], starts[wide], stops[wide]
    half = np.minimum(stops - starts, _GAP)[:, None] / 2
    first, last = starts[:, None] + half, stops[:, None] - half
    tried = first + (last - first) * np.linspace(0, 1, 9)
    points = _points_at(ring, tried[..., None] + half[..., None] * [-1, 0, 1])
    before, middle, after = np.moveaxis(points.view(np.complex128)[..., 0], -1, 0)
    width = abs(after - before)
    outward = (after - before) / np.maximum(width, 1e-9) * 1j
    ahead = middle[..., None] + outward[..., None] * _ARROW_ROOM
    surroundings = shapely.Polygon(ring).buffer(0.6, quad_segs=2)
    blocked = shapely.contains_xy(surroundings, ahead.real, ahead.imag).any(axis=-1)
    distance = abs(middle - grid.centres(cells).view(np.complex128)).round(6)
    distance[blocked | (width < _MIN_GAP)] = np.inf
    best, perimeter = distance.argmin(axis=1), area.exterior.length
    gaps = {}
    for run in np.argsort(-distance.min(axis=1), kind="stable").tolist():
        if distance[run, best[run]] <= _MAX_GAP_DISTANCE:
            start = float(tried[run, best[run]] - half[run, 0]) % perimeter
            gaps[int(cells[run])] = Gap(start, start + 2 * float(half[run, 0]))
    return gaps


def _stretches(
    ring: shapely.LinearRing, ends: Points, owners: Cells
) -> tuple[Cells, Points, Points]:
    """Return the cell, start and stop of each stretch of a ring with a single owner."""
    middles = shapely.points(ends.mean(axis=1))
    shapely.prepare(ring)
    outer = shapely.dwithin(ring, middles, 1e-6)
    along = shapely.line_locate_point(ring, middles[outer])
    order = np.argsort(along)
    cells, starts = owners[outer][order], (along - _lengths(ends[outer]) / 2)[order]
    begins = cells != np.roll(cells, 1)
    cells, starts = cells[begins], starts[begins]
    return cells, starts, np.append(starts[1:], starts[:1] + ring.length)


def _members(grid: Grid, sides: NDArray[np.uint8]) -> tuple[Cells, Cells]:
    cells, found = np.nonzero(sides[:, None] >> np.arange(grid.side_count) & 1)
    return cells, found


def _keys(points: Points) -> Points:
    """Return a number for each point: the same for points that coincide."""
    whole = np.rint(points * 20_000)
    return np.asarray(whole[..., 0] * 2**26 + whole[..., 1])


def _lengths(ends: Points) -> Points:
    return np.asarray(np.hypot(*(ends[:, 1] - ends[:, 0]).T))


def _distances(line: Points) -> Points:
    """Return how far along a line each of its corners is."""
    return np.append(0, np.hypot(*np.diff(line, axis=0).T).cumsum())


def _points_at(ring: Points, distances: Points) -> Points:
    along = _distances(ring)
    places = distances % along[-1]
    return np.stack([np.interp(places, along, axis) for axis in ring.T], axis=-1)
