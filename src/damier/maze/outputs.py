"""Refusing, before the work, a maze that an output could not hold."""

from collections.abc import Collection

from damier.maze.draw.layout import check_drawable
from damier.maze.draw.terminal import check_terminal
from damier.maze.formats import characters
from damier.maze.formats.codes import check_codable
from damier.maze.generate import grid_for
from damier.maze.model import Maze
from damier.maze.options import NewOptions
from damier.maze.watch import check_watchable
from damier.picture.legibility import check_legible
from damier.puzzle.kind import TERMINAL
from damier.puzzle.secrecy import lost_in_text

# About 2 pixels for a block, and 1 for a wall, which is bolder between squares.
_MAX_BLOCKS_ACROSS_A_PNG = 4100
_MAX_SQUARES_ACROSS_A_PNG = 2000
_MAX_OTHERS_ACROSS_A_PNG = 1300
_MAX_WOVEN_ACROSS_A_PNG = 800


def check_outputs(maze: Maze | NewOptions, suffixes: Collection[str]) -> None:
    """Check a maze, or the one that options ask for."""
    if isinstance(maze, Maze) and maze.in_pixels and TERMINAL not in suffixes:
        if {".gif", ".txt", characters.SUFFIX}.intersection(suffixes):
            maze.require_cells()
        return  # It is drawn as the picture that it is.
    grid = maze.grid if isinstance(maze, Maze) else grid_for(maze)
    blocks = isinstance(maze, Maze) and maze.blocks
    woven = maze.woven if isinstance(maze, Maze) else maze.weave > 0
    labelled = bool(maze.labels) if isinstance(maze, Maze) else maze.labelled
    if labelled and {".txt", characters.SUFFIX, TERMINAL}.intersection(suffixes):
        raise lost_in_text()
    if {".txt", characters.SUFFIX}.intersection(suffixes):
        check_codable(grid, blocks, woven)
    if {".svg", ".png", ".pdf"}.intersection(suffixes):
        check_drawable(grid, woven)
    if ".gif" in suffixes:
        check_watchable(grid)
    if blocks:
        limit = _MAX_BLOCKS_ACROSS_A_PNG
    elif woven:
        limit = _MAX_WOVEN_ACROSS_A_PNG
    elif grid.shape == "square":
        limit = _MAX_SQUARES_ACROSS_A_PNG
    else:
        limit = _MAX_OTHERS_ACROSS_A_PNG
    check_legible(max(grid.extent), limit, suffixes)
    if TERMINAL in suffixes:
        check_terminal(grid, blocks, woven)
