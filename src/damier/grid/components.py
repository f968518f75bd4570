"""The connected components of a mask: labelling them, and bridging them into one."""

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import kernel
from damier.grid.lattice import SOLID, Lattice, Sides, across
from damier.grid.shapes import Grid
from damier.grid.trees.kruskal import unite

Mask = NDArray[np.bool_]
"""For each cell of a grid, whether it is there."""

NO_COMPONENT = -1


def label_components(grid: Grid, links: Sides) -> tuple[NDArray[np.int32], int]:
    """Return each cell's component, or `NO_COMPONENT`, and how many there are."""
    labels = np.full(grid.size, NO_COMPONENT, np.int32)
    queue, origins = np.empty((2, grid.size), np.int32)
    return labels, _number(grid.lattice, links, labels, origins, queue)


def bridged(grid: Grid, mask: Mask, through: Mask | None = None) -> Mask:
    """Return a mask with the shortest corridors added that join its components.

    A breadth-first search starts from all of them at once. Where two meet is a
    possible bridge, and Kruskal's algorithm takes the shortest that are needed.
    Corridors keep to the cells of `through`, if given, and then may not join them all.
    """
    labels, count = label_components(grid, grid.links(mask))
    if count <= 1:
        return mask
    links, inside = grid.links(through), np.flatnonzero(labels != NO_COMPONENT)
    queue, origins = np.empty((2, grid.size), np.int32)
    queue[: len(inside)] = inside
    _spread(grid.lattice, links, labels, origins, queue, len(inside))
    parents, joined = np.full(count, -1, np.int32), mask.copy()
    for halves in _bridges(grid, links, mask, labels, origins).tolist():
        if unite(parents, *labels[halves].tolist()):
            for cell in halves:
                while not joined[cell]:
                    joined[cell] = True
                    cell = origins[cell]
    return joined


def _bridges(
    grid: Grid,
    links: Sides,
    mask: Mask,
    labels: NDArray[np.int32],
    origins: NDArray[np.int32],
) -> NDArray[np.int64]:
    """Return, shortest first, a pair of cells where each two components meet."""
    meetings = []
    for side in range(grid.side_count):
        cells = np.flatnonzero(links >> side & 1)
        others = grid.across(cells, side)
        differ = labels[cells] < labels[others]
        meetings.append(np.stack([cells[differ], others[differ]], axis=1))
    pairs = np.concatenate(meetings)
    lengths, ends = np.zeros(len(pairs), np.int64), pairs.copy()
    while (outside := ~mask[ends]).any():
        lengths += outside.sum(axis=1)
        ends[outside] = origins[ends[outside]]
    low, high = labels[pairs].T
    order = np.lexsort((pairs[:, 0], lengths, high, low))
    keys = np.stack([low, high, lengths], axis=1)[order]
    _, firsts, ties = np.unique(keys, return_index=True, return_counts=True, axis=0)
    # Of equal bridges, the middle one looks meant.
    chosen = order[firsts + ties // 2]
    return np.asarray(pairs[chosen[np.argsort(lengths[chosen], kind="stable")]])


@kernel
def _number(
    lattice: Lattice,
    links: Sides,
    labels: NDArray[np.int32],
    origins: NDArray[np.int32],
    queue: NDArray[np.int32],
) -> int:
    count = 0
    for cell in range(len(links)):
        if links[cell] != SOLID and labels[cell] == NO_COMPONENT:
            labels[cell], queue[0] = count, cell
            _spread(lattice, links, labels, origins, queue, 1)
            count += 1
    return count


@kernel
def _spread(
    lattice: Lattice,
    links: Sides,
    labels: NDArray[np.int32],
    origins: NDArray[np.int32],
    queue: NDArray[np.int32],
    tail: int,
) -> None:
    """Give each cell the label of the nearest one queued, and note the way back."""
    head = 0
    while head < tail:
        cell = queue[head]
        head += 1
        for side in range(lattice.steps.shape[1]):
            other = across(lattice, cell, side)
            if links[cell] >> side & 1 and labels[other] == NO_COMPONENT:
                labels[other], origins[other] = labels[cell], cell
                queue[tail] = other
                tail += 1
