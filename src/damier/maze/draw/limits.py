"""Which files can hold a maze."""

from collections.abc import Collection

from damier.maze.draw.layout import check_drawable
from damier.maze.formats.codes import check_codable
from damier.maze.generate import grid_for
from damier.maze.model import Maze
from damier.maze.options.new import NewOptions
from damier.picture.legibility import check_legible

# About 2 pixels for a block, and 1 for a wall, which is bolder between squares.
_MAX_BLOCKS_ACROSS_A_PNG = 4100
_MAX_SQUARES_ACROSS_A_PNG = 2000
_MAX_OTHERS_ACROSS_A_PNG = 1300


def check_output(subject: NewOptions | Maze, suffixes: Collection[str]) -> None:
    """Refuse a maze, made or still to be made, that a type of file cannot hold."""
    if isinstance(subject, Maze):
        grid, blocks = subject.grid, subject.blocks
    else:
        grid, blocks = grid_for(subject), False
    if ".txt" in suffixes:
        check_codable(grid, blocks)
    if {".svg", ".png", ".pdf"}.intersection(suffixes):
        check_drawable(grid)
    if blocks:
        limit = _MAX_BLOCKS_ACROSS_A_PNG
    elif grid.shape == "square":
        limit = _MAX_SQUARES_ACROSS_A_PNG
    else:
        limit = _MAX_OTHERS_ACROSS_A_PNG
    check_legible(max(grid.extent), limit, suffixes)
