"""The rules of the card game.

The slots are the frame's, row by row, then as many in a tray, where the cards
begin. A move is two slots, whose contents change places. The first holds a card.
"""

from collections.abc import Iterator
from itertools import permutations

from damier.cards.model import Deck, in_rows, is_solution
from damier.play.rules import Move, Rules


class CardsRules(Rules[Deck]):
    """The state is the card in each slot, or `None`. The deck must name its frame."""

    state: list[int | None]

    def __init__(self, deck: Deck) -> None:
        super().__init__(deck)
        assert deck.frame
        (self.rows, self.cols), self.count = deck.frame, len(deck.cards)
        self.state = [*[None] * self.count, *range(self.count)]

    def legal_moves(self) -> Iterator[Move]:
        """Yield a move of each card to each other slot."""
        return filter(self.allows, permutations(range(len(self.state)), 2))

    def allows(self, move: Move) -> bool:
        """Say whether a move takes a card to another slot."""
        slots = {slot for slot in move if 0 <= slot < len(self.state)}
        return len(move) == len(slots) == 2 and self.state[move[0]] is not None

    def apply(self, move: Move) -> None:
        """Swap what two slots hold."""
        one, other = move
        self.state[one], self.state[other] = self.state[other], self.state[one]
        self.won = is_solution(self.puzzle, in_rows(self.placed(), self.cols))

    def placed(self) -> list[int]:
        """Return the cards that are in the frame, row by row."""
        return [card for card in self.state[: self.count] if card is not None]
