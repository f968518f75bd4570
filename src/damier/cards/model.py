"""Cards, decks, and the rule that a layout must keep."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from damier.core.arguments import check_type, whole_number, whole_pair
from damier.core.errors import InputError
from damier.core.language import _
from damier.core.limits import check_limit
from damier.core.values import Integer

PLACES = 4
"""A card's places: top left, top right, bottom left, bottom right."""
DOT = "·"
"""The back of a space, and of a card that the message does not reach."""
MAX_CARDS = 1_000_000

Frame = tuple[int, int]
"""Rows and columns."""
Join = tuple[int, int]
"""Two neighbours."""
Layout = tuple[tuple[int, ...], ...]
"""Rows of indices into a deck's cards."""


class Card(NamedTuple):
    """The key in each place, `None` where it is empty, and what is behind.

    In a deck of pairs, a place shows its label: a question and its answer are
    one key. `mark` is 1 or 2 on the cards that start a marked message.
    """

    keys: tuple[int | None, ...]
    back: str = ""
    mark: int = 0
    labels: tuple[str, ...] = ()

    def shared(self, other: "Card") -> set[int]:
        """Return the keys that are on both cards."""
        return {key for key in self.keys if key is not None and key in other.keys}


class Picture(NamedTuple):
    """A PNG or JPEG that stands for a key, and its size in pixels."""

    data: bytes
    width: int
    height: int


@dataclass(frozen=True)
class Deck:
    """Cards in print order. If there are pictures, a key is an index into them."""

    cards: tuple[Card, ...]
    frame: Frame | None = None
    message: str = ""
    pictures: tuple[Picture, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        check_limit(len(self.cards), MAX_CARDS, _("cards"))
        if len(self.cards) < 2:
            raise InputError(_("a deck needs at least two cards"))
        for card in self.cards:
            check_type(card, Card)
        if self.frame is not None:
            vars(self)["frame"] = frame = whole_pair(self.frame)
            check_frame(frame, len(self.cards))

    def card(self, index: int) -> Card:
        """Return the card at an index from 0."""
        return self.cards[Integer(0, len(self.cards) - 1).convert(index)]

    @cached_property
    def keys(self) -> tuple[int, ...]:
        """The different keys, in rising order."""
        found = {key for card in self.cards for key in card.keys if key is not None}
        return tuple(sorted(found))

    @cached_property
    def has_backs(self) -> bool:
        """Whether anything is printed behind the cards."""
        return any(card.back for card in self.cards)

    @cached_property
    def has_labels(self) -> bool:
        """Whether this is a deck of pairs."""
        return any(card.labels for card in self.cards)


def check_frame(frame: Frame, count: int) -> None:
    """Refuse a frame that so many cards would not fill exactly."""
    rows, cols = frame
    if min(frame) < 1 or rows * cols != count:
        cause = _(
            "the deck's {count} cards do not make a {rows}x{cols} frame",
            count=count,
            rows=rows,
            cols=cols,
        )
        raise InputError(cause)


def join_count(rows: int, cols: int) -> int:
    """Return how many pairs of neighbours a frame has."""
    return 2 * rows * cols - rows - cols


def key_count(rows: int, cols: int) -> int:
    """Return how many different keys fill a frame's cards."""
    return PLACES * rows * cols - join_count(rows, cols)


def symmetry_count(rows: int, cols: int) -> int:
    """Return how many layouts one solution stands for."""
    return 2 if min(rows, cols) == 1 else 8 if rows == cols else 4


def in_rows(cards: Sequence[int], cols: int) -> Layout:
    """Cut a run of cards into rows."""
    return tuple(tuple(cards[at : at + cols]) for at in range(0, len(cards), cols))


def transposed(layout: Layout) -> Layout:
    """Return a layout with its rows as columns."""
    return tuple(zip(*layout, strict=True))


def joins(layout: Sequence[Sequence[int]]) -> Iterator[Join]:
    """Yield each pair of neighbouring cards."""
    for row, cards in enumerate(layout):
        yield from pairwise(cards)
        if row:
            yield from zip(layout[row - 1], cards, strict=True)


def frame_joins(rows: int, cols: int) -> list[Join]:
    """Return each pair of neighbouring cells, which are numbered row by row."""
    return list(joins(in_rows(range(rows * cols), cols)))


def symmetries(layout: Layout) -> Iterator[Layout]:
    """Yield the eight ways to turn and mirror a layout, itself first."""
    for turned in (layout, transposed(layout)):
        for rows in (turned, turned[::-1]):
            yield rows
            yield tuple(row[::-1] for row in rows)


def is_solution(deck: Deck, layout: Sequence[Sequence[int | None]]) -> bool:
    """Say whether all the cards fill the frame, and neighbours share one key each.

    `None` is an empty cell. The frame may lie either way round.
    """
    check_type(deck, Deck)
    for row in layout:
        check_type(row, Collection)
    rows = [[whole_number(card) for card in row if card is not None] for row in layout]
    if len({len(row) for row in (*rows, *layout)}) != 1:
        return False
    if deck.frame and sorted(deck.frame) != sorted((len(rows), len(rows[0]))):
        return False
    if sorted(card for row in rows for card in row) != list(range(len(deck.cards))):
        return False
    return all(len(deck.cards[a].shared(deck.cards[b])) == 1 for a, b in joins(rows))
