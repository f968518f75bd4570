"""Matching cards: neighbours share a key, and the backs spell a message."""

from damier.cards.draw import (
    draw,
    draw_back,
    draw_front,
    key_pages,
    printing_advice,
    to_terminal,
)
from damier.cards.formats import from_json, to_json
from damier.cards.generate import generate
from damier.cards.kind import KIND
from damier.cards.model import Card, Deck, Layout, is_solution
from damier.cards.options import DrawOptions, NewOptions, SolveOptions
from damier.cards.solve import Fault, Result, solve

__all__ = [
    "KIND",
    "Card",
    "Deck",
    "DrawOptions",
    "Fault",
    "Layout",
    "NewOptions",
    "Result",
    "SolveOptions",
    "animate",
    "check",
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
    "prompt",
    "save",
    "save_key",
    "solve",
    "to_json",
    "to_terminal",
]

load, load_all, save = KIND.load, KIND.load_all, KIND.save
check, prompt, animate = KIND.check, KIND.prompt, KIND.animate
save_key = KIND.save_key
