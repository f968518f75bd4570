"""Where the cells along a silhouette have room for a gate."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from damier.grid.faces import OUTSIDE, Faces
from damier.grid.shapes import Grid
from damier.grid.shapes.base import Cells, Plane, as_plane, as_points

_WIDTH, _MIN_WIDTH = 1.1, 0.85
_MAX_DISTANCE = 1.25  # From the middle of its cell.
_MIN_COUNT = 3  # A tiny maze takes its nearest gaps, however far.
_ARROW = np.array([0.8, 1.6, 2.4])  # How far out a gap must face open ground.
_ARROW_ROOM = 0.6
_WAY_ROOM = 0.36
_PLACES_TRIED = 7


class Gap(NamedTuple):
    """A stretch of a ring, by the distances along it."""

    start: float
    stop: float


class Ring:
    """A closed line, on which a place is a distance that may go round again."""

    def __init__(self, corners: Plane) -> None:
        self.corners = corners
        self._along = np.append(0, abs(np.diff(corners)).cumsum())
        self.length = float(self._along[-1])

    def at(self, places: ArrayLike) -> Plane:
        """Return the points at some places."""
        return np.asarray(
            np.interp(np.mod(places, self.length), self._along, self.corners)
        )

    def between(self, start: float, stop: float) -> Plane:
        """Return the line from one place to a later one."""
        along = np.append(self._along, self._along[1:] + self.length)
        return self.at([start, *along[(start < along) & (along < stop)], stop])


def find_gaps(grid: Grid, ring: Ring, faces: Faces, owners: Cells) -> dict[int, Gap]:
    """Return, for each cell, the nearest wide stretch of its edge that faces out."""
    cells, starts, stops = _stretches(ring, faces, owners)
    wide = stops - starts >= _MIN_WIDTH
    cells, starts, stops = cells[wide], starts[wide, None], stops[wide, None]
    width = np.minimum(stops - starts, _WIDTH)
    tried = starts + (stops - width - starts) * np.linspace(0, 1, _PLACES_TRIED)
    first, middle, last = (ring.at(tried + width * share) for share in (0, 0.5, 1))
    outward = np.exp(1j * np.angle(last - first)) * 1j
    ahead = middle[..., None] + outward[..., None] * _ARROW
    taken = shapely.Polygon(as_points(ring.corners)).buffer(_ARROW_ROOM, quad_segs=2)
    taken = shapely.Polygon(taken.exterior)  # With the bays that it closes.
    centres = as_plane(grid.centres(cells))
    distances = abs(middle - centres[:, None]).round(6)
    blocked = shapely.contains_xy(taken, ahead.real, ahead.imag).any(axis=2)
    distances[blocked | (abs(last - first) < _MIN_WIDTH)] = np.inf
    best = np.arange(len(cells)), distances.argmin(axis=1)
    distances, starts = distances[best], tried[best] % ring.length
    ways = np.stack([centres, middle[best]], axis=1)
    distances[_obstructed(ways, faces, owners)] += 10 * _MAX_DISTANCE
    gaps: dict[int, Gap] = {}
    order = np.argsort(distances, kind="stable")
    for cell, distance, start, stop in zip(
        *(
            each[order].tolist()
            for each in (cells, distances, starts, starts + width[:, 0])
        ),
        strict=True,
    ):
        if distance < (_MAX_DISTANCE if len(gaps) >= _MIN_COUNT else np.inf):
            gaps.setdefault(cell, Gap(start, stop))
    return gaps


def _obstructed(ways: Plane, faces: Faces, owners: Cells) -> Cells:
    """Return the indices of the straight ways that pass close to a wall's corner."""
    parted = (faces.across != OUTSIDE) & (owners[faces.own] < owners[faces.across])
    corners = shapely.points(as_points(np.unique(faces.ends[parted])))
    lines = shapely.linestrings(as_points(ways))
    return np.asarray(shapely.STRtree(corners).query(lines, "dwithin", _WAY_ROOM)[0])


def _stretches(
    ring: Ring, faces: Faces, owners: Cells
) -> tuple[Cells, NDArray[np.float64], NDArray[np.float64]]:
    """Return the cell, start and stop of each stretch of a ring with a single owner."""
    outer = np.flatnonzero(faces.across == OUTSIDE)
    tails, heads = faces.corners[outer].T.tolist()
    leaving = {tail: edge for edge, tail in enumerate(tails)}
    chain = [int(abs(faces.ends[outer, 0] - ring.corners[0]).argmin())]
    del leaving[tails[chain[0]]]
    while heads[chain[-1]] in leaving:
        chain.append(leaving.pop(heads[chain[-1]]))
    cells, lengths = (
        owners[faces.own[outer[chain]]],
        abs(np.diff(faces.ends[outer[chain]])),
    )
    begins = cells != np.roll(cells, 1)
    starts = (lengths.cumsum() - lengths.ravel())[begins]
    return cells[begins], starts, np.append(starts[1:], starts[:1] + ring.length)
