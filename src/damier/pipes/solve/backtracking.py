"""Backtracking over what propagation leaves, one independent part at a time.

A *part* is a set of tiles linked by undecided sides. Under loop rules parts do not
affect each other, so their counts multiply. A net's parts must form one tree, so
they are searched as one. A part that costs too many dead ends is handed back.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.grid.lattice import across
from damier.pipes.solve.propagation import (
    DONE,
    FITS,
    IMPOSSIBLE,
    PAUSED,
    STALLED,
    Records,
    State,
    assume,
    fitting,
    undecided,
    undo,
    whole,
)
from damier.pipes.tiles import CROSS, Tiles

PATIENCE = 500
"""The dead ends allowed in a part, and again for each solution that it yields."""

UNSEEN = 0xFF
_CHOICE = np.dtype([("index", np.int32), ("mark", np.int32), ("left", np.uint8)])
_PROGRESS = np.dtype(
    [
        (name, np.int64)
        for name in (
            *("cursor", "size", "height", "found", "patience"),
            *("total", "limit"),
        )
    ]
)


class Search(NamedTuple):
    """A search that can pause. Its `total` is the count so far, up to `limit`."""

    solution: Tiles  # The first found; within a part, also the rotations to try first.
    part: NDArray[np.int32]
    choices: Records  # Where each is in the part and on the trail, and what is `left`.
    progress: Records


def new_search(size: int, limit: int) -> Search:
    """Return a search that counts up to `limit` solutions."""
    search = Search(
        np.full(size, UNSEEN, np.uint8),
        np.empty(size, np.int32),
        np.empty(size + 1, _CHOICE),
        np.zeros(1, _PROGRESS),
    )
    search.progress["total"], search.progress["limit"] = 1, limit
    return search


@inlined
def _gather(state: State, search: Search) -> None:
    """Move on to the next part, and list its tiles from neighbour to neighbour."""
    progress, solution, part = search.progress[0], search.solution, search.part
    size = head = 0
    start = progress["cursor"]
    while start < len(solution) and (not size or len(state.groups)):
        if not undecided(state, start):
            solution[start] = state.known[start] & CROSS
        elif solution[start] == UNSEEN:
            solution[start], part[size] = state.tiles[start], start
            size += 1
        while head < size:
            cell = whole(part[head])
            head += 1
            for side in range(4):
                if undecided(state, cell) >> side & 1:
                    other = across(state.lattice, cell, side)
                    if solution[other] == UNSEEN:
                        solution[other], part[size] = state.tiles[other], other
                        size += 1
        start += 1
    progress["cursor"], progress["size"] = start, size


@inlined
def _descend(state: State, search: Search, index: int) -> None:
    """Open a choice at the next undecided tile or, with none left, count a solution."""
    progress, part = search.progress[0], search.part
    while index < progress["size"] and not undecided(state, whole(part[index])):
        index += 1
    if index < progress["size"]:
        choice = search.choices[progress["height"]]
        choice["index"], choice["mark"] = index, state.tally[0]["decided"]
        choice["left"] = fitting(state, whole(part[index]))
        progress["height"] += 1
        return
    if not progress["found"]:
        for index in range(progress["size"]):
            search.solution[part[index]] = state.known[part[index]] & CROSS
    progress["found"] += 1
    progress["patience"] += PATIENCE


@kernel
def explore(state: State, search: Search, budget: int) -> int:
    """Search until all is `DONE`, or a part is `IMPOSSIBLE` or has `STALLED`.

    After a stall the same part is tried afresh, unless its `size` is set to 0.
    """
    progress = search.progress[0]
    for _ in range(budget):
        if not progress["height"]:
            if not progress["size"]:
                _gather(state, search)
            if not progress["size"]:
                return DONE
            progress["found"], progress["patience"] = 0, PATIENCE
            _descend(state, search, progress["height"])
        choice = search.choices[progress["height"] - 1]
        undo(state, whole(choice["mark"]))
        if choice["left"]:
            cell = whole(search.part[choice["index"]])
            left = whole(choice["left"])
            liked = left & FITS[state.tiles[cell], search.solution[cell]]
            best = liked if liked else left
            rotation = best & -best
            choice["left"] ^= rotation
            if assume(state, cell, rotation, len(state.trail)):
                _descend(state, search, choice["index"] + 1)
            else:
                progress["patience"] -= 1
        else:
            progress["height"] -= 1
        total = progress["total"] * progress["found"]
        finished = total >= progress["limit"] or not progress["height"]
        if finished or progress["patience"] < 0:
            progress["height"] = 0
            undo(state, progress["height"])
            if not finished:
                return STALLED
            if not total:
                return IMPOSSIBLE
            progress["total"], progress["size"] = min(total, progress["limit"]), 0
    return PAUSED
