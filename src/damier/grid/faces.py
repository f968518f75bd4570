"""The faces into which a grid's lines cut a polygon. Points are complex numbers."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from damier.grid.components import Mask
from damier.grid.lattice import SOLID
from damier.grid.shapes import Grid
from damier.grid.shapes.base import Cells, Plane, as_plane, as_points

OUTSIDE = -1
_MIN_STRAIT = 0.4  # Two walls any closer may run into one.
_INWARD = -1e-8j  # Turns an edge into a tiny step towards its face.


class Faces(NamedTuple):
    """Polygons, and their straight edges, which go anticlockwise on the page."""

    polygons: NDArray[np.object_]
    ends: Plane  # [edge, end]
    corners: Cells  # The same, numbered: equal where points are.
    own: Cells  # The face of each edge.
    across: Cells  # The face on its other side, or `OUTSIDE`.


def cut_faces(grid: Grid, mask: Mask, area: shapely.Polygon) -> Faces:
    """Cut an area along the sides of the cells near its edge. The rest stays whole."""
    lines = _lines_near_edge(grid, mask, area)
    cuts = shapely.linestrings(
        as_points(np.concatenate([lines, _straits(area, lines)]))
    )
    shapely.prepare(area)
    noded = (
        shapely.multilinestrings(cuts[shapely.intersects(area, cuts)]) | area.boundary
    )
    polygons = shapely.get_parts(
        shapely.orient_polygons(shapely.polygonize([noded]), exterior_cw=True)
    )
    rings, face_of = shapely.get_rings(polygons, return_index=True)
    points, ring_of = shapely.get_coordinates(rings, return_index=True)
    firsts = np.flatnonzero(ring_of[1:] == ring_of[:-1])
    ends = as_plane(points)[np.stack([firsts, firsts + 1], axis=1)]
    own = face_of[ring_of[firsts]]
    run = ends[:, 1] - ends[:, 0]
    order = np.lexsort((abs(run), own))
    longest = order[np.append(np.diff(own[order]) > 0, True)]
    within = ends[longest].mean(axis=1) + run[longest] * _INWARD
    inside = shapely.contains_xy(area, within.real, within.imag)
    ends, own = ends[inside[own]], (inside.cumsum() - 1)[own[inside[own]]]
    corners = np.unique(ends, return_inverse=True)[1].reshape(-1, 2)
    return Faces(polygons[inside], ends, corners, own, _across(corners, own))


def _across(corners: Cells, own: Cells) -> Cells:
    names = corners.min(axis=1) * corners.size + corners.max(axis=1)
    order = np.argsort(names)
    twins = np.flatnonzero(np.diff(names[order]) == 0)
    one, other = order[twins], order[twins + 1]
    across = np.full(len(own), OUTSIDE)
    across[one], across[other] = own[other], own[one]
    return across


def _lines_near_edge(grid: Grid, mask: Mask, area: shapely.Polygon) -> Plane:
    """Return the sides of the cells that are not plain, and of their neighbours.

    A plain cell is either in the mask and wholly in the area, or wholly out of both.
    """
    links = grid.links()
    cells = np.flatnonzero(links != SOLID)
    centres, corners = as_plane(grid.centres(cells)), as_plane(grid.corners(cells))
    radius = np.median(abs(corners - centres[:, None]).max(axis=1))
    reach = 1.1 if grid.shape == "circle" else radius + 0.06
    touching, deep = (
        shapely.contains_xy(area.buffer(by, quad_segs=3), centres.real, centres.imag)
        for by in (reach, -reach)
    )
    plain = np.ones(grid.size, np.bool_)
    plain[cells] = np.where(mask[cells], deep, ~touching)
    corners = corners[(grid.links(plain) != links)[cells] & touching]
    corners = (corners + 1e-7 + 1e-7j).round(4)  # The same from whichever cell.
    sides = np.stack([corners, np.roll(corners, -1, axis=1)], axis=2).reshape(-1, 2)
    sides = np.sort(sides[sides[:, 0] != sides[:, 1]], axis=1)
    sides = sides[np.unique(sides.sum(axis=1).round(6), return_index=True)[1]]
    return _bent(sides, grid.rows * (1 + 1j)) if grid.shape == "circle" else sides


def _bent(sides: Plane, centre: complex) -> Plane:
    """Return each side of a circle's cells in pieces: four of them, for an arc."""
    first, last = (sides - centre).T
    curved = abs(abs(last) - abs(first)) < 0.5
    points = centre + first[curved, None] * (last / first)[curved, None] ** np.linspace(
        0, 1, 5
    )
    points[:, [0, -1]] = sides[curved]
    pieces = np.stack([points[:, :-1], points[:, 1:]], axis=2).reshape(-1, 2)
    return np.concatenate([sides[~curved], pieces])


def _straits(area: shapely.Polygon, lines: Plane) -> Plane:
    """Return a short cut wherever a notch or a hole all but touches a line.

    Ink will close the strait, so the floors on its two sides are separate faces.
    """
    rings = [
        as_plane(shapely.get_coordinates(ring))[1:] for ring in shapely.get_rings(area)
    ]
    before, tips, after = (
        np.concatenate([np.roll(ring, shift) for ring in rings]) for shift in (1, 0, -1)
    )
    notches = np.flatnonzero(((after - tips) * (tips - before).conj()).imag > 0)
    middles = shapely.STRtree(shapely.points(as_points(lines.mean(axis=1))))
    half = (abs(np.diff(lines)).max() / 2 + _MIN_STRAIT) * (1 + 1j)
    low, high = tips[notches] - half, tips[notches] + half
    which, near = middles.query(shapely.box(low.real, low.imag, high.real, high.imag))
    before, tips, after = (each[notches[which]] for each in (before, tips, after))
    start, run = lines[near, 0], lines[near, 1] - lines[near, 0]
    reach = start + run * ((tips - start) / run).real.clip(0, 1) - tips
    nearest = ((np.stack([before, after]) - tips) * reach.conj()).real.max(axis=0) < 0
    kept = nearest & (abs(reach) < _MIN_STRAIT)
    return np.asarray(tips[kept, None] + reach[kept, None] * np.array([-0.01, 1.01]))
