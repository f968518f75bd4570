"""Mazes: generate, solve, draw, load and save."""

from damier.maze.draw import draw, instructions
from damier.maze.formats.coded import CodedGrid
from damier.maze.formats.codes import EMPTY, EXIT, START, WALKER, WALL
from damier.maze.formats.passages import from_passages
from damier.maze.formats.walls import from_walls, to_walls
from damier.maze.generate import generate
from damier.maze.kind import KIND
from damier.maze.model import Maze
from damier.maze.options import DrawOptions, NewOptions, SolveOptions
from damier.maze.robot import Robot
from damier.maze.solve import METHODS, Result, compare, solve, with_ends
from damier.maze.solve.router import Router, distances
from damier.maze.stats import fingerprint, stats
from damier.maze.theming import with_theme
from damier.maze.watch import animate_carving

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
    "Robot",
    "Router",
    "SolveOptions",
    "animate",
    "animate_carving",
    "check",
    "compare",
    "distances",
    "draw",
    "fingerprint",
    "from_passages",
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
check, prompt, animate = KIND.check, KIND.prompt, KIND.animate
save_key = KIND.save_key
