"""Mazes: generate, solve, draw, load and save."""

from damier.maze.draw import draw, instructions
from damier.maze.formats.coded import CodedGrid
from damier.maze.formats.codes import EMPTY, EXIT, START, WALKER, WALL
from damier.maze.formats.walls import from_walls, to_walls
from damier.maze.generate import generate
from damier.maze.kind import KIND
from damier.maze.model import Maze
from damier.maze.options import DrawOptions, NewOptions, SolveOptions
from damier.maze.solve import METHODS, Result, compare, solve, with_ends
from damier.maze.solve.router import Router, distances
from damier.maze.stats import fingerprint, stats
from damier.maze.theming import with_theme

__all__ = [
    "EMPTY",
    "EXIT",
    "KIND",
    "METHODS",
    "START",
    "WALKER",
    "WALL",
    "CodedGrid",
    "DrawOptions",
    "Maze",
    "NewOptions",
    "Result",
    "Router",
    "SolveOptions",
    "check",
    "compare",
    "distances",
    "draw",
    "fingerprint",
    "from_walls",
    "generate",
    "instructions",
    "load",
    "load_all",
    "prompt",
    "save",
    "save_key",
    "solve",
    "stats",
    "to_walls",
    "with_ends",
    "with_theme",
]

load, load_all, save = KIND.load, KIND.load_all, KIND.save
check, prompt = KIND.check, KIND.prompt
check = KIND.check
save_key = KIND.save_key
