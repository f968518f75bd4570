"""What keeps a maze from being perfect: a sealed cell, or else a loop."""

from typing import NamedTuple

import numpy as np

from damier.core.language import Phrase, _
from damier.grid.components import label_components
from damier.grid.distances import WAY_BACK, flood, trace_back
from damier.grid.lattice import SOLID
from damier.maze.model import Maze, Position

_MAX_CELLS_NAMED = 8


class Flaw(NamedTuple):
    """A cell of the smallest separate part, or a loop's cells; neither if perfect."""

    sealed: Position | None = None
    loop: tuple[Position, ...] | None = None

    @property
    def words(self) -> Phrase | None:
        """The same, for people."""
        if self.sealed:
            return _("the cell {cell} is sealed off", cell=self.sealed)
        if not self.loop:
            return None
        cells = " ".join(map(str, self.loop[:_MAX_CELLS_NAMED]))
        cells += " …" * (len(self.loop) > _MAX_CELLS_NAMED)
        return _(
            "a loop of {count} cells runs through {cells}",
            count=len(self.loop),
            cells=cells,
        )


def find_flaw(maze: Maze) -> Flaw:
    """Flood a maze: a cell not reached is sealed, a passage not taken is a loop."""
    present, grid = maze.cells != SOLID, maze.grid
    if not present.any():
        return Flaw()
    start = int(present.argmax()) if maze.start_cell is None else maze.start_cell
    marks, queue = np.zeros(grid.size, np.uint8), np.empty(grid.size, np.int32)
    if flood(maze.lattice, maze.cells, start, marks, queue) < present.sum():
        labels = label_components(grid, maze.cells.copy())[0][present]
        firsts, sizes = np.unique(labels, return_index=True, return_counts=True)[1:]
        sealed = np.flatnonzero(present)[firsts[sizes == sizes.min()].min()]
        return Flaw(sealed=maze.position(sealed))
    for batch in grid.batches():
        for side in range(grid.side_count):
            opened = maze.cells[batch] >> side & 1 > 0
            here = batch[opened & (marks[batch] & WAY_BACK != side)]
            there = grid.across(here, side)
            untaken = marks[there] & WAY_BACK != grid.back(here, side)
            if untaken.any():
                one, other = (
                    queue[: trace_back(maze.lattice, marks, int(end), queue)][
                        ::-1
                    ].copy()
                    for end in (here[untaken][0], there[untaken][0])
                )
                common = min(len(one), len(other))
                shared = int(np.count_nonzero(one[:common] == other[:common]))
                loop = [*one[shared - 1 :], *other[shared:][::-1]]
                return Flaw(loop=tuple(map(maze.position, loop)))
    return Flaw()
