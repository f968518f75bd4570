"""Pipes: turn the tiles until every connector faces another."""

from damier.pipes.draw import draw
from damier.pipes.formats.document import from_json, to_json
from damier.pipes.generate import generate
from damier.pipes.kind import KIND
from damier.pipes.model import Board, instructions
from damier.pipes.options import DrawOptions, NewOptions, ReadOptions, SolveOptions
from damier.pipes.result import Deduction, Result
from damier.pipes.rules import is_solved
from damier.pipes.solve import solve
from damier.pipes.solve.explain import hint
from damier.pipes.stats import Stats, fingerprint, stats

__all__ = [
    "KIND",
    "Board",
    "Deduction",
    "DrawOptions",
    "NewOptions",
    "ReadOptions",
    "Result",
    "SolveOptions",
    "Stats",
    "animate",
    "check",
    "draw",
    "fingerprint",
    "from_json",
    "generate",
    "hint",
    "instructions",
    "is_solved",
    "load",
    "load_all",
    "prompt",
    "save",
    "save_key",
    "solve",
    "stats",
    "to_json",
]

load, load_all, save = KIND.load, KIND.load_all, KIND.save
check, prompt, animate = KIND.check, KIND.prompt, KIND.animate
save_key = KIND.save_key
