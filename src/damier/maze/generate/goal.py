"""Building a maze to a grade or a level: the scores to aim at, and getting there."""

import math
from typing import NamedTuple, Self

from damier.core.jit import inlined, kernel
from damier.grid.distances import WAY_BACK
from damier.grid.lattice import Lattice, Sides, across
from damier.grid.trees.carve_state import CARVED, WANTED, CarveState
from damier.maze.generate.island import NOWHERE
from damier.maze.generate.postprocess import Postprocessing, postprocess
from damier.maze.generate.rewire import rewire
from damier.maze.generate.score import (
    GRADE_STARTS,
    ON_ROUTE,
    SCALE,
    Centres,
    Course,
    SearchBuffers,
    distance,
    measure,
    par,
)

UNKNOWN = -1

_AIMS = {"easy": (0, 0.48), "medium": (0.94, 1.06), "hard": (1.7, math.inf)}
_CELLS_FOR_A_FULL_AIM = 300
_ROUNDS, _MAX_STALLS = 12, 3


class Goal(NamedTuple):
    """Scores from `least` and under `excess` will do; `low` to `high` is the aim."""

    least: float
    excess: float
    low: float
    high: float
    in_pars: bool

    @classmethod
    def of_grade(cls, grade: str, cells: int) -> Self:
        """Aim well inside a grade; less so in a small maze, which has few extremes."""
        rank = list(_AIMS).index(grade)
        least, excess = (0.0, *GRADE_STARTS, math.inf)[rank : rank + 2]
        (low, high), share = _AIMS[grade], min(1, cells / _CELLS_FOR_A_FULL_AIM)
        if high < excess:
            high = excess + share * (high - excess)
        return cls(least, excess, least + share * (low - least), high, True)

    @classmethod
    def of_level(cls, level: int) -> Self:
        """Aim at the middle of a level."""
        scores = SCALE.scores(level)
        least, excess = float(scores.start), float(scores.stop)
        return cls(least, excess, 1.15 * least or excess / 2, excess / 1.15, False)


class Terrain(NamedTuple):
    """What scoring and grading read of a region."""

    lattice: Lattice
    links: Sides
    centres: Centres
    cells: int
    direct: int  # The moves between the ends with no inner wall; or `UNKNOWN`.


@kernel
def par_between(
    terrain: Terrain, start: int, exit_: int, loops: int, buffers: SearchBuffers
) -> float:
    """Return the usual score between two ends. This may overwrite the buffers."""
    direct = terrain.direct
    if direct == UNKNOWN:
        direct = distance(terrain.lattice, terrain.links, start, exit_, buffers)
    return par(terrain.cells, direct, loops / terrain.cells)


@kernel
def reach_goal(
    state: CarveState,
    steps: Postprocessing | None,
    terrain: Terrain,
    goal: Goal,
    start: int,
    exit_: int,
    tree: Sides,
    buffers: SearchBuffers,
) -> tuple[int, int]:
    """Do as `postprocess` on a tree rewired to a goal. `tree` is room for a copy.

    Loops and farthest ends come after the rewiring, and move the score. So the tree is
    kept, and rewired again with its aim corrected.
    """
    carved, correction, stalls = state.counts[CARVED], 1.0, 0
    rounds, has_loops = 1, False
    if steps is not None:
        rounds, has_loops = _ROUNDS, steps.braid > 0 or len(steps.island_starts) > 0
        if len(steps.island_starts):
            start = steps.island_starts[0]
    unit_of_tree = _unit(state, terrain, goal, start, exit_, buffers)
    for _round in range(rounds):
        course = Course(state.lattice, state.cells, terrain.centres, start, exit_)
        aim = unit_of_tree * correction
        low, high = goal.low * aim, goal.high * aim
        stalls += not low - 1 <= rewire(state, course, low, high, buffers) <= high
        _copy(state.cells, tree)
        if spares_route := has_loops and correction > 1:
            _mark_forks(course, terrain.cells, buffers)
        start, exit_ = postprocess(state, steps, start, exit_, buffers, spares_route)
        if start == NOWHERE:
            break
        unit = _unit(state, terrain, goal, start, exit_, buffers)
        course = Course(state.lattice, state.cells, terrain.centres, start, exit_)
        score = measure(course, has_loops, buffers).score
        if goal.least * unit <= score < goal.excess * unit:
            return start, exit_
        if stalls == _MAX_STALLS:
            break
        nearest = min(max(score, goal.low * unit), goal.high * unit)
        correction *= math.sqrt(nearest / max(score, 1))
        _copy(tree, state.cells)
        state.counts[CARVED] = carved
    return NOWHERE, NOWHERE


@inlined
def _unit(
    state: CarveState,
    terrain: Terrain,
    goal: Goal,
    start: int,
    exit_: int,
    buffers: SearchBuffers,
) -> float:
    """Return the score that a goal counts as 1."""
    loops = state.counts[CARVED] - state.counts[WANTED]
    return par_between(terrain, start, exit_, loops, buffers) if goal.in_pars else 1.0


@inlined
def _mark_forks(course: Course, cells: int, buffers: SearchBuffers) -> None:
    """Put in `buffers.depths` how far along a tree's route each cell branches off."""
    marks, queue, forks = buffers
    measure(course, False, buffers)
    forks[course.start] = 0
    for cell in queue[1:cells]:
        before = across(course.lattice, cell, marks[cell] & WAY_BACK)
        forks[cell] = forks[before] + (forks[cell] >= ON_ROUTE)


@inlined
def _copy(cells: Sides, into: Sides) -> None:
    for cell in range(len(cells)):
        into[cell] = cells[cell]
