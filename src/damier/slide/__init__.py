"""The sliding puzzle: make, solve, draw, read and write boards."""

from damier.slide.cutting import cut
from damier.slide.draw import draw, instructions
from damier.slide.formats import WRITER, load, load_all, parse, save
from damier.slide.generate import generate
from damier.slide.model import Board, fingerprint, solved_board
from damier.slide.notation import read_moves, spell_moves
from damier.slide.options import DrawOptions, NewOptions, ReadOptions, SolveOptions
from damier.slide.result import Result
from damier.slide.solve import solve, solve_all
from damier.slide.stats import Stats, stats
from damier.slide.tiles import TileSet

__all__ = [
    "WRITER",
    "Board",
    "DrawOptions",
    "NewOptions",
    "ReadOptions",
    "Result",
    "SolveOptions",
    "Stats",
    "TileSet",
    "cut",
    "draw",
    "fingerprint",
    "generate",
    "instructions",
    "load",
    "load_all",
    "parse",
    "read_moves",
    "save",
    "solve",
    "solve_all",
    "solved_board",
    "spell_moves",
    "stats",
]
