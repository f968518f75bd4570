"""Laying a shape on a grid: the cells that it holds, and the curve round them.

A cell is kept where the shape leaves it room. Separate parts are joined by corridors,
and the shape is widened round those, so that no passage is ever pinched.
"""

from collections.abc import Callable

import numpy as np
import shapely

from damier.grid.components import Mask, bridged, label_components
from damier.grid.fringe import linked_pairs
from damier.grid.lattice import SOLID
from damier.grid.shapes import Grid
from damier.grid.shapes.base import Cells
from damier.grid.silhouette import CLEARANCE, MAX_CELLS, Silhouette

_MIN_GROWTH = 0.15  # The inner half of the outer wall, which would narrow the shape.
_MAX_GROWTH = 0.32
_THIN = 3  # A shape with limbs narrower than this grows more, to keep cells in them.
_MIN_NECK = 0.6
_TOLERANCE = 0.012
_DEPTH = CLEARANCE + 0.03  # Arcs are drawn as chords, and corners are rounded off.
_MIN_HOLE_AREA = 0.08
_MIN_ROOM_CELLS = 4


def fit(
    grid: Grid,
    shape: shapely.Geometry,
    box: tuple[float, float],
    join: Callable[[Grid, Mask], Mask] = bridged,
) -> tuple[Mask, Silhouette | None]:
    """Return the connected cells, and their curve, of a shape in a box from (0, 0)."""
    placed = _centred(grid, shape, box, 0)
    thickness = 2 * placed.area / placed.length
    growth = np.interp(thickness, [_THIN / 2, _THIN], [_MAX_GROWTH, _MIN_GROWTH])
    shape = _centred(grid, shape, box, growth + 0.02)
    if grid.size > MAX_CELLS:
        inside = [
            shapely.contains_xy(shape, grid.centres(part)) for part in grid.batches()
        ]
        return join(grid, np.concatenate(inside) & (grid.links() != SOLID)), None
    area = _tidied(shape.buffer(growth, quad_segs=4))
    cells = np.flatnonzero(grid.links() != SOLID)
    mask, touched = np.zeros((2, grid.size), np.bool_)
    core = area.buffer(-_DEPTH, quad_segs=4)
    mask[cells] = shapely.contains_xy(core, grid.centres(cells))
    touched[cells] = shapely.contains_xy(area, grid.centres(cells))
    tight = _tight_pairs(grid, mask, core)
    mask[tight[:, 1]] = False  # A slit or a small hole lies between the two.
    mask = _rooms(grid, mask, touched, area)
    if mask.sum() < 2:
        return np.zeros_like(mask), None
    mask = join(grid, bridged(grid, mask, through=touched))
    return mask, _curve(grid, mask, area, _tight_pairs(grid, mask, core))


def _curve(grid: Grid, mask: Mask, area: shapely.Geometry, tight: Cells) -> Silhouette:
    """Widen an area between some pairs of cells, and cut off what lies past a neck."""
    if len(tight):
        here, there = grid.centres(tight.T)
        steps = np.stack([here, grid.crossings(*tight.T)[0], there], axis=1)
        lines = shapely.line_merge(shapely.multilinestrings(steps.round(6)))
        area |= lines.buffer(_DEPTH + 0.02, quad_segs=6)
    parts = shapely.get_parts(_tidied(area).buffer(-_MIN_NECK / 2, quad_segs=3))
    inner = parts[shapely.contains_xy(parts, *grid.centres(mask.argmax())).argmax()]
    floor = _tidied(inner.buffer(_MIN_NECK / 2, quad_segs=5)).geoms[0]
    rings = map(shapely.get_coordinates, shapely.get_rings(floor))
    return Silhouette.from_rings(ring[:-1].round(3) for ring in rings)


def radius(shape: shapely.Geometry) -> float:
    """Return the radius of the smallest circle round a shape."""
    return float(shapely.minimum_bounding_radius(shape))


def _centred(
    grid: Grid, shape: shapely.Geometry, box: tuple[float, float], inset: float
) -> shapely.Geometry:
    """Return a shape as large as the grid allows, with its box from (0, 0)."""
    if grid.shape == "circle":
        disc = shapely.minimum_bounding_circle(shape)
        middle = np.array(disc.centroid.coords[0])
        zoom = (0.99 * grid.rows - inset) / radius(shape)
    else:
        middle = np.divide(box, 2)
        zoom = min(np.subtract(grid.extent, 2 * inset) / box)
    shift = np.divide(grid.extent, 2)
    return shapely.transform(shape, lambda points: (points - middle) * zoom + shift)


def _tidied(area: shapely.Geometry) -> shapely.MultiPolygon:
    """Return an area without needless corners, or holes that a wall would cover."""
    parts = shapely.get_parts(
        shapely.simplify(area, _TOLERANCE, preserve_topology=False)
    )
    for index in np.flatnonzero(shapely.get_num_interior_rings(parts)):
        rings = shapely.get_rings(parts[index])
        large = shapely.area(shapely.polygons(rings[1:])) > _MIN_HOLE_AREA
        parts[index] = shapely.Polygon(rings[0], list(rings[1:][large]))
    return shapely.multipolygons(parts)


def _tight_pairs(grid: Grid, mask: Mask, core: shapely.Geometry) -> Cells:
    """Return the neighbours between which the shape leaves too little room."""
    pairs = linked_pairs(grid, mask)
    roomy = shapely.contains_xy(core, grid.crossings(*pairs.T)[0])
    cells, deep = np.flatnonzero(mask), mask.copy()
    deep[cells] = shapely.contains_xy(core, grid.centres(cells))
    return np.asarray(pairs[~(roomy & deep[pairs].all(axis=1))])


def _rooms(grid: Grid, mask: Mask, touched: Mask, area: shapely.MultiPolygon) -> Mask:
    """Drop the stray cells of thin limbs, and give a cell to each part without one."""
    labels, count = label_components(grid, grid.links(mask))
    sizes = np.bincount(labels + 1, minlength=count + 1)[labels + 1] * mask
    mask, cells = sizes >= _MIN_ROOM_CELLS, np.flatnonzero(touched)
    centres = grid.centres(cells)
    for part in area.geoms:
        own = cells[shapely.contains_xy(part, centres)]
        if len(own) and not mask[own].any():
            depths = shapely.distance(part.boundary, shapely.points(grid.centres(own)))
            mask[own[depths.round(6) >= min(depths.round(6).max(), _DEPTH)]] = True
    return mask
