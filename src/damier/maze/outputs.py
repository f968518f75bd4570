"""Refusing, before the work, a maze that an output could not hold."""

from collections.abc import Collection

from damier.maze.draw.limits import check_output
from damier.maze.draw.terminal import check_terminal
from damier.maze.generate import grid_for
from damier.maze.model import Maze
from damier.maze.options import NewOptions
from damier.maze.watch import check_watchable
from damier.puzzle.kind import TERMINAL


def check_outputs(maze: Maze | NewOptions, suffixes: Collection[str]) -> None:
    """Check a maze, or the one that options ask for."""
    grid = maze.grid if isinstance(maze, Maze) else grid_for(maze)
    blocks = isinstance(maze, Maze) and maze.blocks
    check_output(maze, suffixes)
    if ".gif" in suffixes:
        check_watchable(grid)
    if TERMINAL in suffixes:
        check_terminal(grid, blocks)
