"""What a puzzle gives to its environments: its rules, over many boards at once."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from damier.core.errors import OptionError
from damier.core.language import _
from damier.gym.planes import Planes
from damier.play.game import Game
from damier.puzzle.columns import Columns
from damier.puzzle.kind import AnyKind

Arrays = dict[str, NDArray[Any]]
"""Arrays by name, each with one entry for each puzzle."""
Actions = NDArray[np.int64]
Flags = NDArray[np.bool_]


class Simulator(ABC):
    """Puzzles of one size, each played in a *slot* of the arrays in `state`.

    `state["codes"]` is `[slot, cell]`: all that an agent may see of each cell.
    """

    kind: ClassVar[AnyKind]
    state: Arrays
    shape: tuple[int, int]
    """The rows and columns of an observation."""
    action_count: int
    code_count: int
    code_type: ClassVar[type[np.integer[Any]]] = np.uint8
    step_limit: int
    """Unless told: ample for the expert."""

    def __init__(self, options: Any, sample: Any) -> None:
        """Take the options of `new`, and a puzzle that they gave."""
        self.options, self.shape = options, (sample.rows, sample.cols)
        self.cell_count: int = sample.rows * sample.cols

    def columns(self) -> Columns:
        """Return what makes the rows that `first_states` reads."""
        assert self.kind.columns
        return self.kind.columns

    def limit_view(self, radius: int) -> None:
        """Observe only the cells near the agent."""
        raise OptionError("view", _("only a maze has a local view"))

    def observe(self) -> NDArray[Any]:
        """Return a new array of codes, `[slot, row, column]`."""
        return self.state["codes"].reshape(-1, *self.shape).copy()

    @abstractmethod
    def planes(self) -> Planes:
        """Return the zeros and ones that stand for the codes."""

    @abstractmethod
    def first_states(self, rows: Arrays) -> Arrays:
        """Return the states in which the puzzles of a dataset's rows begin."""

    @abstractmethod
    def advance(self, actions: Actions, won: Flags) -> None:
        """Act in each slot, and write whether that wins. Illegal moves do nothing."""

    @abstractmethod
    def action_masks(self) -> NDArray[np.int8]:
        """Return a new array, `[slot, action]`, with 1 for each legal move."""

    @abstractmethod
    def distances(self) -> NDArray[Any]:
        """Return a new array of the moves left, or of a lower bound; 0 once won."""

    @abstractmethod
    def expert_actions(self) -> Actions:
        """Return the next move of a solution from each state; 0 once won."""

    @abstractmethod
    def puzzle(self, slot: int) -> Any:
        """Return the puzzle in a slot, with any tiles as they now lie."""

    @abstractmethod
    def game(self, slot: int) -> Game:
        """Return a game in the state of a slot, to be drawn."""
