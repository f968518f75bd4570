"""From a spanning tree to a maze: its island, its loops, its start and its exit."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.grid.distances import GOAL
from damier.grid.lattice import signed
from damier.grid.trees.carve_state import CarveState
from damier.maze.generate.braid import braid
from damier.maze.generate.effort import Survey, search
from damier.maze.generate.island import NOWHERE, cut_island


class Recipe(NamedTuple):
    """A style, worked out for one region."""

    algorithm: int  # As `grow` takes it.
    start: int
    exit: int
    braid: float
    island_starts: NDArray[np.int32]  # Empty, unless there is to be an island.
    rim: NDArray[np.int32]  # Empty, unless the ends are its two farthest cells.


@kernel
def finish(state: CarveState, recipe: Recipe, survey: Survey) -> tuple[int, int]:
    """Finish a tree, and return its start and exit; a start of `NOWHERE` rejects it."""
    start, exit_, spared = recipe.start, recipe.exit, NOWHERE
    if len(recipe.island_starts):
        start = spared = cut_island(state, recipe.island_starts, exit_, survey.marks)
    if recipe.braid:
        braid(state, recipe.braid, spared)
    if len(recipe.rim):
        # Two sweeps find a tree's farthest pair, and come close where there are loops.
        one = _farthest(state, start, recipe.rim, survey)
        other = _farthest(state, one, recipe.rim, survey)
        start, exit_ = min(one, other), max(one, other)
    return start, exit_


@inlined
def _farthest(
    state: CarveState, origin: int, rim: NDArray[np.int32], survey: Survey
) -> int:
    place = search(state.lattice, state.cells, origin, survey) - 1
    for cell in rim:
        survey.marks[cell] |= GOAL
    while not survey.marks[survey.queue[place]] & GOAL:
        place -= 1
    return signed(survey.queue[place])
