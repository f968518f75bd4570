"""A square maze as its passages, each a pair of positions, in the order opened."""

from collections.abc import Sized

import numpy as np
from numpy.typing import ArrayLike, NDArray

from damier.core.arguments import as_array
from damier.core.errors import InputError
from damier.core.language import Phrase, _
from damier.grid.shapes import new_grid
from damier.maze.model import Maze, square_cells


def read_passages(passages: ArrayLike) -> NDArray[np.int64]:
    """Return `[passage, end, row or column]`."""
    given = as_array(passages)
    none = isinstance(passages, Sized) and not len(passages)
    if not none and (given.shape[1:] != (2, 2) or given.dtype.kind not in "iu"):
        raise InputError(_("expected a list of passages, such as ((0, 0), (0, 1))"))
    return given.astype(np.int64).reshape(-1, 2, 2)


def from_passages(
    passages: ArrayLike, rows: int | None = None, cols: int | None = None
) -> Maze:
    """Make a maze from corner to corner; by default, the smallest that holds them."""
    ends = read_passages(passages)
    height, width = (ends.max(axis=(0, 1), initial=0) + 1).tolist()
    grid = new_grid("square", rows or height, cols or width)
    shape = grid.rows, grid.cols

    def refuse(faults: NDArray[np.bool_], cause: Phrase) -> None:
        if faults.any():
            at = int(faults.argmax())
            one, other = map(tuple, ends[at].tolist())
            place = _(
                "passage {number}, from {one} to {other}",
                number=at + 1,
                one=one,
                other=other,
            )
            raise InputError(_("{place}: {cause}", place=place, cause=cause))

    refuse(
        np.asarray(((ends < 0) | (ends >= shape)).any(axis=(1, 2))),
        _("it leaves the grid"),
    )
    steps, corners = abs(ends[:, 1] - ends[:, 0]), ends.min(axis=1)
    refuse(steps.sum(axis=1) != 1, _("these cells are not neighbours"))
    walls = np.ravel_multi_index((steps[:, 1], *corners.T), (2, *shape))
    again = np.ones(len(walls), np.bool_)
    again[np.unique(walls, return_index=True)[1]] = False
    refuse(again, _("it is open already"))
    opened = np.zeros((2, *shape), np.uint8)
    opened.flat[walls] = 1
    cells = square_cells(np.zeros(shape, np.bool_), opened[0, :-1], opened[1, :, :-1])
    return Maze(grid, cells, 0, (grid.size - 1,), trusted=True)
