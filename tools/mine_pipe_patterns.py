"""Where knots come from: finding more, and checking one. No command uses this.

`find_knots("net", "hard", (3, 10_000), drafts=100).most_common(20)` gives patterns
to add to `knots.KNOTS`. Those found on a narrow board fit in one.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from damier.core.rng import new_stream
from damier.pipes.generate.generator import Generator
from damier.pipes.generate.hard_patterns import LARGEST, as_knots, to_pattern, to_text
from damier.pipes.links import networks
from damier.pipes.model import Board
from damier.pipes.options import NewOptions
from damier.pipes.solve.clock import Clock
from damier.pipes.solve.deduction import GRADES, TRIAL_REACH, new_reasoner, reason
from damier.pipes.solve.propagation import new_state, undecided_sides
from damier.pipes.tiles import Tiles, symmetries

_GRADE_BELOW = {"medium": "easy", "hard": "medium"}
_TRIAL_SIZE = (7, 7)


def find_knots(
    rules: str, grade: str, size: tuple[int, int], drafts: int, seed: int = 0
) -> Counter[str]:
    """Count the knots that chance leaves in random solutions."""
    generator = Generator(NewOptions(size, rules), new_stream(seed))
    found: Counter[str] = Counter()
    for _ in range(drafts):
        solution = Board(generator.start([]), rules)
        found.update(map(_name, _knots_in(solution, grade)))
    return found


def is_knot(text: str, rules: str, grade: str, drafts: int = 60) -> bool:
    """Tell whether a pattern, planted in random solutions, comes back out as a knot.

    It need not in all of them: what lies around it can give it away.
    """
    generator = Generator(NewOptions(_TRIAL_SIZE, rules), new_stream(0))
    knots, name = as_knots([to_pattern(text)]), _name(to_pattern(text))
    solutions = (Board(generator.start([knots]), rules) for _ in range(drafts))
    return any(name in map(_name, _knots_in(each, grade)) for each in solutions)


def _knots_in(solution: Board, grade: str) -> Iterator[Tiles]:
    """Yield each small patch that a grade solves, and the grade below does not."""
    stalled = _undecided(solution, _GRADE_BELOW[grade])
    if not stalled.any():
        return
    patches = networks(Board(stalled))
    solved = (stalled > 0) & ~np.isin(patches, patches[_undecided(solution, grade) > 0])
    rows, cols = np.nonzero(solved)
    labels = patches[solved]
    for label in np.unique(labels):
        down, right = rows[labels == label], cols[labels == label]
        box = np.s_[down.min() : down.max() + 1, right.min() : right.max() + 1]
        if max(patches[box].shape) <= LARGEST:
            yield solution.tiles[box] * (patches[box] == label)


def _undecided(board: Board, grade: str) -> Tiles:
    """Return the sides that the reasoning of a grade leaves undecided."""
    state, reasoner = new_state(board), new_reasoner(board.walls(), GRADES[grade])
    with Clock.running() as clock:
        clock.finish(reason, state, reasoner, TRIAL_REACH)
    return undecided_sides(state.known).reshape(board.tiles.shape)


def _name(pattern: Tiles) -> str:
    """Return the same text for a pattern however it is turned or mirrored."""
    return min((view.shape, to_text(view)) for view in symmetries(pattern))[1]
