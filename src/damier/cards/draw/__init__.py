"""Decks on screen and on paper."""

from damier.cards.draw.faces import draw_back, draw_front
from damier.cards.draw.flow import CardFlow
from damier.cards.draw.grid import draw, draw_grid, laid_out
from damier.cards.draw.organiser import key_pages
from damier.cards.draw.sheets import printing_advice, sheets
from damier.cards.draw.terminal import to_terminal
from damier.cards.model import Deck
from damier.cards.options import DrawOptions
from damier.cards.solve import Result
from damier.core.language import _
from damier.picture.drawing import Drawing

__all__ = [
    "draw",
    "draw_back",
    "draw_front",
    "key_pages",
    "printing_advice",
    "to_drawings",
    "to_terminal",
]


def to_drawings(
    deck: Deck, result: Result | None, draw_options: DrawOptions, suffix: str
) -> list[Drawing]:
    """Return the sheets to cut or, given a result, the grid."""
    if not result:
        return [*sheets(deck, draw_options)]
    if suffix != ".pdf":
        return [draw_grid(deck, result, draw_options.plain)]
    flow = CardFlow(_("Matching cards"), result.summary, draw_options)
    flow.show_grid(*laid_out(deck, result, draw_options.plain), flow.room)
    return [*flow.pages]
