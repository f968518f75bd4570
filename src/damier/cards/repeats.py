"""Placing keys that must serve several times, so that the solution stays unique.

A key used for n pairs of neighbours links 2n cards to each other. Links only
ever add layouts, so such keys are placed a few at a time, and a placing that
makes a second layout is taken back at once.
"""

from collections.abc import Sequence
from copy import copy
from itertools import product
from random import Random

from damier.cards.model import Frame, Join, frame_joins
from damier.cards.solve.backtracking import has_one_layout
from damier.cards.solve.links import Links
from damier.core.budget import Budget
from damier.core.language import _
from damier.core.progress import task

_MAX_WORK = 4000
_WORK_A_CHECK = 40
_FAILURES_BEFORE_RESTART = 40


def place_keys(
    uses: Sequence[int], frame: Frame, random: Random
) -> list[list[Join]] | None:
    """Return the joins of each key, given how many each serves, the most first.

    `None` means that a fixed amount of work found no placing with one solution.
    """
    repeated = [count for count in uses if count > 1]
    with task(_("Checking the deck"), _MAX_WORK) as work:
        while work.done < _MAX_WORK:
            state, batch, failures = _Placement(frame), len(repeated), 0
            while failures < _FAILURES_BEFORE_RESTART and work.done < _MAX_WORK:
                if len(state.placed) == len(repeated):
                    singles = random.sample(state.free, len(state.free))
                    return state.placed + [[join] for join in singles]
                trial = state.with_keys(repeated[len(state.placed) :][:batch], random)
                budget = Budget(max_work=_WORK_A_CHECK + 1)
                if trial and has_one_layout(trial.links, frame, budget):
                    state, failures = trial, 0
                else:
                    batch, failures = max(1, batch // 2), failures + 1
                work.advance(1 + budget.nodes)
    return None


class _Placement:
    """The links between cells, once some keys are placed."""

    def __init__(self, frame: Frame) -> None:
        cells = range(frame[0] * frame[1])
        self.free = frame_joins(*frame)
        self.placed: list[list[Join]] = []
        self.links: Links = [set() for _cell in cells]
        for first, second in self.free:
            self.link(first, second)

    def link(self, first: int, second: int) -> None:
        """Let two cells' cards match."""
        self.links[first].add(second)
        self.links[second].add(first)

    def with_keys(self, uses: Sequence[int], random: Random) -> "_Placement | None":
        """Return a copy with more keys placed at random, if they find room."""
        state = copy(self)
        state.free, state.placed = self.free[:], self.placed[:]
        state.links = [set(linked) for linked in self.links]
        return state if all(state.place(count, random) for count in uses) else None

    def place(self, count: int, random: Random) -> bool:
        """Place one key where it is on no card twice, and no two cards share two."""
        chosen: list[Join] = []
        holders: set[int] = set()
        for join in random.sample(self.free, len(self.free)):
            # A join's cells are linked, so this also keeps holders out.
            if all(holders.isdisjoint(self.links[cell]) for cell in join):
                for first, second in product(join, holders):
                    self.link(first, second)
                chosen.append(join)
                holders.update(join)
                if len(chosen) == count:
                    self.placed.append(chosen)
                    self.free = [join for join in self.free if join not in chosen]
                    return True
        return False
