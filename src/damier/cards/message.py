"""The message on the cards' backs.

Each card is turned over where it lies, so nothing is mirrored: the character
of a cell is behind the card of that cell.
"""

import math
import re
import unicodedata

from damier.cards.model import DOT, Deck, Frame, Layout, symmetries
from damier.core.errors import InputError
from damier.core.language import _
from damier.core.secrets import capitals
from damier.picture.fonts import check_characters


def backs_for(message: str, count: int) -> str:
    """Return the back of each of so many cards, in reading order."""
    return re.sub(r"\s", DOT, message).ljust(count, DOT)


def is_words(message: str) -> bool:
    """Say whether sense tells which way a message reads, as it does not for a code."""
    spelt = capitals(message)
    words = re.findall(r"[^\W\d_]{3,}", spelt)
    spoken = any(re.search("[AEIOUY]", word) or not word.isascii() for word in words)
    return spoken and not re.search(r"\d", spelt)


def check_backs(backs: str) -> None:
    """Refuse a character that would not show on a card of its own."""
    check_characters(backs, bold=True)
    for character in backs:
        if unicodedata.category(character)[0] in "CMZ":
            name = f"U+{ord(character):04X}"
            raise InputError(_("{name} cannot be printed alone on a card", name=name))


def frame_for(message: str) -> Frame:
    """Return the smallest frame for a message whose sides differ by one at most."""
    cols = max(2, math.ceil(math.sqrt(len(message))))
    return math.ceil(len(message) / cols), cols


def spells_message(deck: Deck, layout: Layout) -> bool:
    """Say whether a layout's backs, read row by row, are the deck's message."""
    backs = "".join(deck.cards[index].back for row in layout for index in row)
    return backs == backs_for(deck.message, len(deck.cards))


def reading_order(deck: Deck, layout: Layout) -> Layout:
    """Turn or mirror a solution so that its backs spell the deck's message."""
    if not deck.message:
        return layout

    def fitness(turned: Layout) -> tuple[bool, bool, bool]:
        cards = [deck.cards[index] for row in turned for index in row]
        return (
            len(turned) == len(layout),
            spells_message(deck, turned),
            (cards[0].mark, cards[1].mark) == (1, 2),
        )

    return max(symmetries(layout), key=fitness)
