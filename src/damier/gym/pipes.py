"""Turning the tiles of many boards at once.

Action `2 * cell` turns a tile clockwise, and the next one anticlockwise. A code holds
a tile's connectors, then its barred sides. A board that was made here has exactly one
solution, so it obeys its rules only when it matches that.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import kernel
from damier.gym.planes import Planes
from damier.gym.simulator import Actions, Arrays, Flags, Simulator
from damier.pipes import KIND, Board, NewOptions
from damier.pipes.game import PipesGame
from damier.pipes.tiles import CROSS, TURNED, Tiles, turns_between

_ALL_TILES = np.arange(CROSS + 1, dtype=np.uint8)
_CLOCKWISE = turns_between(_ALL_TILES[:, None], _ALL_TILES)
_TURNS = np.minimum(_CLOCKWISE, 4 - _CLOCKWISE).astype(np.int64)
"""`[tile, wanted]`: the fewest quarter turns, either way, from one to the other."""


class PipesSimulator(Simulator):
    """The state has the `solution`, and the `distance` to it in quarter turns."""

    kind = KIND

    def __init__(self, options: NewOptions, sample: Board) -> None:
        super().__init__(options, sample)
        self._bit_count = 8 if options.barriers else 4
        self.action_count, self.step_limit = 2 * self.cell_count, 4 * self.cell_count
        self.code_count = 1 << self._bit_count

    def planes(self) -> Planes:
        """Return a plane for each connector and, if there are any, each barrier."""
        return Planes.of_bits(range(self._bit_count))

    def first_states(self, rows: Arrays) -> Arrays:
        """Pack tiles with their barriers, and count the turns to be made."""
        tiles, barriers, solution = (
            rows[name].reshape(-1, self.cell_count)
            for name in ("tiles", "barriers", "solution")
        )
        return {
            "codes": tiles | barriers << 4,
            "solution": solution,
            "mask": (tiles > 0).repeat(2, axis=1).view(np.int8),
            "distance": _TURNS[tiles, solution].sum(axis=1),
        }

    def advance(self, actions: Actions, won: Flags) -> None:
        """Turn a tile."""
        state = self.state
        _turn(state["codes"], state["solution"], state["distance"], actions, won)

    def action_masks(self) -> NDArray[np.int8]:
        """Return both turns of each tile that has a pipe."""
        return self.state["mask"].copy()

    def distances(self) -> NDArray[Any]:
        """Return the fewest turns that solve each board."""
        return self.state["distance"].copy()

    def expert_actions(self) -> Actions:
        """Turn the first wrong tile, the shorter way round."""
        tiles: Tiles = self.state["codes"] & np.uint8(CROSS)
        turns = turns_between(tiles, self.state["solution"])
        cells = (turns > 0).argmax(axis=1)
        return 2 * cells + (turns[np.arange(len(cells)), cells] == 3)  # type: ignore[no-any-return]

    def puzzle(self, slot: int) -> Board:
        """Return the board as it now lies."""
        codes, asked = self.state["codes"][slot].reshape(self.shape), self.options
        return Board(codes & CROSS, asked.rules, asked.wrap, codes >> 4)

    def game(self, slot: int) -> PipesGame:
        """Return a game that begins with the board as it now lies."""
        return PipesGame(self.puzzle(slot))


@kernel
def _turn(
    codes: Tiles,
    solutions: Tiles,
    distances: NDArray[np.int64],
    actions: Actions,
    won: Flags,
) -> None:
    for slot in range(len(codes)):
        cell, anticlockwise = divmod(actions[slot], 2)
        tile, wanted = codes[slot, cell] & CROSS, solutions[slot, cell]
        turned = TURNED[tile, 3 if anticlockwise else 1]
        codes[slot, cell] ^= tile ^ turned
        distances[slot] += _TURNS[turned, wanted] - _TURNS[tile, wanted]
        won[slot] = distances[slot] == 0
