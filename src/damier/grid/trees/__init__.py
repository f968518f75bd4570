"""Random spanning trees of any lattice: one file for each algorithm."""

from collections.abc import Callable

import numpy as np

from damier.core.jit import kernel
from damier.core.rng import new_stream
from damier.grid.lattice import SOLID, Lattice, Sides
from damier.grid.trees.aldous_broder import aldous_broder
from damier.grid.trees.backtracker import backtracker
from damier.grid.trees.binary_tree import binary_tree
from damier.grid.trees.carve_state import CARVED, WANTED, CarveState, unfinished
from damier.grid.trees.division import division
from damier.grid.trees.eller import eller
from damier.grid.trees.growing_tree import growing_tree
from damier.grid.trees.hunt_and_kill import hunt_and_kill
from damier.grid.trees.kruskal import join_components, kruskal
from damier.grid.trees.prim import prim
from damier.grid.trees.sidewinder import sidewinder
from damier.grid.trees.wilson import wilson

ALGORITHMS: dict[str, Callable[[CarveState], None]] = {
    "hunt-and-kill": hunt_and_kill,
    "backtracker": backtracker,
    "wilson": wilson,
    "aldous-broder": aldous_broder,
    "kruskal": kruskal,
    "prim": prim,
    "growing-tree": growing_tree,
    "eller": eller,
    "division": division,
    "sidewinder": sidewinder,
    "binary-tree": binary_tree,
}
"""The last four need rows of squares, and leave a mask in pieces for Kruskal's."""


def new_carve_state(
    lattice: Lattice, links: Sides, seed: int, traced: bool = False, lean: bool = False
) -> CarveState:
    """Return a state on links that join all their cells. It can be carved many times.

    A `lean` one has no scratch, and serves only Hunt-and-Kill on a whole rectangle.
    """
    size = len(links)
    # Enough for Kruskal's sets and walls. Pages never touched take no memory.
    scratch = 0 if lean else size * (1 + lattice.steps.shape[1] // 2) + 8
    return CarveState(
        lattice,
        links,
        np.empty(size, np.uint8),
        new_stream(seed),
        np.empty(scratch, np.int32),
        np.empty(2 * size if traced else 0, np.int32),
        np.array([0, size - np.count_nonzero(links == SOLID) - 1], np.int64),
    )


def span(state: CarveState, algorithm: str) -> None:
    """Carve a spanning tree in `state.cells`, compiling only the algorithm named."""
    ALGORITHMS[algorithm](state)
    if state.counts[CARVED] < state.counts[WANTED]:
        join_components(state)


@kernel
def grow(number: int, state: CarveState) -> None:
    """Do as `span` from within a kernel, given a place in `ALGORITHMS`.

    A kernel cannot read that table and still be cached. Building this chain from it
    works, but takes six times as long to compile; a test keeps the two in step.
    """
    if number == 0:
        hunt_and_kill(state)
    elif number == 1:
        backtracker(state)
    elif number == 2:
        wilson(state)
    elif number == 3:
        aldous_broder(state)
    elif number == 4:
        kruskal(state)
    elif number == 5:
        prim(state)
    elif number == 6:
        growing_tree(state)
    elif number == 7:
        eller(state)
    elif number == 8:
        division(state)
    elif number == 9:
        sidewinder(state)
    else:
        binary_tree(state)
    if unfinished(state):
        join_components(state)
