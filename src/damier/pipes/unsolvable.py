"""A board that cannot be solved, made by swapping two tiles."""

from random import Random

import numpy as np

from damier.core.status import Status
from damier.grid.lattice import SIDE_COUNT
from damier.pipes.model import Board
from damier.pipes.solve import solve
from damier.pipes.tiles import CROSS, SHAPES, TURNED, Tiles, facing
from damier.puzzle.columns import Row

_SWAPS_TRIED = 100


def unsolvable_twin(board: Board, chance: Random) -> tuple[Board, Row] | None:
    """Return a board with two tiles swapped, and its columns.

    The two places have as many walls, and one colour on a chessboard, so that no count
    of connectors tells. Each tile still fits beside its neighbours, taken alone.
    """
    walls, shapes = board.walls(), SHAPES[board.tiles].ravel()
    colours = np.add.outer(range(board.rows), range(board.cols)) % 2
    sorts = (2 * SIDE_COUNT[walls] + colours).ravel()
    connectors = SIDE_COUNT[shapes].astype(int)
    for _try in range(_SWAPS_TRIED):
        one = chance.randrange(len(shapes))
        alike = (sorts == sorts[one]) & (abs(connectors - connectors[one]) <= 1)
        if not (others := np.flatnonzero(alike & (shapes != shapes[one])).tolist()):
            continue
        other, tiles = chance.choice(others), board.tiles.copy()
        tiles.flat[[one, other]] = tiles.flat[[other, one]]
        if not _fits_locally(tiles, walls):
            continue
        if solve(twin := board.with_tiles(tiles)).status == Status.UNSOLVABLE:
            nothing = np.zeros_like(tiles)
            return twin, {"tiles": tiles, "solution": nothing, "turns": nothing}
    return None


def _fits_locally(tiles: Tiles, walls: Tiles) -> bool:
    """Say whether each tile has a turn that suits the walls and every neighbour."""
    turns = TURNED[tiles]
    clear = turns & walls[..., None] == 0
    may = facing(np.bitwise_or.reduce(turns, -1, where=clear, initial=0))
    must = facing(np.bitwise_and.reduce(turns, -1, where=clear, initial=CROSS))
    fits = clear & (turns & ~may[..., None] == 0) & (~turns & must[..., None] == 0)
    return bool(fits.any(-1).all())
