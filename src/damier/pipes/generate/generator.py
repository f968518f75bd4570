"""Setting up the drafting of solutions, and running it a slice at a time."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.progress import task
from damier.core.rng import Stream
from damier.core.waiting import run_pass
from damier.grid.trees import new_carve_state
from damier.pipes.generate.drafting import FULL_DRAFTS, Drafting, next_solution
from damier.pipes.generate.hard_patterns import (
    MAX_PATTERN_SIDE,
    Patterns,
    as_patterns,
    patterns_for,
)
from damier.pipes.generate.repair import new_draft, new_tree
from damier.pipes.model import Board
from damier.pipes.options import NewOptions
from damier.pipes.solve.deduction import GRADES, LOOKAHEAD_REACH, new_reasoner
from damier.pipes.solve.propagation import new_state
from damier.pipes.solve.slices import DONE, run_sliced
from damier.pipes.tiles import Tiles

Solution = tuple[Tiles, Tiles | None]
"""The tiles of a solution, and its barriers."""

_WORK = 5_000_000
"""The tiles drafted before giving up, counting `_OVERHEAD` more for each draft."""
_OVERHEAD = 100


def first_solution(asked: NewOptions, stream: Stream) -> Solution:
    """Return the first solution that has the grade."""
    for found in solutions(asked, stream):
        return found
    cause = _("no board this hard was found: try fewer barriers, or a larger size")
    raise OptionError("difficulty", cause)


def solutions(
    asked: NewOptions, stream: Stream, drafts: int | None = None
) -> Iterator[Solution]:
    """Yield the good ones among some drafts. Each overwrites the last."""
    drafting, label = new_drafting(asked, stream, drafts), _("Making a board")
    tiles = drafting.state.tiles.reshape(asked.dimensions)
    walls = drafting.reasoner.walls.reshape(asked.dimensions)
    # A draft cannot pause, so a large one is made in a thread.
    one_slice = partial(run_pass, label, tiles.size, next_solution)
    while True:
        with task(label) as work:
            if run_sliced(work.advance, one_slice, drafting) != DONE:
                return
        yield tiles, walls if asked.barriers else None


def new_drafting(
    asked: NewOptions, stream: Stream, drafts: int | None = None
) -> Drafting:
    """Return the arrays in which solutions are drafted, one after another."""
    blank = Board(np.zeros(asked.dimensions, np.uint8), asked.rules, asked.wrap)
    size, border, state = blank.tiles.size, blank.walls().ravel(), new_state(blank)
    deepest = GRADES[asked.difficulty or "medium"]
    easier = [level for level in GRADES.values() if level < deepest]
    carving = tree = None
    if asked.rules == "net":
        carving = new_carve_state(state.lattice, np.zeros(size, np.uint8), 0)
        carving = carving._replace(cells=state.tiles, stream=stream)
        tree = new_tree(size)
    return Drafting(
        state,
        new_reasoner(border.copy(), deepest),
        new_draft(stream, size),
        border,
        fixed=np.empty(size, np.uint8),
        spared=np.empty(size, np.uint8),
        barriers=float(asked.barriers or 0),
        shallowest=max(easier) + 1 if asked.difficulty and easier else 0,
        max_drafts=drafts or FULL_DRAFTS + _WORK // (size + _OVERHEAD),
        planted=_planted(asked),
        carving=carving,
        tree=tree,
        reach=LOOKAHEAD_REACH if tree or asked.difficulty == "hard" else None,
    )


def _planted(asked: NewOptions) -> tuple[Patterns, Patterns] | None:
    """Return a grade's patterns, always in two lots so that one kernel serves."""
    if asked.difficulty not in ("medium", "hard"):
        return None
    # On a torus, a pattern must not reach round to itself.
    room = [min(side - 2 * asked.wrap, MAX_PATTERN_SIDE) for side in asked.dimensions]
    medium = patterns_for(asked.rules, "medium", *room)
    if asked.difficulty == "medium":
        return medium, as_patterns([])
    return patterns_for(asked.rules, "hard", *room), medium
