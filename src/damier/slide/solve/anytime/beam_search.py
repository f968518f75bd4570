"""Beam search: a breadth-first search that keeps only each layer's best boards.

Time is O(width × depth × cells). Children are kept in their parents' order, so four
bits a board are enough to find the way back.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.slide.solve.anytime.beam_layer import (
    CHILD,
    NODE,
    Layer,
    Selection,
    choose,
    make_boards,
    make_layers,
    score_children,
)
from damier.slide.solve.anytime.blank_potential import blank_potential
from damier.slide.solve.anytime.heuristic import Heuristic
from damier.slide.solve.anytime.offsets import BLANK, SIDES, WALL, offsets_of
from damier.slide.solve.bits import Words, select_bit
from damier.slide.solve.problem import Problem, Trail
from damier.slide.solve.threads import Workers

_BOARDS_A_THREAD = 2000  # Fewer are done sooner than a thread wakes.
_MAX_RANKS = 512  # Times the groups, they fill a child's 16-bit `bin`.
_MAX_GROUPS = 128


class Candidate(NamedTuple):
    """A board's Manhattan distance, its layer, and its place there."""

    distance: int
    depth: int
    place: int


class BeamSearch:
    """A search for a trail of at most `limit` moves, a layer at a time."""

    def __init__(
        self, problem: Problem, heuristic: Heuristic, width: int, limit: int
    ) -> None:
        self.problem, self._heuristic, self._limit = problem, heuristic, limit
        offsets, arrivals = offsets_of(problem)
        self._area, self.width = offsets.size, width
        # Walls of both kinds lie between a board's offsets and its arrivals.
        first = 2 * offsets.size + heuristic.stride + 2
        self.arrival_bytes = slice(first, first + offsets.size)
        self.layer, self._next = self._new_layer(width), self._new_layer(width)
        self.layer.offsets[: offsets.size] = offsets.ravel()
        self.layer.arrivals[: offsets.size] = arrivals.ravel()
        cells = np.append(offsets, np.full(heuristic.stride + 1, WALL)) != WALL
        steps = _side_steps(heuristic.stride)
        sides = np.array([1, 2, 4, 8]) @ [np.roll(cells, -step) for step in steps]
        blank = np.flatnonzero(offsets == BLANK)[0]
        self.layer.nodes[0] = 1, 0, problem.manhattan, blank, sides[blank]
        groups = min(_MAX_GROUPS, 1 << min(offsets.size // 2, width // 16).bit_length())
        self._selection = Selection(
            np.empty(4 * width + 1, CHILD),
            np.zeros(min(_MAX_RANKS, 32 + width // 2) * groups, np.int32),
            np.empty(groups, np.int32),
            np.zeros(2 << max(width, 4096).bit_length(), np.uint32),
            np.array(sides, np.uint8),
            min(len(problem.homes) // 2, groups),
            np.zeros(offsets.size, np.int32),
        )
        self._history: list[Words] = []
        self.nearest = Candidate(problem.manhattan, 0, 0)
        self.size, self.solved = 1, not self.nearest.distance
        self.complete = True
        """Whether no board has been dropped, so that the verdict is a proof."""

    def _new_layer(self, width: int) -> Layer:
        # The wall below one board is the wall above the next.
        words = np.zeros((width + 1, -(-self.arrival_bytes.stop // 8)), np.uint64)
        arrivals = words.view(np.uint8).ravel()[self.arrival_bytes.start :]
        return Layer(
            np.empty(width, NODE), words, words.view(np.uint16).ravel(), arrivals
        )

    def advance(self, layers: int, width: int, workers: Workers | None = None) -> int:
        """Make some more layers, and return the number of boards that were scored.

        The width may change from call to call, up to the one that the beam has.
        """
        first = self.layer.offsets[: self._area].reshape(-1, self._heuristic.stride)
        self._selection.costs[:] = blank_potential(first).ravel()
        width = min(width, self.width)
        history = np.zeros((layers, -(-max(width, self.size) // 8) * 8), np.uint8)
        if workers and workers.count > 1 and self.size >= 2 * _BOARDS_A_THREAD:
            scored = sum(
                self._share_layer(width, backpointers, workers)
                for backpointers in history
                if self.size and not self.solved
            )
        else:
            scored = self._make_layers(width, history)
        if self.size:
            distances = self.layer.nodes["distance"][: self.size]
            index = int(distances.argmin())
            self.nearest = min(
                self.nearest, Candidate(int(distances[index]), self.depth, index)
            )
        return scored

    def _make_layers(self, width: int, history: NDArray[np.uint8]) -> int:
        made, scored, self.size, self.solved, self.complete = make_layers(
            self._heuristic,
            self.layer,
            self._next,
            self._selection,
            self.size,
            width,
            self._limit - self.depth,
            history,
            self.complete,
        )
        self._record(history[:made])
        return scored

    def _share_layer(
        self, width: int, backpointers: NDArray[np.uint8], workers: Workers
    ) -> int:
        """Make the same layer as one thread would: only the choice is not shared."""
        heuristic, layer, into = self._heuristic, self.layer, self._next
        selection, children = self._selection, self._selection.children
        left, count = self._limit - self.depth - 1, 0

        def score(first: int, end: int) -> NDArray[np.void]:
            own = children[4 * first :]
            kept = score_children(heuristic, layer, selection, own, first, end, left)
            return own[:kept]

        for scored in workers.share(score, self.size, _BOARDS_A_THREAD):
            # As plain numbers, since NumPy copies records a field at a time.
            room = children[count : count + len(scored)]
            room.view(np.int32)[:] = scored.view(np.int32)
            count += len(scored)
        self.size, self.solved, self.complete = choose(
            heuristic, layer, into, selection, count, width, backpointers, self.complete
        )
        make = partial(make_boards, heuristic, layer, into, children)
        workers.share(make, self.size, _BOARDS_A_THREAD)
        self._record(backpointers[None])
        return count

    def _record(self, history: NDArray[np.uint8]) -> None:
        self._history.extend(history.view(np.uint64))
        if len(history) % 2:
            self.layer, self._next = self._next, self.layer

    @property
    def depth(self) -> int:
        """The number of moves made."""
        return len(self._history)

    def trail(self) -> Trail:
        """Return the trail to the `nearest` board."""
        steps = _side_steps(self.problem.cols)
        index, moves = self.nearest.place, []
        for backpointers in reversed(self._history[: self.nearest.depth]):
            index, side = divmod(select_bit(backpointers, index), 8)
            moves.append(steps[side])
        return np.cumsum([self.problem.blank, *moves[::-1]], dtype=np.int32)


def _side_steps(stride: int) -> list[int]:
    """Return what to add to a cell's number to reach each of its `SIDES`."""
    return [down * stride + right for down, right in SIDES]
