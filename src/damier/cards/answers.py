"""Judging a layout: rows of card indices, from 0 or, as on the cards, from 1."""

from dataclasses import replace
from itertools import chain

from damier.cards.model import Deck
from damier.core.errors import InputError
from damier.core.language import Phrase, _, plural
from damier.puzzle.answers import as_rows, lines_of
from damier.puzzle.directions import whole_numbers
from damier.puzzle.exercise import Exercise
from damier.puzzle.verdict import Verdict, place_name


def judge(deck: Deck, text: str, _options: object = None) -> Verdict:
    """Lay the cards row by row. The fault is a slot, or two whose cards clash."""
    rows = as_rows([*map(whole_numbers, lines_of(text))], deck.frame)
    order, count = [*chain(*rows)], len(deck.cards)
    if len(order) != count:
        cause = plural(
            "the answer has {count} card, but the deck has {total}",
            "the answer has {count} cards, but the deck has {total}",
            len(order),
            total=count,
        )
        raise InputError(cause if order else _("the answer is empty"))
    frame = len(rows), (cols := len(rows[0]))
    if any(len(row) != cols for row in rows):
        raise InputError(_("the rows of cards are not all as long"))
    if deck.frame and sorted(frame) != sorted(deck.frame):
        size = {"rows": deck.frame[0], "cols": deck.frame[1]}
        raise InputError(_("the cards must fill a frame of {rows}x{cols}", **size))
    first = int(0 not in order and count in order)
    deck, laid = replace(deck, frame=frame), list[int]()
    seen: set[int] = set()

    def verdict(reason: Phrase | None = None, *fault: int) -> Verdict:
        moves = [(count + card, slot) for slot, card in enumerate(laid)]
        step = fault[-1] + 1 if fault else None
        return Verdict(deck, count, reason, step, moves, fault)

    for slot, number in enumerate(order):
        card, place = number - first, place_name(slot, cols)
        if card in seen or not 0 <= card < count:
            again = _(
                "card {card} is laid a second time, at {place}",
                card=number,
                place=place,
            )
            absent = _(
                "the deck has no card {card}, for {place}", card=number, place=place
            )
            return verdict(again if card in seen else absent, slot)
        laid.append(card)
        seen.add(card)
        for other in [slot - 1] * (slot % cols > 0) + [slot - cols] * (slot >= cols):
            if (keys := len(deck.cards[card].shared(deck.cards[laid[other]]))) != 1:
                reason = _(
                    "the cards at {one} and at {other} {share}",
                    one=place_name(other, cols),
                    other=place,
                    share=_("share several keys") if keys else _("share no key"),
                )
                return verdict(reason, other, slot)
    return verdict()


def _inputs(deck: Deck) -> dict[str, object]:
    rows, cols = deck.frame or (None, None)
    keys = [[key for key in card.keys if key is not None] for card in deck.cards]
    return {"cards": keys, "rows": rows, "cols": cols}


EXERCISE = Exercise(("cards",), _inputs)
