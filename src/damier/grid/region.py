"""The cells that a maze fills, and the places on them where it may begin or end."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from damier.grid.components import Mask, label_components
from damier.grid.lattice import SOLID, Sides
from damier.grid.shapes import Grid
from damier.grid.silhouette import Silhouette


@dataclass(frozen=True, eq=False)
class Region:
    """A grid, or the connected cells of it that a mask keeps."""

    grid: Grid
    mask: Mask | None = None
    silhouette: Silhouette | None = None
    end_cells: tuple[Mask, Mask] | None = None
    """Where the start must be, and the exit: in a text's first letter and its last."""
    _facing: dict[int, list[int]] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def links(self) -> Sides:
        """Each cell's sides that have a neighbour."""
        return self.grid.links(self.mask)

    @cached_property
    def rim(self) -> NDArray[np.int32]:
        """The cells of the outer wall with room for a gate; none is on a hole."""
        rim = np.flatnonzero(self._outward).astype(np.int32)
        if self.mask is None or self.silhouette is None:
            return rim
        from damier.grid.fringe import fringe_of  # Shapely is slow to import.

        fringe = fringe_of(self.grid, self.mask, self.silhouette)
        roomy = rim[np.isin(rim, list(fringe.gaps) if fringe else [])]
        return roomy if len(roomy) > 1 else rim

    @cached_property
    def end_rims(self) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """The parts of the rim where the start may be, and the exit."""
        if self.end_cells is None:
            return self.rim, self.rim
        starts, exits = (self.rim[cells[self.rim]] for cells in self.end_cells)
        return (starts, exits) if len(starts) and len(exits) else (self.rim, self.rim)

    @cached_property
    def corners(self) -> tuple[int, int]:
        """The top left and bottom right cells; a whole circle's top and bottom."""
        grid = self.grid
        if self.mask is None:
            if grid.shape == "circle":
                return grid.size - grid.cols, grid.size - (grid.cols + 1) // 2
            return 0, grid.size - 1
        starts, exits = self.end_rims[0], self.end_rims[1][::-1]
        # Rounded, so that ties are ties on every platform.
        low, high = (grid.centres(rim).sum(axis=1).round(6) for rim in (starts, exits))
        return int(starts[low.argmin()]), int(exits[high.argmax()])

    @cached_property
    def centre(self) -> int:
        """The cell nearest to the middle."""
        grid = self.grid
        if self.mask is None:
            middle = grid.rows // 2 * grid.cols + grid.cols // 2
            return 0 if grid.shape == "circle" else middle
        cells = np.flatnonzero(self.links != SOLID)
        points = grid.centres(cells)
        distances = np.square(points - points.mean(axis=0)).sum(axis=1)
        return int(cells[distances.round(6).argmin()])

    def gate_side(self, cell: int, entering: bool) -> int:
        """Return a rim cell's outer side that faces most up or, leaving, most down."""
        if cell not in self._facing:
            outer = self.grid.own_sides(cell) & ~self.links[cell]
            outer = outer if self.mask is None else self._outward[cell]
            sides = [side for side in range(self.grid.side_count) if outer >> side & 1]
            upward = np.cos(np.radians(self.grid.bearings(cell) - 10))
            self._facing[cell] = sorted(sides, key=upward.item)
        return self._facing[cell][-1 if entering else 0]

    @cached_property
    def _outward(self) -> Sides:
        """Each cell's sides that face the outside."""
        grid, whole = self.grid, self.grid.links()
        edge = np.zeros((grid.rows, grid.cols), np.bool_)
        edge[[0, -1]] = edge[:, [0, -1]] = True
        border = np.flatnonzero(edge.ravel() & (whole != SOLID))
        outward = np.zeros(grid.size, np.uint8)
        outward[border] = grid.own_sides(border) & ~whole[border]
        if self.mask is None:
            return outward
        voids, _ = label_components(grid, grid.links(~self.mask))
        outside = np.isin(voids, voids[(outward > 0) & ~self.mask])
        for side in range(grid.side_count):
            cells = np.flatnonzero((whole & ~self.links) >> side & self.mask)
            outward[cells[outside[grid.across(cells, side)]]] |= 1 << side
        outward[~self.mask] = 0
        return outward
