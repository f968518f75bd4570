"""Matching cards, as the shared code knows them."""

import re
from collections import Counter

from damier.cards.answers import EXERCISE, judge
from damier.cards.draw import draw, key_pages, printing_advice, to_drawings, to_terminal
from damier.cards.draw.organiser import handout
from damier.cards.export import EXPORTING
from damier.cards.formats import from_json, from_text, to_json, to_text
from damier.cards.game import CardsGame
from damier.cards.generate import generate
from damier.cards.model import Deck
from damier.cards.options import DrawOptions, NewOptions, SolveOptions
from damier.cards.prompt import PROMPTING
from damier.cards.solve import Result, solve
from damier.core.language import _
from damier.puzzle.checking import Checking
from damier.puzzle.formats import Formats
from damier.puzzle.kind import Kind
from damier.puzzle.parts import FormHints, Printout
from damier.puzzle.secrecy import Secrecy


def _is_plausible(deck: Deck) -> bool:
    """Say whether enough keys stand on exactly two cards to join them all."""
    counts = Counter(key for card in deck.cards for key in {*card.keys})
    return [*counts.values()].count(2) >= max(len(deck.cards) - 1, 1)


def _resembles(text: str) -> bool:
    """Say whether most lines are four numbers, and there are too many for a square."""
    lines = [line for line in text.split("\n") if line.strip()]
    cards = sum(bool(re.fullmatch(r"\W*+(?:\d++\W*+){4}", line)) for line in lines)
    return cards > 4 and cards >= 0.75 * len(lines)


KIND: Kind[Deck, Result] = Kind(
    name="cards",
    title=_("Matching cards"),
    noun=_("a deck of cards"),
    model=Deck,
    size=lambda deck: deck.frame or (1, len(deck.cards)),
    new_options=NewOptions,
    generate=generate,
    solve_options=SolveOptions,
    solve=solve,
    draw_options=DrawOptions,
    draw=draw,
    formats=Formats(
        to_json=to_json,
        from_json=from_json,
        to_text=to_text,
        to_terminal=to_terminal,
        read_other=lambda source, _options: [from_text(source)],
        plausible=_is_plausible,
        resembles=_resembles,
    ),
    game=CardsGame,
    exporting=EXPORTING,
    prompting=PROMPTING,
    exercises=(EXERCISE,),
    checking=Checking(judge, "layout"),
    printout=Printout(
        _("Cards to cut out"),
        key_pages,
        lambda deck, options: printing_advice(options) if deck.has_backs else None,
        own_options=("card_size", "duplex", "offset"),
    ),
    secrecy=Secrecy("message", handout, defaults={"duplex": "fold"}),
    form=FormHints(
        tab=_("Cards"),
        invitation=_(
            "Match the keys, then turn the cards over to read a secret message."
        ),
        icon="M3 16a5 5 0 1 0 10 0 5 5 0 1 0-10 0M11.5 12.5 21 3M18.5 5.5l3 3"
        "M15.5 8.5l2 2",
        max_cells=400,
        everyday=("message", "size", "difficulty", "pairs", "columns", "pictures"),
        everyday_in_print=("message", "size", "duplex", "card_size", "paper"),
        examples={"message": _("A secret, such as Under the rug")},
        needs={"mark_start": "message", "columns": "pairs", "sheet": "pairs"},
        rivals={"pairs": ("pictures",)},
        resets={"pairs": ("columns", "sheet"), "pictures": ("difficulty",)},
        file_name=_("cards"),
    ),
    faults=lambda result: [fault.cause for fault in result.faults],
    draw_pages=to_drawings,
)
