"""A deck as a prompt. Keys are given as numbers, even where cards show pictures."""

from collections.abc import Iterator

from damier.cards.model import Deck
from damier.core.language import _
from damier.puzzle.prompts import Paragraph, Prompting


def _paragraphs(deck: Deck) -> Iterator[Paragraph]:
    frame = _("a full rectangle of any size")
    if deck.frame:
        frame = _(
            "a rectangle of {rows}x{cols} (rows by columns)",
            rows=deck.frame[0],
            cols=deck.frame[1],
        )
    yield _(
        "Lay out all these cards, each once, in {frame}. Any two cards that touch,"
        " side by side or one above the other, must have exactly one key in common."
        " Each line gives a card’s number, then its keys, whose order does not count.",
        frame=frame,
    )
    yield "\n".join(
        f"{number}: {' '.join(str(key) for key in card.keys if key is not None)}"
        for number, card in enumerate(deck.cards, 1)
    )
    yield _(
        "Give the cards’ numbers: a line for each row, with spaces between its numbers."
        " Any layout that keeps the rules is correct."
    )


PROMPTING = Prompting(_paragraphs)
