"""What the rules of every puzzle offer. They know no pictures, and no solver."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from copy import deepcopy
from typing import Any, Generic, Self, TypeVar

Puzzle = TypeVar("Puzzle")
Move = tuple[int, ...]
"""Numbers that rules can both apply and revert; saved games hold them."""


class Rules(ABC, Generic[Puzzle]):
    """A position in a puzzle, which moves change. It begins as the puzzle is set."""

    state: Any
    """The position, as a number or a flat sequence of numbers."""
    won = False
    """Whether the position is a solution: `apply` keeps this up to date."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle

    @abstractmethod
    def legal_moves(self) -> Iterable[Move]:
        """Yield every move that can be made now."""

    @abstractmethod
    def apply(self, move: Move) -> None:
        """Make a legal move."""

    def revert(self, move: Move) -> None:
        """Take back the last move made: by default, make it back to front."""
        self.apply(move[::-1])

    def allows(self, move: Move) -> bool:
        """Say whether any numbers, such as a saved game's, are a legal move now."""
        return move in self.legal_moves()

    def cost(self, move: Move) -> int:
        """Return how many moves this counts for."""
        return 1

    def copy(self) -> Self:
        """Return the same position, which later moves here leave alone."""
        return deepcopy(self, {id(self.puzzle): self.puzzle})
