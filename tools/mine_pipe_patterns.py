"""Find the hard patterns that the pipes generator plants, and check them.

They are what chance leaves in random solutions: small patches that a grade solves
and the grade below does not. With Damier installed, this prints the commonest, each
with its count and whether it is still hard once planted:

    python tools/mine_pipe_patterns.py net hard 3x10000 --drafts 100

Add those that are to `PATTERNS` in `pipes/generate/hard_patterns.py`, whose every
entry the tests check. Those found on a narrow board fit in one. A change to the list
changes the board that a seed gives.
"""

import argparse
from collections import Counter
from collections.abc import Iterator

import numpy as np

from damier import DamierError
from damier.core.rng import new_stream
from damier.pipes.generate.drafting import Drafting, random_solution
from damier.pipes.generate.generator import new_drafting
from damier.pipes.generate.hard_patterns import (
    MAX_PATTERN_SIDE,
    as_patterns,
    to_pattern,
)
from damier.pipes.links import networks
from damier.pipes.model import Board, hex_rows
from damier.pipes.options import NewOptions
from damier.pipes.solve.deduction import GRADES, deduce_all, new_reasoner
from damier.pipes.solve.propagation import new_state, undecided_sides
from damier.pipes.solve.slices import solving
from damier.pipes.tiles import Tiles, symmetries

_GRADE_BELOW = {"medium": "easy", "hard": "medium"}
_TRIAL_SIZE = (7, 7)


def find_patterns(
    rules: str, grade: str, size: tuple[int, int], drafts: int, seed: int = 0
) -> Counter[str]:
    """Count the patterns that chance leaves in random solutions."""
    drafting = new_drafting(NewOptions(size, rules), new_stream(seed))
    found: Counter[str] = Counter()
    for _ in range(drafts):
        solution = _random_board(drafting, rules)
        found.update(map(_name, _patterns_in(solution, grade)))
    return found


def is_hard(text: str, rules: str, grade: str, drafts: int = 60) -> bool:
    """Tell whether a pattern, planted in random solutions, is found there again.

    It need not in all of them: what lies around it can give it away.
    """
    drafting = new_drafting(NewOptions(_TRIAL_SIZE, rules), new_stream(0))
    drafting = drafting._replace(planted=(as_patterns([to_pattern(text)]),))
    solutions = (_random_board(drafting, rules) for _ in range(drafts))
    name = _name(to_pattern(text))
    return any(name in map(_name, _patterns_in(each, grade)) for each in solutions)


def _random_board(drafting: Drafting, rules: str) -> Board:
    random_solution(drafting)
    return Board(drafting.state.tiles.reshape(-1, drafting.state.lattice.cols), rules)


def _patterns_in(solution: Board, grade: str) -> Iterator[Tiles]:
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
        if max(patches[box].shape) <= MAX_PATTERN_SIDE:
            yield solution.tiles[box] * (patches[box] == label)


def _undecided(board: Board, grade: str) -> Tiles:
    """Return the sides that the reasoning of a grade leaves undecided."""
    state, reasoner = new_state(board), new_reasoner(board.walls(), GRADES[grade])
    with solving() as budget:
        deduce_all(state, reasoner, budget)
    return undecided_sides(state.known).reshape(board.tiles.shape)


def _name(pattern: Tiles) -> str:
    """Return the same text for a pattern however it is turned or mirrored."""
    return min((view.shape, "/".join(hex_rows(view))) for view in symmetries(pattern))[
        1
    ]


def main() -> None:
    """Print the commonest patterns of a grade."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rules", choices=["loop", "net"])
    parser.add_argument("grade", choices=_GRADE_BELOW)
    parser.add_argument("size", help="ROWSxCOLS of each random solution")
    parser.add_argument("--drafts", type=int, default=20, help="how many solutions")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    try:
        size = NewOptions.build({"size": asked.size}).dimensions
    except DamierError as error:
        parser.error(str(error))
    found = find_patterns(asked.rules, asked.grade, size, asked.drafts, asked.seed)
    for text, count in found.most_common(20):
        print(text, count, is_hard(text, asked.rules, asked.grade))


if __name__ == "__main__":
    main()
