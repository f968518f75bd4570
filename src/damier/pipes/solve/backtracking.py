"""Backtracking that maintains arc consistency (MAC), one component at a time.

A *component* is a connected component of the tiles and their undecided edges. Under
loop rules components do not affect each other, so their numbers of solutions
multiply. A net's must form one tree, so they are searched as one. The worst case is
exponential, so a component that costs too many dead ends is handed back.
"""

from typing import NamedTuple

import numpy as np

from damier.core.jit import inlined, int64, kernel
from damier.grid.lattice import across
from damier.pipes.solve.propagation import (
    FITS,
    Cells,
    Records,
    State,
    assume,
    domain,
    record_type,
    undecided,
    undo,
)
from damier.pipes.solve.slices import DONE, IMPOSSIBLE, PAUSED, STALLED
from damier.pipes.tiles import CROSS, Tiles

_PATIENCE = 500
"""The dead ends allowed in a component, and again for each solution that it yields."""

_UNSEEN = 0xFF
_CHOICE = record_type(int32="index mark", uint8="left")
"""A tile's place in its component, the trail's length then, and untried rotations."""
_PROGRESS = record_type(int64="cursor size depth found patience total limit")
"""`found` counts this component's solutions; `total` multiplies those before it."""


class Search(NamedTuple):
    """A search that can pause, and be helped with a component that stalls it."""

    solution: Tiles  # The first found; in a component, the rotations to try first.
    component: Cells
    choices: Records
    progress: Records

    def current_component(self) -> Cells:
        """Return the cells of the component at which the search stopped."""
        return self.component[: self.progress[0]["size"]]

    def solution_count(self) -> int:
        """Return the product of the finished components' numbers of solutions."""
        return int(self.progress[0]["total"])

    def solutions_wanted(self) -> int:
        """Return how many solutions of this component would reach the limit."""
        return -(-int(self.progress[0]["limit"]) // self.solution_count())

    def split_component(self) -> None:
        """Go back to finding components, since this one may have fallen apart."""
        self.solution[self.current_component()] = _UNSEEN
        self.progress["cursor"], self.progress["size"] = self.component[0], 0

    def finish_component(self, tiles: Tiles, count: int) -> None:
        """Take the solution of this component, and how many it has, from elsewhere."""
        self.solution[self.current_component()] = tiles
        total = min(int(self.progress[0]["limit"]), self.solution_count() * count)
        self.progress["total"], self.progress["size"] = total, 0


def new_search(size: int, limit: int) -> Search:
    """Return a search that counts up to `limit` solutions."""
    search = Search(
        np.full(size, _UNSEEN, np.uint8),
        np.empty(size, np.int32),
        np.empty(size + 1, _CHOICE),
        np.zeros(1, _PROGRESS),
    )
    search.progress["total"], search.progress["limit"] = 1, limit
    return search


@inlined
def _next_component(state: State, search: Search) -> None:
    """Move on to the next component, and list its tiles breadth first."""
    progress, solution, cells = search.progress[0], search.solution, search.component
    size = head = 0
    start = progress["cursor"]
    while start < len(solution) and (not size or len(state.groups)):
        if not undecided(state, start):
            solution[start] = state.known[start] & CROSS
        elif solution[start] == _UNSEEN:
            solution[start], cells[size] = state.tiles[start], start
            size += 1
        while head < size:
            cell = int64(cells[head])
            head += 1
            for side in range(4):
                if undecided(state, cell) >> side & 1:
                    other = across(state.lattice, cell, side)
                    if solution[other] == _UNSEEN:
                        solution[other], cells[size] = state.tiles[other], other
                        size += 1
        start += 1
    progress["cursor"], progress["size"] = start, size


@inlined
def _descend(state: State, search: Search, index: int) -> None:
    """Open a choice at the next undecided tile or, with none left, count a solution."""
    progress, cells = search.progress[0], search.component
    while index < progress["size"] and not undecided(state, int64(cells[index])):
        index += 1
    if index < progress["size"]:
        choice = search.choices[progress["depth"]]
        choice["index"], choice["mark"] = index, state.tally[0]["decided"]
        choice["left"] = domain(state, int64(cells[index]))
        progress["depth"] += 1
        return
    if not progress["found"]:
        for index in range(progress["size"]):
            search.solution[cells[index]] = state.known[cells[index]] & CROSS
    progress["found"] += 1
    progress["patience"] += _PATIENCE


@kernel
def backtrack(state: State, search: Search, steps: int) -> int:
    """Search until all is `DONE`, or a component is `IMPOSSIBLE` or has `STALLED`.

    After a stall it is tried afresh, unless it has been split or finished.
    """
    progress = search.progress[0]
    for _ in range(steps):
        if not progress["depth"]:
            if not progress["size"]:
                _next_component(state, search)
            if not progress["size"]:
                return DONE
            progress["found"], progress["patience"] = 0, _PATIENCE
            _descend(state, search, progress["depth"])
        choice = search.choices[progress["depth"] - 1]
        undo(state, int64(choice["mark"]))
        if choice["left"]:
            cell = int64(search.component[choice["index"]])
            left = int64(choice["left"])
            preferred = left & FITS[state.tiles[cell], search.solution[cell]]
            best = preferred if preferred else left
            rotation = best & -best
            choice["left"] ^= rotation
            if assume(state, cell, rotation, len(state.trail)):
                _descend(state, search, choice["index"] + 1)
            else:
                progress["patience"] -= 1
        else:
            progress["depth"] -= 1
        total = progress["total"] * progress["found"]
        finished = total >= progress["limit"] or not progress["depth"]
        if finished or progress["patience"] < 0:
            progress["depth"] = 0
            undo(state, progress["depth"])
            if not finished:
                return STALLED
            if not total:
                return IMPOSSIBLE
            progress["total"], progress["size"] = min(total, progress["limit"]), 0
    return PAUSED
