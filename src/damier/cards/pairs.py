"""Questions and answers as keys."""

from damier.cards.model import Deck
from damier.core.errors import InputError
from damier.core.language import _
from damier.core.pairs.equality import equal_groups
from damier.picture.fonts import check_characters

MAX_LABEL_LENGTH = 120


def check_label(label: str) -> None:
    """Refuse a text that could not be read on a card."""
    if len(label) > MAX_LABEL_LENGTH:
        cause = _(
            "a text on a card has {most} characters at most", most=MAX_LABEL_LENGTH
        )
        raise InputError(cause)
    check_characters(label, bold=True)


def by_value(deck: Deck) -> Deck:
    """Return a deck as players match it: keys with equal labels become one."""
    labels: dict[int | None, set[str]] = {}
    for card in deck.cards:
        for key, label in zip(card.keys, card.labels, strict=False):
            if key is not None and label:
                labels.setdefault(key, set()).add(label)
    keys, groups = list(labels), equal_groups(list(labels.values()))
    merged = {key: keys[group] for key, group in zip(keys, groups, strict=True)}
    cards = tuple(
        card._replace(keys=tuple(merged.get(key, key) for key in card.keys))
        for card in deck.cards
    )
    return Deck(cards, deck.frame, deck.message)
