"""Laying out a faulty deck as well as it allows, to see where it goes wrong.

Cards are laid the way a person would: first those that close a square of four
linked cards, which is hardly ever a coincidence, and guesses only after that.
This is a heuristic. It explains a failure, and proves nothing.
"""

from collections import deque
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from damier.cards.model import Frame
from damier.cards.solve.links import Links
from damier.cards.solve.search import Pulse

Cell = complex
"""The column, and the row as the imaginary part: times `1j` is a quarter turn."""

_SIDES = (1, 1j, -1, -1j)
_CARDS_LAID = 4000
_MOST_TRIES = 60


class Attempt(NamedTuple):
    """How a deck fills a frame. A hole is given as the cards around it."""

    frame: Frame
    matched: int
    broken: list[tuple[int, int]]
    holes: list[tuple[int, ...]]
    left_over: list[int]

    @property
    def score(self) -> int:
        """The neighbours that match, less one for each mistake."""
        return self.matched - len(self.broken) - len(self.holes) - len(self.left_over)


def best_attempt(links: Links, frame: Frame | None, pulse: Pulse) -> Attempt:
    """Return the best of a few attempts; with no frame, the cards make their own."""
    random = Random(0)
    tries = min(_MOST_TRIES, max(2, _CARDS_LAID // len(links)))
    attempts = (_Table(links, frame, random, pulse).fill() for _ in range(tries))
    return max(attempts, key=lambda attempt: attempt.score)


class _Table:
    """Cards on an endless table, whose bounding box must fit the frame."""

    def __init__(
        self, links: Links, frame: Frame | None, random: Random, pulse: Pulse
    ) -> None:
        self.links, self.frame, self.random, self.pulse = links, frame, random, pulse
        self.cards: dict[Cell, int] = {}
        self.free = set(range(len(links)))
        self.border: dict[Cell, None] = {}
        self.waiting: deque[Cell] = deque()
        self.box = (0, 0, 0, 0)

    def fill(self) -> Attempt:
        """Lay every card that finds a cell."""
        self.lay(0, self.random.randrange(len(self.links)))
        while self.free and self.guess():
            while self.waiting:
                self.close_square(self.waiting.popleft())
        return self.outcome()

    def box_with(self, cell: Cell) -> tuple[int, int, int, int]:
        """Return the top, left, bottom and right of the cards and one more cell."""
        top, left, bottom, right = self.box
        row, col = int(cell.imag), int(cell.real)
        return min(top, row), min(left, col), max(bottom, row), max(right, col)

    def is_open(self, cell: Cell) -> bool:
        """Say whether a cell is empty and within the frame."""
        if cell in self.cards or not self.frame:
            return cell not in self.cards
        top, left, bottom, right = self.box_with(cell)
        short, long = sorted((bottom - top, right - left))
        return short < min(self.frame) and long < max(self.frame)

    def around(self, cell: Cell) -> list[int]:
        """Return the cards beside a cell."""
        return [self.cards[cell + side] for side in _SIDES if cell + side in self.cards]

    def lay(self, cell: Cell, card: int) -> None:
        """Lay a card, and look again at the cells beside it."""
        self.cards[cell], self.box = card, self.box_with(cell)
        self.free.remove(card)
        self.border.pop(cell, None)
        for side in _SIDES:
            if cell + side not in self.cards:
                self.border[cell + side] = None
                self.waiting.append(cell + side)
        if not len(self.cards) % 500:
            self.pulse()

    def close_square(self, cell: Cell) -> None:
        """Fill a cell with a card that matches two neighbours, or will at once."""
        if not self.is_open(cell):
            return
        around = self.around(cell)
        options = sorted(
            (-sum(card in self.links[other] for other in around), card)
            for card in self.suitors(around)
        )
        if options and options[0][0] <= -2:
            self.lay(cell, options[0][1])
            return
        for card, next_cell, next_card in self.dominoes(cell):
            self.lay(cell, card)
            if self.is_open(next_cell):
                self.lay(next_cell, next_card)
            return

    def suitors(self, cards: list[int]) -> set[int]:
        """Return the free cards linked to any of some cards."""
        return {card for other in cards for card in self.links[other] & self.free}

    def dominoes(self, cell: Cell) -> Iterator[tuple[int, Cell, int]]:
        """Yield two linked cards that would lie along two laid ones, from a cell."""
        for side in _SIDES:
            for along in (side * 1j, side * -1j):
                first = self.cards.get(cell + side)
                second = self.cards.get(cell + side + along)
                if first is None or second is None or not self.is_open(cell + along):
                    continue
                for card in self.links[first] & self.free:
                    for other in self.links[card] & self.links[second] & self.free:
                        yield card, cell + along, other

    def guess(self) -> bool:
        """Lay one card on weak evidence, if there is a cell for it."""
        self.pulse()
        cells = [cell for cell in self.border if self.is_open(cell)]
        if not self.frame and len(self.cards) > 1:
            cells = [cell for cell in cells if self.box_with(cell) == self.box]
        self.border = dict.fromkeys(cells) if self.frame else self.border
        self.random.shuffle(cells)
        cells.sort(key=lambda cell: -len(self.around(cell)))
        for cell in cells:
            if suitors := self.suitors(self.around(cell)):
                self.lay(cell, self.random.choice(sorted(suitors)))
                return True
        if cells:
            loneliest = min(self.free, key=lambda card: (len(self.links[card]), card))
            self.lay(cells[0], loneliest)
        return bool(cells)

    def outcome(self) -> Attempt:
        """Count what matches, and list what does not."""
        top, left, bottom, right = self.box
        pairs = [
            (min(card, other), max(card, other))
            for cell, card in self.cards.items()
            for side in _SIDES[:2]
            if (other := self.cards.get(cell + side)) is not None
        ]
        broken = [(a, b) for a, b in pairs if b not in self.links[a]]
        holes = [
            tuple(sorted(self.around(cell)))
            for cell in self.border
            if self.box_with(cell) == self.box
        ]
        short, long = sorted((bottom - top + 1, right - left + 1))
        frame = self.frame or (short, long)
        return Attempt(
            frame, len(pairs) - len(broken), broken, holes, sorted(self.free)
        )
