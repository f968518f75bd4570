"""Joining the letters of a text in a chain, so that a route must pass through each."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from damier.grid.components import Mask, bridged, label_components
from damier.grid.shapes import Grid
from damier.grid.shapes.base import Cells

Boxes = NDArray[np.float64]
"""`[letter, corner, axis]`: the top left and the bottom right of each letter's ink."""

_MOSTLY = 0.85
_FAR = 0.43


class LetterChain:
    """Joins a text's cells, and then knows where the route may begin and end."""

    def __init__(self, boxes: Boxes) -> None:
        self.boxes = boxes
        self.ends: tuple[Mask, Mask] | None = None

    def join(self, grid: Grid, mask: Mask) -> Mask:
        """Add a corridor from each letter to the next, clear of all the others."""
        if not mask.any():
            return mask
        letters = mask
        bodies, corridor = self._bodies(grid, mask), np.zeros_like(mask)
        for letter, following in pairwise(bodies):
            if _widened(grid, _mask_of(grid, letter))[following].any():
                continue  # They touch already.
            for origin in (_far_side(grid, letter, corridor, following), letter):
                own = _mask_of(grid, np.concatenate([origin, following]))
                clear = own | ~_widened(grid, mask & ~own)
                if (added := bridged(grid, own, through=clear) & ~mask).any():
                    break
            mask, corridor = mask | added, added
        if len(bodies) > 1:
            first, last = (_far(grid, bodies[at], mask & ~letters) for at in (0, -1))
            self.ends = _mask_of(grid, first), _mask_of(grid, last)
        return bridged(grid, mask)

    def _bodies(self, grid: Grid, mask: Mask) -> list[Cells]:
        """Return the cells of each letter that has any, without its dots or accents."""
        cells = np.flatnonzero(mask)
        parts = label_components(grid, grid.links(mask))[0][cells]
        letters = self._nearest_boxes(grid.centres(cells))
        for part in np.unique(parts):  # Else it is several letters, run together.
            votes = np.bincount(letters[parts == part])
            if votes.max() > _MOSTLY * votes.sum():
                letters[parts == part] = votes.argmax()
        owns = (letters == letter for letter in np.unique(letters))
        return [
            cells[own & (parts == np.bincount(parts[own]).argmax())] for own in owns
        ]

    def _nearest_boxes(self, centres: NDArray[np.float64]) -> NDArray[np.intp]:
        """Lay the boxes over all the cells, and return the one nearest to each."""
        low, high = self.boxes[:, 0].min(axis=0), self.boxes[:, 1].max(axis=0)
        places = centres - centres.min(axis=0) + 0.5
        places = low + places * (high - low) / (places.max(axis=0) + 0.5)
        nearest, least = np.zeros(len(places), np.intp), np.full(len(places), np.inf)
        for letter, (corner, far_corner) in enumerate(self.boxes):
            outside = np.maximum(corner - places, places - far_corner).max(axis=1)
            outside = outside.round(6)  # So that ties are ties on every platform.
            nearest[outside < least] = letter
            least = np.minimum(least, outside)
        return nearest


def _far(grid: Grid, letter: Cells, corridor: Mask) -> Cells:
    """Return the cells of a letter that are well away from where a corridor enters."""
    doors = letter[_widened(grid, corridor)[letter]]
    if not len(doors):
        return letter
    reach = _distances(grid, letter, doors)
    return np.asarray(letter[reach >= _FAR * reach.max()])


def _far_side(grid: Grid, letter: Cells, corridor: Mask, following: Cells) -> Cells:
    """Return the patch of those that is nearest to the following letter."""
    far = _far(grid, letter, corridor)
    parts = label_components(grid, grid.links(_mask_of(grid, far)))[0][far]
    return far[parts == parts[_distances(grid, far, following).argmin()]]  # type: ignore[no-any-return]


def _distances(grid: Grid, cells: Cells, others: Cells) -> NDArray[np.float64]:
    """Return how far each cell is from the middle of some others."""
    offsets = grid.centres(cells) - grid.centres(others).mean(axis=0)
    return np.asarray(np.hypot(*offsets.T).round(6))


def _mask_of(grid: Grid, cells: Cells) -> Mask:
    mask = np.zeros(grid.size, np.bool_)
    mask[cells] = True
    return mask


def _widened(grid: Grid, mask: Mask) -> Mask:
    """Return a mask with its cells' neighbours added."""
    widened, links = mask.copy(), grid.links()
    for side in range(grid.side_count):
        widened[grid.across(np.flatnonzero(mask & (links >> side & 1)), side)] = True
    return widened
