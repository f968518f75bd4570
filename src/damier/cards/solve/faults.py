"""Naming the cards that keep a deck from being solved."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from damier.cards.model import Deck, Layout, symmetries
from damier.cards.solve.best_fit import Fit
from damier.cards.solve.result import Fault
from damier.core.language import _

_MAX_LISTED = 12


def misprints(deck: Deck) -> Iterator[Fault]:
    """Yield the mistakes that show without laying a card."""
    seen: dict[frozenset[int | None], int] = {}
    for index, card in enumerate(deck.cards):
        keys = frozenset(card.keys)
        if len(keys - {None}) + card.keys.count(None) < len(card.keys):
            yield Fault((index,), _("card {a} has the same key twice", a=index + 1))
        first = seen.setdefault(keys, index)
        if first != index and len(keys - {None}) > 1:
            cause = _("cards {a} and {b} have the same keys", a=first + 1, b=index + 1)
            yield Fault((first, index), cause)


def misfits(deck: Deck, attempt: Fit) -> Iterator[Fault]:
    """Yield what is wrong with the best attempt at a layout."""
    blame = Counter(card for pair in attempt.broken for card in pair)
    culprits = {card for card, count in blame.items() if count > 1}
    for card in sorted(culprits):
        others = [sum(pair) - card for pair in attempt.broken if card in pair]
        cause = _(
            "card {a} does not match its likely neighbours, cards {others}",
            a=card + 1,
            others=_listed(others),
        )
        yield Fault((card,), cause)
    for a, b in sorted(attempt.broken):
        if a in culprits or b in culprits:
            continue
        names = {"a": a + 1, "b": b + 1}
        if deck.cards[a].shared(deck.cards[b]):
            cause = _(
                "cards {a} and {b} seem to be neighbours, but share several keys",
                **names,
            )
        else:
            cause = _(
                "cards {a} and {b} seem to be neighbours, but share no key", **names
            )
        yield Fault((a, b), cause)
    for around in attempt.holes:
        cause = _(
            "a card seems to be missing beside cards {others}", others=_listed(around)
        )
        yield Fault(around, cause)
    yield from unplaced(attempt.left_over)


def unplaced(cards: Iterable[int]) -> list[Fault]:
    """Return a fault for each card that has no cell."""
    return [Fault((card,), _("card {a} fits nowhere", a=card + 1)) for card in cards]


def rearrangement(first: Layout, second: Layout) -> Fault:
    """Return the fewest cards that move from one solution to another."""
    moves = (
        [a for a, b in zip(chain(*first), chain(*turned), strict=True) if a != b]
        for turned in symmetries(second)
        if len(turned) == len(first)
    )
    fewest = min(moves, key=len)
    cards = tuple(sorted(fewest))
    cause = _("cards {cards} can also be laid another way", cards=_listed(cards))
    return Fault(cards, cause)


def _listed(cards: Iterable[int]) -> str:
    numbers = [str(card + 1) for card in sorted(cards)]
    return ", ".join(numbers[:_MAX_LISTED]) + "…" * (len(numbers) > _MAX_LISTED)
