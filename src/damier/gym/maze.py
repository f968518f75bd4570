"""Walking in many mazes at once. An action is the side by which to leave a cell.

A code holds a cell's open sides, then a bit for the walker and a bit for the exit.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from damier.core.errors import OptionError
from damier.core.jit import inlined, kernel
from damier.core.language import _
from damier.grid.distances import distance_field
from damier.grid.lattice import ALL_SIDES, SOLID, Sides, unsigned
from damier.grid.shapes.woven import woven
from damier.gym.planes import Planes
from damier.gym.simulator import Actions, Arrays, Flags, Simulator
from damier.maze import KIND, Maze, NewOptions
from damier.maze.game import MazeGame
from damier.maze.generate import generator_for
from damier.maze.theming import apply_theme

WALKER, EXIT = 64, 128


class MazeSimulator(Simulator):
    """The state has the walker's `cell`, and that cell's open `sides`."""

    kind = KIND
    code_count = 256

    def __init__(self, options: NewOptions, sample: Maze) -> None:
        super().__init__(options, sample)
        if sample.start_cell in sample.exit_cells:
            raise OptionError("size", _("this maze starts at its exit"))
        self._generator = generator_for(options)
        self._grid = grid = self._generator.region.grid
        self._solid = sample.cells == SOLID
        self.action_count = grid.side_count
        self.step_limit = 4 * int(np.count_nonzero(~self._solid))
        cells = np.arange(grid.size)[:, None]
        across = grid.across(cells, np.arange(grid.side_count))
        self._steps = (across - cells).astype(np.int32)
        side_sets = np.arange(ALL_SIDES + 1)[:, None]
        self._masks = (side_sets >> np.arange(grid.side_count) & 1).astype(np.int8)
        self._bridged, self._local = options.weave > 0, False
        self._fields: NDArray[np.int32] = np.empty((0, grid.size), np.int32)

    def limit_view(self, radius: int) -> None:
        """Observe a window centred on the walker."""
        if self._grid.shape == "circle":
            cause = _("a local view needs rows of cells, which a circle lacks")
            raise OptionError("view", cause)
        self._local, self.shape = True, (2 * radius + 1, 2 * radius + 1)

    def observe(self) -> Sides:
        """Return the whole mazes, or the windows."""
        if not self._local:
            return super().observe()
        codes, cells, grid = self.state["codes"], self.state["cell"], self._grid
        windows = np.zeros((len(codes), *self.shape), np.uint8)
        _crop(codes, cells, grid.rows, grid.cols, int(grid.shape == "hex"), windows)
        return windows

    def planes(self) -> Planes:
        """Return a plane for each side, one for the walker and one for the exit."""
        return Planes.of_bits([*range(self.action_count), 6, 7])

    def first_states(self, rows: Arrays) -> Arrays:
        """Put each walker at its start."""
        codes, start = rows["cells"] & ALL_SIDES, rows["start"]
        each = np.arange(len(codes))
        sides = codes[each, start]
        codes[each, start] |= WALKER
        codes[each, rows["exit"]] |= EXIT
        return {
            "codes": codes,
            "cell": start,
            "sides": sides,
            "start": start,
            "measured": np.zeros(len(codes), np.bool_),
        }

    def advance(self, actions: Actions, won: Flags) -> None:
        """Take a step, unless a wall is in the way."""
        state = self.state
        codes, cells, sides = state["codes"], state["cell"], state["sides"]
        _walk(codes, cells, sides, self._steps, self._bridged, actions, won)

    def action_masks(self) -> NDArray[np.int8]:
        """Return the open sides."""
        return self._masks.take(self.state["sides"], axis=0)

    def distances(self) -> NDArray[Any]:
        """Return the length of the shortest way out."""
        cells = self.state["cell"]
        return self._distance_fields()[np.arange(len(cells)), cells]

    def expert_actions(self) -> Actions:
        """Return a side that leads closer to the exit."""
        codes, cells = self.state["codes"], self.state["cell"]
        fields, actions = self._distance_fields(), np.zeros(len(cells), np.int64)
        _descend(codes, cells, self._steps, self._bridged, fields, actions)
        return actions

    def puzzle(self, slot: int) -> Maze:
        """Return the maze as it was dealt."""
        codes, start = self.state["codes"][slot], int(self.state["start"][slot])
        cells = np.where(self._solid, np.uint8(SOLID), codes & ALL_SIDES)
        maze = self._generator.maze(cells, start, int(codes.argmax()))
        return apply_theme(maze, self.options)

    def game(self, slot: int) -> MazeGame:
        """Place the player with no trail, which the agent would not have."""
        game = MazeGame(self.puzzle(slot))
        game.rules.apply((game.rules.state, int(self.state["cell"][slot])))
        return game

    def _distance_fields(self) -> NDArray[np.int32]:
        """Return `[slot, cell]`: the distance to the exit, found when first needed."""
        codes, measured = self.state["codes"], self.state["measured"]
        if not len(self._fields):
            self._fields = np.empty(codes.shape, np.int32)
        for slot in (~measured).nonzero()[0].tolist():
            cells, exit_ = codes[slot] & ALL_SIDES, int(codes[slot].argmax())
            grid = woven(self._grid, cells) if self._bridged else self._grid
            field = distance_field(grid.lattice, cells, exit_)
            self._fields[slot], measured[slot] = np.minimum(field, grid.size), True
        return self._fields


@kernel
def _walk(
    codes: Sides,
    cells: NDArray[np.int32],
    sides: Sides,
    steps: NDArray[np.int32],
    bridged: bool,
    actions: Actions,
    won: Flags,
) -> None:
    for slot in range(len(cells)):
        own, cell = codes[slot], cells[slot]
        reached = _beyond(own, cell, sides[slot], actions[slot], steps, bridged)
        own[unsigned(cell)] ^= WALKER
        code = own[unsigned(reached)]
        own[unsigned(reached)] = code | WALKER
        cells[slot], sides[slot], won[slot] = reached, code & ALL_SIDES, code >= EXIT


@kernel
def _descend(
    codes: Sides,
    cells: NDArray[np.int32],
    steps: NDArray[np.int32],
    bridged: bool,
    fields: NDArray[np.int32],
    actions: Actions,
) -> None:
    for slot in range(len(cells)):
        own, cell = codes[slot], cells[slot]
        for side in range(steps.shape[1]):
            reached = _beyond(own, cell, own[cell], side, steps, bridged)
            if fields[slot, reached] < fields[slot, cell]:
                actions[slot] = side


@inlined
def _beyond(
    codes: Sides,
    cell: int,
    sides: int,
    side: int,
    steps: NDArray[np.int32],
    bridged: bool,
) -> int:
    """Return the cell that a side leads to: the same one, if it is a wall."""
    # A product, since no branch predictor foresees an exploring agent.
    step: int = steps[unsigned(cell), unsigned(side)] * (sides >> side & 1)
    if bridged and not codes[cell + step] >> (side ^ 2) & 1:
        step *= 2  # The next cell is shut on this side: pass under it.
    return cell + step


@kernel
def _crop(
    codes: Sides,
    cells: NDArray[np.int32],
    rows: int,
    cols: int,
    shear: int,
    windows: Sides,
) -> None:
    """Copy the cells round each walker.

    A shear of 1 gives hexagons axial coordinates, so that a neighbour has the same
    place in the window whether the walker's row is odd or even.
    """
    width = windows.shape[1]
    radius = width // 2
    for slot in range(len(cells)):
        own_row, own_col = divmod(cells[slot], cols)
        for row in range(max(0, own_row - radius), min(rows, own_row + radius + 1)):
            left = own_col - radius + shear * (row // 2 - own_row // 2)
            for col in range(max(0, left), min(cols, left + width)):
                code = codes[slot, unsigned(row * cols + col)]
                windows[slot, row - own_row + radius, unsigned(col - left)] = code
