"""A deck for the offline page, where `rules.js` plays it.

The backs, and the order in which they are read, are in the prize alone. Its key is
the list of neighbours, which is the same however the layout is turned or mirrored.
"""

from itertools import chain
from pathlib import Path
from random import Random
from typing import Any

from damier.cards.draw import draw_back, draw_front
from damier.cards.game import CLASH, MATCH, RINGS, CardsGame
from damier.cards.model import Card, frame_joins, joins, symmetries
from damier.cards.solve import solve
from damier.core.language import _
from damier.play.game import ARROWS
from damier.play.offline.export import Export, Exporting, unwinnable, winning_moves
from damier.play.pieces import Sprite, centred

_SHAPES = 0.7, 1.1, 1.7
"""The widths over heights of the screens for which a table is laid."""
_WORDS = {
    "inFrame": _("In the frame"),
    "hint": _("The ringed card goes in the dotted place."),
    "frame": _("Frame, row {row}, column {col}: {card}."),
    "tray": _("Tray, place {place}: {card}."),
    "empty": _("no card"),
    "held": _("Picked up."),
    "badges": _("Matches: {matches}. Clashes: {clashes}."),
}


def export(game: CardsGame, hints: bool, _random: Random) -> Export:
    """Return the cards' fronts, and a table for each shape of screen."""
    deck, rules = game.rules.puzzle, game.rules
    result = solve(deck)
    if not result.layout:
        raise unwinnable(result.reason)
    cards = range(rules.count)
    turned = (rows for rows in symmetries(result.layout) if len(rows) == rules.rows)
    data = {
        "words": _WORDS,
        "cols": rules.cols,
        "keys": [sorted(card.shared(card)) for card in deck.cards],
        "names": [*map(_name, deck.cards)],
        "fronts": [game.piece(card).sprite for card in cards],
        "joins": frame_joins(rules.rows, rules.cols),
        "unique": result.unique,
        "layouts": [[*chain(*rows)] for rows in turned] if hints else None,
        "marks": RINGS | {"match": MATCH, "clash": CLASH},
        "tables": [_table(game, shape) for shape in _SHAPES],
    }
    for move in winning_moves(game):
        game.apply(move)
    finish = draw_back if deck.has_backs else draw_front
    backs = [centred(finish(deck, card)) for card in cards]
    endings = [_ending(game, shape, backs) for shape in _SHAPES]
    pairs = sorted(min(join) * rules.count + max(join) for join in joins(result.layout))
    key = ",".join(map(str, pairs)) if result.unique else ""
    return Export(data, {"endings": endings}, key)


def _name(card: Card) -> str:
    """Return what a screen reader says of a card: its labels, or its keys' numbers."""
    faces = card.labels or ["" if key is None else str(key) for key in card.keys]
    return "; ".join(filter(None, faces))


def _table(game: CardsGame, shape: float) -> dict[str, Any]:
    game.fit(shape)
    table = game.table
    return {
        "background": game.background,
        "slots": table.slots,
        "arrows": {
            name: table.slots_towards(range(len(table.slots)), *way)
            for name, way in ARROWS.items()
        },
    }


def _ending(game: CardsGame, shape: float, backs: list[Sprite]) -> dict[str, Any]:
    """Return the table once won. Its cards are scaled there, and so drawn only once."""
    game.fit(shape)
    cards = [
        game.piece(card)._asdict() | {"sprite": back, "scale": game.table.final_scale}
        for card, back in enumerate(backs)
    ]
    return {"background": game.background, "cards": cards}


EXPORTING = Exporting(Path(__file__).with_name("rules.js"), export)
