"""Mazes: generate, solve, draw, load and save."""

from damier.maze.draw import draw, instructions
from damier.maze.formats import load, load_all
from damier.maze.formats.coded import CodedGrid
from damier.maze.formats.codes import EMPTY, EXIT, START, WALKER, WALL
from damier.maze.formats.walls import from_walls, to_walls
from damier.maze.formats.writer import WRITER
from damier.maze.generate import generate
from damier.maze.model import Maze
from damier.maze.options import DrawOptions, NewOptions, SolveOptions
from damier.maze.solve import METHODS, Result, compare, solve, with_ends
from damier.maze.stats import fingerprint, stats

__all__ = [
    "EMPTY",
    "EXIT",
    "METHODS",
    "START",
    "WALKER",
    "WALL",
    "WRITER",
    "CodedGrid",
    "DrawOptions",
    "Maze",
    "NewOptions",
    "Result",
    "SolveOptions",
    "compare",
    "draw",
    "fingerprint",
    "from_walls",
    "generate",
    "instructions",
    "load",
    "load_all",
    "save",
    "solve",
    "stats",
    "to_walls",
    "with_ends",
]

save = WRITER.save
