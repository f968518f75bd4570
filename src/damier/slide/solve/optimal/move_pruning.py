"""Move pruning by a finite-state machine (Taylor and Korf, 1993).

Many short trails have the same effect as one that is shorter, or as long and
earlier in the order of cells. A search can skip them all and still meet the
first of the shortest solutions. A breadth-first search finds them, and an
Aho-Corasick automaton rejects them in O(1) a move.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.slide.solve.problem import neighbours


class PruningAutomaton(NamedTuple):
    """States that stand for the end of a trail. State `c` is just the cell `c`."""

    cell: NDArray[np.uint8]
    successors: NDArray[np.int32]
    """The states that may follow each, the last cell first, then -1."""


@lru_cache(maxsize=8)
def pruning_automaton(rows: int, cols: int, depth: int) -> PruningAutomaton:
    """Return the automaton that knows the redundant trails of up to `depth` steps."""
    around = neighbours(rows, cols)
    redundant = _redundant_trails(around, depth)
    starts = {trail[:end] for trail in redundant for end in range(1, len(trail))}
    trails = sorted(starts, key=lambda trail: (len(trail), trail))
    states = {trail: state for state, trail in enumerate(trails)}
    successors = np.full((len(trails), 4), -1, np.int32)
    for state, trail in enumerate(trails):
        following = []
        for cell in reversed(around[trail[-1]]):
            ending = trail + bytes([cell])
            while ending not in states and ending not in redundant:
                ending = ending[1:]
            following += [states[ending]] if ending in states else []
        successors[state, : len(following)] = following
    return PruningAutomaton(
        np.array([trail[-1] for trail in trails], np.uint8), successors
    )


def _redundant_trails(around: list[list[int]], depth: int) -> set[bytes]:
    """Return the redundant trails that have no redundant part."""
    cells = range(len(around))
    # A board is a number with five bits a cell; the blank is 0.
    solved = sum((cell + 1) << 5 * cell for cell in cells)
    layer = {bytes([cell]): solved ^ (cell + 1) << 5 * cell for cell in cells}
    seen, redundant = set(layer.values()), set()
    for _step in range(depth):
        last, layer = layer, {}
        for trail, board in last.items():
            for cell in around[trail[-1]]:
                longer = trail + bytes([cell])
                if longer[1:] not in last:
                    continue
                tile = board >> 5 * cell & 31
                after = board ^ tile << 5 * cell ^ tile << 5 * trail[-1]
                if after in seen:
                    redundant.add(longer)
                else:
                    seen.add(after)
                    layer[longer] = after
    return redundant
