"""The best fit of a faulty deck, by randomised greedy construction with restarts.

Cards are laid the way a person would: first those that close a square of four
linked cards, which is hardly ever a coincidence, and guesses only after that.
A restart takes about linear time when few guesses are needed. This is a
heuristic: it shows where a deck goes wrong, and proves nothing.
"""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from damier.cards.model import Frame, join_count
from damier.cards.solve.backtracking import SLICE
from damier.cards.solve.links import Links, link_count
from damier.core.budget import Budget

Cell = complex
"""The column, and the row as the imaginary part: times `1j` is a quarter turn."""

_SIDES = (1, 1j, -1, -1j)
_CARDS_LAID = 4000
_MAX_RESTARTS = 200
_MAX_MISTAKES = 200


class Fit(NamedTuple):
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


class BestFit:
    """The best attempt so far. The frame `None` lets the cards make their own."""

    def __init__(self, links: Links, budget: Budget) -> None:
        self.links, self.budget = links, budget
        self.best: Fit | None = None
        self._matches = link_count(links)
        self._tried: set[Frame | None] = set()

    def exceeds(self, score: float, frames: Sequence[Frame | None]) -> bool:
        """Say whether a faulty layout scores higher, having tried those that may."""
        for frame in sorted(frames, key=self._upper_bound, reverse=True):
            floor = max(score, self._score)
            if frame not in self._tried and self._upper_bound(frame) > floor:
                self._tried.add(frame)
                self._try(frame)
        return self._score > score

    @property
    def _score(self) -> float:
        return self.best.score if self.best else -math.inf

    def _upper_bound(self, frame: Frame | None) -> int:
        """Return a score that no faulty layout of a frame exceeds."""
        if frame is None:  # No shape has more neighbours than a square.
            count = len(self.links)
            return min(self._matches, 2 * count - math.ceil(2 * math.sqrt(count))) - 1
        joins = join_count(*frame)
        return 2 * min(self._matches, joins - 1) - joins

    def _try(self, frame: Frame | None) -> None:
        random = Random(0)
        tries = min(_MAX_RESTARTS, max(2, _CARDS_LAID // len(self.links)))
        for _ in range(tries):
            allowed = _MAX_MISTAKES
            if frame and self.best:
                allowed = min(allowed, (join_count(*frame) - self.best.score) // 2)
            layout = _GreedyLayout(self.links, frame, random, self.budget)
            attempt = layout.fill(allowed)
            # A frame that the cards make is believed only if it beats a strip.
            if attempt and (frame or attempt.score >= len(self.links)):
                self.best = attempt if attempt.score > self._score else self.best
            if self._score >= self._upper_bound(frame):
                return


class _GreedyLayout:
    """Cards on an unbounded grid, whose bounding box must fit the frame."""

    def __init__(
        self, links: Links, frame: Frame | None, random: Random, budget: Budget
    ) -> None:
        self.links, self.frame, self.random, self.budget = links, frame, random, budget
        self.cards: dict[Cell, int] = {}
        self.free = set(range(len(links)))
        self.frontier: dict[Cell, None] = {}
        self.waiting: deque[Cell] = deque()
        self.box = (0, 0, 0, 0)
        self.matched = 0
        self.broken: list[tuple[int, int]] = []

    def fill(self, allowed: int) -> Fit | None:
        """Lay every card that finds a cell, or stop at too many mistakes."""
        self.lay(0, self.random.randrange(len(self.links)))
        while self.free and self.guess():
            while self.waiting:
                self.close_square(self.waiting.popleft())
            if len(self.broken) > allowed:
                return None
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
        for other in self.around(cell):
            if other in self.links[card]:
                self.matched += 1
            else:
                self.broken.append((min(card, other), max(card, other)))
        self.frontier.pop(cell, None)
        for side in _SIDES:
            if cell + side not in self.cards:
                self.frontier[cell + side] = None
                self.waiting.append(cell + side)
        if not len(self.cards) % SLICE:
            self.budget.spend(1)

    def close_square(self, cell: Cell) -> None:
        """Fill a cell with a card that matches two neighbours, or will at once."""
        if not self.is_open(cell):
            return
        around = self.around(cell)
        options = sorted(
            (-sum(card in self.links[other] for other in around), card)
            for card in self.candidates(around)
        )
        if options and options[0][0] <= -2:
            self.lay(cell, options[0][1])
            return
        for card, next_cell, next_card in self.dominoes(cell):
            self.lay(cell, card)
            if self.is_open(next_cell):
                self.lay(next_cell, next_card)
            return

    def candidates(self, cards: list[int]) -> set[int]:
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
        self.budget.spend(1)
        cells = [cell for cell in self.frontier if self.is_open(cell)]
        self.frontier = dict.fromkeys(cells)
        if not self.frame and len(self.cards) > 1:
            cells = [cell for cell in cells if self.box_with(cell) == self.box]
        self.random.shuffle(cells)
        cells.sort(key=lambda cell: -len(self.around(cell)))
        for cell in cells:
            if candidates := self.candidates(self.around(cell)):
                self.lay(cell, self.random.choice(sorted(candidates)))
                return True
        if cells:
            weakest = min(self.free, key=lambda card: (len(self.links[card]), card))
            self.lay(cells[0], weakest)
        return bool(cells)

    def outcome(self) -> Fit:
        """Return the attempt as it stands."""
        top, left, bottom, right = self.box
        holes = [
            tuple(sorted(self.around(cell)))
            for cell in self.frontier
            if self.box_with(cell) == self.box
        ]
        short, long = sorted((bottom - top + 1, right - left + 1))
        frame = self.frame or (short, long)
        return Fit(frame, self.matched, self.broken, holes, sorted(self.free))
