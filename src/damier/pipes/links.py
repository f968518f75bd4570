"""How the tiles of a board connect as they lie. Nothing here needs compiling."""

import numpy as np
from numpy.typing import NDArray

from damier.grid.lattice import SIDE_COUNT
from damier.pipes.model import Board
from damier.pipes.tiles import BOTTOM, RIGHT, Tiles, across, facing


def joined_sides(board: Board) -> Tiles:
    """Return the connectors of each tile that meet another."""
    return board.tiles & facing(board.tiles) & ~board.walls()


def components(
    count: int, near: NDArray[np.integer], far: NDArray[np.integer]
) -> NDArray[np.int32]:
    """Label each node of a graph with the lowest one that edges join it to.

    Each round hooks every label under a lower one beside it, then shortens the
    chains, so the number of rounds is about the logarithm of the size.
    """
    labels = np.arange(count, dtype=np.int32)
    while (apart := near != far).any():
        near, far = near[apart], far[apart]
        np.minimum.at(labels, np.maximum(near, far), np.minimum(near, far))
        while ((shorter := labels[labels]) != labels).any():
            labels = shorter
        near, far = labels[near], labels[far]
    return labels


def networks(board: Board) -> NDArray[np.int32]:
    """Label each cell with the first cell, row by row, that it is joined to."""
    joined = joined_sides(board)
    cells = np.arange(joined.size, dtype=np.int32).reshape(joined.shape)
    sides = [(side, joined & side != 0) for side in (BOTTOM, RIGHT)]
    near = np.concatenate([cells[mask] for _side, mask in sides])
    far = np.concatenate([across(cells, side)[mask] for side, mask in sides])
    return components(cells.size, near, far).reshape(joined.shape)


def source(board: Board) -> tuple[int, int]:
    """Return the tile from which a net lights up: the one nearest the centre."""
    rows, cols = np.nonzero(board.tiles)
    if not len(rows):
        return board.rows // 2, board.cols // 2
    nearest = np.hypot(rows - board.rows // 2, cols - board.cols // 2).argmin()
    return int(rows[nearest]), int(cols[nearest])


def lit(board: Board) -> NDArray[np.bool_]:
    """Return which tiles light up: the matched, or in a net those fed by its source."""
    fed: NDArray[np.bool_] = board.tiles > 0
    if board.rules == "loop":
        fed &= joined_sides(board) == board.tiles
    else:
        labels = networks(board)
        fed &= labels == labels[source(board)]
    return fed


def obeys_rules(board: Board) -> bool:
    """Return whether the tiles, as they lie, obey the board's rules."""
    if (joined_sides(board) != board.tiles).any():
        return False
    count = np.count_nonzero(board.tiles)
    if board.rules == "loop" or not count:
        return True
    tree_sized = SIDE_COUNT[board.tiles].sum() == 2 * (count - 1)
    return bool(tree_sized and lit(board).sum() == count)
