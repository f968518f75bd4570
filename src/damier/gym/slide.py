"""Sliding many boards at once. An action is the way that a tile goes, in `MOVES`.

A code is the number on a tile, and 0 for the blank.
"""

from collections import deque
from typing import Any

import numpy as np
from numpy.typing import NDArray

from damier.core.digests import short_digests
from damier.core.jit import inlined, kernel
from damier.core.rng import Stream, below, new_stream, shuffle
from damier.grid.lattice import unsigned
from damier.gym.planes import Planes
from damier.gym.simulator import Actions, Arrays, Flags, Simulator
from damier.puzzle.columns import Batch, Columns
from damier.slide import KIND, Board, NewOptions, solve
from damier.slide.game import SlideGame
from damier.slide.model import Tiles, exits, fingerprints, manhattan_distances

MOVES = "ULDR"
"""Anticlockwise from the top, as the sides of a maze's square."""


class SlideSimulator(Simulator):
    """The state has the `blank` cell, and the Manhattan `distance` to the goal."""

    kind = KIND
    action_count = len(MOVES)
    code_type = np.int16

    def __init__(self, options: NewOptions, sample: Board) -> None:
        super().__init__(options, sample)
        self.code_count = size = sample.tiles.size
        self.step_limit = 2 * size * sum(self.shape)
        self._goal = sample.target.tiles.flatten()
        ways, cells = exits(*self.shape), np.arange(size)
        # [cell, action]: where the blank goes. A barred move leaves it in place.
        targets = [[ways[at].get(move, at) for move in MOVES] for at in range(size)]
        self._targets = np.array(targets, np.int16)
        self._masks = (self._targets != cells[:, None]).view(np.int8)
        self._places = np.stack(np.divmod(cells, sample.cols), axis=1).astype(np.int16)
        self._homes = self._places[np.argsort(self._goal)]
        self._plans: dict[int, tuple[Board, deque[str]]] = {}

    def columns(self) -> Columns:
        """Make rows with no solution, which would cost more than an episode."""
        from_row = super().columns().from_row
        return Columns(from_row, _to_row, self._make_batch, has_kernel=_is_random)

    def planes(self) -> Planes:
        """Return a plane for each tile."""
        return Planes.one_hot(self.code_count)

    def first_states(self, rows: Arrays) -> Arrays:
        """Find each board's blank, and measure its distance."""
        codes = rows["tiles"].reshape(-1, self.code_count)
        distance = manhattan_distances(rows["tiles"], self.options.goal)
        return {"codes": codes, "blank": codes.argmin(axis=1), "distance": distance}

    def advance(self, actions: Actions, won: Flags) -> None:
        """Slide a tile, if there is one to go that way."""
        state = self.state
        boards = state["codes"], state["blank"], state["distance"]
        _slide(*boards, self._targets, self._places, self._homes, actions, won)

    def action_masks(self) -> NDArray[np.int8]:
        """Return the ways in which a tile can go."""
        return self._masks.take(self.state["blank"], axis=0)  # type: ignore[no-any-return]

    def distances(self) -> NDArray[Any]:
        """Return the Manhattan distance."""
        return self.state["distance"].copy()

    def expert_actions(self) -> Actions:
        """Follow each board's solution, and solve it again if the agent has strayed."""
        slots = range(len(self.state["codes"]))
        return np.array([self._expert_action(slot) for slot in slots], np.int64)

    def puzzle(self, slot: int) -> Board:
        """Return the board as it now lies."""
        return Board(self.state["codes"][slot].reshape(self.shape), self.options.goal)

    def game(self, slot: int) -> SlideGame:
        """Return a game that begins with the board as it now lies."""
        return SlideGame(self.puzzle(slot))

    def _expert_action(self, slot: int) -> int:
        board = self.puzzle(slot)
        if board.solved:
            return 0
        planned, moves = self._plans.get(slot, (board.target, deque()))
        if moves and planned != board:
            planned = planned.apply(moves.popleft())
        if planned != board:
            moves = deque(solve(board, effort=1).moves or "")
        self._plans[slot] = board, moves
        return MOVES.index(moves[0])

    def _make_batch(self, options: NewOptions, seeds: NDArray[np.int64]) -> Batch:
        tiles = np.empty((len(seeds), self.code_count), np.int16)
        tables = self._goal, self._targets, self._places
        _shuffle(tiles, seeds, options.scramble or 0, *tables, new_stream(0))
        boards = tiles.reshape(-1, *self.shape)
        digests = short_digests(fingerprints(boards, options.goal))
        return {"tiles": boards, "fingerprint": digests}


def _is_random(options: NewOptions) -> bool:
    return not (options.level or options.difficulty or options.moves)


def _to_row(board: Board) -> dict[str, Tiles]:
    return {"tiles": board.tiles}


@kernel
def _slide(
    tiles: Tiles,
    blanks: NDArray[np.intp],
    distances: NDArray[np.int32],
    targets: NDArray[np.int16],
    places: NDArray[np.int16],
    homes: NDArray[np.int16],
    actions: Actions,
    won: Flags,
) -> None:
    for slot in range(len(blanks)):
        gap = unsigned(blanks[slot])
        cell = unsigned(targets[gap, unsigned(actions[slot])])
        tile = unsigned(tiles[slot, cell])
        tiles[slot, gap], tiles[slot, cell], blanks[slot] = tile, 0, cell
        distance = distances[slot]
        for axis in range(2):
            home = homes[tile, axis]
            distance += abs(places[gap, axis] - home) - abs(places[cell, axis] - home)
        distances[slot], won[slot] = distance, distance == 0


@kernel
def _shuffle(
    boards: Tiles,
    seeds: NDArray[np.int64],
    scramble: int,
    goal: Tiles,
    targets: NDArray[np.int16],
    places: NDArray[np.int16],
    stream: Stream,
) -> None:
    """Deal unsolved boards with the chances that `generate` gives them.

    That draws from `random.Random`, whose seeds are promised and which no kernel can
    follow; and it makes one board at a time, too slowly for resets.
    """
    for row in range(len(seeds)):
        tiles, stream[0], wanted = boards[row], seeds[row], False
        while not wanted:
            for cell in range(len(goal)):
                tiles[cell] = goal[cell]
            if scramble:
                _random_walk(tiles, scramble, targets, stream)
            elif not _permute(tiles, places, stream):
                continue
            for cell in range(len(goal)):
                wanted |= tiles[cell] != goal[cell]


@inlined
def _random_walk(
    tiles: Tiles, length: int, targets: NDArray[np.int16], stream: Stream
) -> None:
    """Make random moves, none of which undoes the one before."""
    gap = before = _blank(tiles)
    while length:
        cell = targets[gap, below(stream, len(MOVES))]
        if cell != gap and cell != before:
            tiles[gap], tiles[cell] = tiles[cell], 0
            before, gap, length = gap, cell, length - 1


@inlined
def _permute(tiles: Tiles, places: NDArray[np.int16], stream: Stream) -> bool:
    """Shuffle a goal, and tell whether parity lets it be solved."""
    home = _blank(tiles)
    swaps = shuffle(stream, tiles)
    gap = _blank(tiles)
    steps: int = places[gap, 0] + places[gap, 1] + places[home, 0] + places[home, 1]
    return (swaps + steps) % 2 == 0


@inlined
def _blank(tiles: Tiles) -> int:
    cell = 0
    while tiles[cell]:
        cell += 1
    return cell
