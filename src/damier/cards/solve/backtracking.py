"""Every layout of a frame, by backtracking with forward checking.

This is subgraph isomorphism, of the grid into the graph of links, and NP-hard.
Cells are filled in growing squares from a corner, so that a wrong card along the
border is refuted by the very next cell. Where no key is reused, no choice lasts
longer than that, and the time is linear in the cards.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, zip_longest
from typing import NamedTuple

from damier.cards.model import (
    Deck,
    Frame,
    Layout,
    in_rows,
    join_count,
    joins,
    transposed,
)
from damier.cards.solve.links import Links, link_count, reuses_keys
from damier.core.budget import Budget, ExhaustedError

SLICE = 500
"""The steps of search that make one unit of a budget."""


class _Step(NamedTuple):
    """A cell to fill, and what is known about it beforehand."""

    cell: int
    degree: int
    filled: list[int]
    """Its neighbours that come before it."""
    closes: list[int]
    """The cells that have no empty neighbour left once it is filled."""
    corners_left: int


def layouts(deck: Deck, links: Links, frame: Frame, budget: Budget) -> Iterator[Layout]:
    """Yield one layout from each set of symmetric ones.

    In a *strict* layout, no card matches two neighbours by the same key. People
    make their decks so, and where keys are reused that leaves far less to try. So
    a search for those alone is interleaved with the search for all.
    """
    every = _search(_Search, links, frame, budget)
    if link_count(links) <= join_count(*frame) or not reuses_keys(deck):
        yield from filter(None, every)
        return
    only_strict = _search(partial(_StrictSearch, deck), links, frame, budget)
    for strict, layout in zip_longest(only_strict, every):
        if strict:
            yield strict
        if layout and not _is_strict(deck, layout):
            yield layout


def has_one_layout(links: Links, frame: Frame, budget: Budget) -> bool:
    """Say whether it is proved, before the work runs out, that there is just one."""
    found = filter(None, _search(_Search, links, frame, budget))
    try:
        return len(list(islice(found, 2))) == 1
    except ExhaustedError:
        return False


def _search(
    kind: "Callable[[Links, int, int, int], _Search]",
    links: Links,
    frame: Frame,
    budget: Budget,
) -> Iterator[Layout]:
    """Yield layouts, and an empty one after each slice, for taking turns."""
    rows, cols = sorted(frame)
    if rows > 1 and link_count(links) > join_count(rows, cols):
        links = _prune_links(links, budget)
    surplus = 2 * (link_count(links) - join_count(rows, cols))
    if surplus < 0:
        return
    for cards in kind(links, rows, cols, surplus).run(budget):
        layout = in_rows(cards, cols)
        yield layout if rows == frame[0] else transposed(layout)


def _is_strict(deck: Deck, layout: Layout) -> bool:
    matches = [
        (card, *deck.cards[first].shared(deck.cards[second]))
        for first, second in joins(layout)
        for card in (first, second)
    ]
    return len(set(matches)) == len(matches)


def _prune_links(links: Links, budget: Budget) -> Links:
    """Return the links that lie on a cycle of four, as those of a grid do."""
    kept = [set(linked) for linked in links]
    doubtful, checked = set(range(len(links))), 0
    while doubtful:
        card = doubtful.pop()
        for other in list(kept[card]):
            checked += 1
            if not checked % SLICE:
                budget.spend(1)
            # `card` itself is always in the intersection.
            if all(
                len(kept[third] & kept[other]) < 2 for third in kept[card] - {other}
            ):
                kept[card].remove(other)
                kept[other].remove(card)
                doubtful |= kept[card] | kept[other]
    return kept


def _fill_order(rows: int, cols: int) -> list[_Step]:
    """Return the steps that fill a frame no taller than it is wide."""
    order: list[int] = []
    for side in range(cols):
        order += range(side, min(side, rows) * cols, cols)
        if side < rows:
            order += range(side * cols, side * cols + side + 1)
    corners = {0, cols - 1, (rows - 1) * cols, rows * cols - 1}
    steps = []
    for cell in order:
        row, col = divmod(cell, cols)
        filled = [cell - cols] * (row > 0) + [cell - 1] * (col > 0)
        degree = len(filled) + (row < rows - 1) + (col < cols - 1)
        corners.discard(cell)
        steps.append(_Step(cell, degree, filled, [], len(corners)))
    last = {cell: step for step in steps for cell in (step.cell, *step.filled)}
    for cell, step in last.items():
        step.closes.append(cell)
    return steps


class _Search:
    """The cards laid so far, and the counts that cut the search short.

    `surplus` is how many ends of links may still go unused. A card's `support` is
    how many of its links lead to a card that is free or has room beside it. A
    free card is `cornered` when its support would not do for any other cell.
    """

    def __init__(self, links: Links, rows: int, cols: int, surplus: int) -> None:
        self.links, self.surplus = links, surplus
        self.steps = _fill_order(rows, cols)
        self.corner_degree = self.steps[0].degree
        self.mirror_cells = (1, cols) if rows == cols else None
        self.board = [0] * len(links)
        self.free = [True] * len(links)
        self.support = [len(linked) for linked in links]
        self.cornered = sum(support <= self.corner_degree for support in self.support)

    def run(self, budget: Budget) -> Iterator[list[int]]:
        """Yield the board each time that it is full, and no cards after a slice."""
        steps, choices, work = self.steps, [self.first_cards()], 0
        while choices:
            work += 1
            if not work % SLICE:
                budget.spend(1)
                yield []
            depth = len(choices) - 1
            if not choices[-1]:
                choices.pop()
                if depth:
                    self.undo(steps[depth - 1])
                continue
            step = steps[depth]
            if not self.place(step, choices[-1].pop()):
                self.undo(step)
            elif depth + 1 < len(steps):
                choices.append(self.candidates(steps[depth + 1]))
            else:
                yield self.board
                self.undo(step)

    def rank(self, card: int) -> tuple[int, int]:
        """Order cards. Symmetry is broken by starting at the lowest corner."""
        return len(self.links[card]), card

    def first_cards(self) -> list[int]:
        """Return the cards that may start, the likeliest last."""
        cards = range(len(self.links))
        if self.cornered:
            return [min(cards, key=self.rank)]
        return sorted(cards, key=self.rank, reverse=True)

    def candidates(self, step: _Step) -> list[int]:
        """Return the free cards that fit a cell, the likeliest last."""
        links, board, free, support = self.links, self.board, self.free, self.support
        linked = links[board[step.filled[0]]]
        if len(step.filled) == 2:
            linked = linked & links[board[step.filled[1]]]
        cards = [card for card in linked if free[card] and support[card] >= step.degree]
        if step.degree == self.corner_degree:
            cards = [card for card in cards if self.rank(card) > self.rank(board[0])]
        if self.mirror_cells and step.cell == self.mirror_cells[1]:
            cards = [card for card in cards if card > board[self.mirror_cells[0]]]
        if len(cards) > 1:
            cards.sort(key=lambda card: (support[card], card), reverse=True)
        return cards

    def place(self, step: _Step, card: int) -> bool:
        """Place a card, and check forward that each free one may still find a cell."""
        free, support, least = self.free, self.support, self.corner_degree
        self.board[step.cell], free[card] = card, False
        self.surplus -= len(self.links[card]) - step.degree
        self.cornered -= support[card] <= least
        feasible = self.surplus >= 0
        for cell in step.closes:
            for other in self.links[self.board[cell]]:
                if free[other]:
                    support[other] -= 1
                    self.cornered += support[other] == least
                    feasible &= support[other] >= least
        return feasible and self.cornered <= step.corners_left

    def undo(self, step: _Step) -> None:
        """Undo `place`."""
        free, support, least = self.free, self.support, self.corner_degree
        for cell in step.closes:
            for other in self.links[self.board[cell]]:
                if free[other]:
                    self.cornered -= support[other] == least
                    support[other] += 1
        card = self.board[step.cell]
        self.cornered += support[card] <= least
        self.surplus += len(self.links[card]) - step.degree
        free[card] = True


class _StrictSearch(_Search):
    """Places a card only by keys that serve no other neighbour."""

    def __init__(
        self, deck: Deck, links: Links, rows: int, cols: int, surplus: int
    ) -> None:
        super().__init__(links, rows, cols, surplus)
        self.keys = [set(card.keys) - {None} for card in deck.cards]
        self.conflicts: dict[int, list[tuple[int, int]]] = {}
        """For each cell: a filled neighbour, and a cell that must lack their key."""
        beside: list[list[int]] = [[] for _cell in links]
        for step in self.steps:
            self.conflicts[step.cell] = [
                (cell, other)
                for cell in step.filled
                for other in beside[cell] + step.filled
                if other != cell
            ]
            for cell in step.filled:
                beside[cell].append(step.cell)
                beside[step.cell].append(cell)

    def candidates(self, step: _Step) -> list[int]:
        """Return those candidates that hold no key already in use there."""
        cards, keys, board = super().candidates(step), self.keys, self.board
        for cell, other in self.conflicts[step.cell] if cards else ():
            taken = keys[board[cell]] & keys[board[other]]
            cards = [card for card in cards if taken.isdisjoint(keys[card])]
        return cards
