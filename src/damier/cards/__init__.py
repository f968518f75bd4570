"""Matching cards: neighbours share a key, and the backs spell a message."""

from damier.cards.draw import (
    draw,
    draw_back,
    draw_front,
    key_pages,
    printing_advice,
    to_drawings,
    to_terminal,
)
from damier.cards.formats import from_json, load, load_all, to_json, to_text
from damier.cards.generate import generate
from damier.cards.model import Card, Deck, Layout, is_solution
from damier.cards.options import DrawOptions, NewOptions, SolveOptions
from damier.cards.solve import Fault, Result, solve
from damier.picture.export import Writer

WRITER: Writer[Deck, Result, DrawOptions] = Writer(
    DrawOptions, to_json, to_text, to_terminal, to_drawings
)
save = WRITER.save

__all__ = [
    "WRITER",
    "Card",
    "Deck",
    "DrawOptions",
    "Fault",
    "Layout",
    "NewOptions",
    "Result",
    "SolveOptions",
    "draw",
    "draw_back",
    "draw_front",
    "from_json",
    "generate",
    "is_solution",
    "key_pages",
    "load",
    "load_all",
    "printing_advice",
    "save",
    "solve",
    "to_json",
    "to_terminal",
]
