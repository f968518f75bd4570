"""The sliding puzzle: make, solve, draw, read and write boards."""

from typing import Any

from damier.core.arguments import check_type
from damier.core.source import Source
from damier.slide.cutting import cut
from damier.slide.draw import draw, instructions
from damier.slide.generate import generate
from damier.slide.kind import KIND
from damier.slide.model import Board, fingerprint, solved_board
from damier.slide.notation import read_moves, spell_moves
from damier.slide.options import DrawOptions, NewOptions, ReadOptions, SolveOptions
from damier.slide.result import Result
from damier.slide.solve import solve, solve_all
from damier.slide.stats import Stats, stats
from damier.slide.tiles import TileSet

__all__ = [
    "KIND",
    "Board",
    "DrawOptions",
    "NewOptions",
    "ReadOptions",
    "Result",
    "SolveOptions",
    "Stats",
    "TileSet",
    "animate",
    "check",
    "cut",
    "draw",
    "fingerprint",
    "generate",
    "instructions",
    "load",
    "load_all",
    "parse",
    "prompt",
    "read_moves",
    "save",
    "save_key",
    "solve",
    "solve_all",
    "solved_board",
    "spell_moves",
    "stats",
]

load, load_all, save = KIND.load, KIND.load_all, KIND.save
check, prompt, animate = KIND.check, KIND.prompt, KIND.animate


def parse(text: str, **options: Any) -> Board:
    """Read a board from a string, such as `1 2 3/4 5 6/7 0 8`."""
    check_type(text, str)
    return load(Source("<text>", text.encode(errors="replace")), **options)


save_key = KIND.save_key
