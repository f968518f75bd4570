"""A maze as a coded grid, with a walk through it."""

from collections.abc import Sequence

import numpy as np

from damier.core.errors import OutputError
from damier.core.language import _
from damier.maze.formats.coded import write_coded
from damier.maze.formats.codes import EXIT, START, Codes, to_codes
from damier.maze.model import Maze
from damier.maze.solve import Result
from damier.maze.solve.result import Positions


def to_text(items: Sequence[tuple[Maze, Result | None]]) -> str:
    """Return a coded grid, with the walk, if any, in comments below it."""
    if len(items) > 1:
        raise OutputError(
            _("a {suffix} file holds one maze: use .json for several", suffix=".txt")
        )
    maze, result = items[0]
    codes = to_codes(maze)
    if result is None:
        return write_coded(codes)
    blocks = blocks_walked(maze, codes, result)
    walk = " %d,%d" * len(blocks) % tuple(blocks.ravel().tolist())
    return f"{write_coded(codes)}# {result.method}: {result.status}\n# path:{walk}\n"


def blocks_walked(maze: Maze, codes: Codes, result: Result) -> Positions:
    """Return a walk as blocks, with the gates at its ends."""
    if maze.blocks:
        return result.path
    path = np.empty((2 * len(result.path) - 1, 2), np.int32)
    path[::2], path[1::2] = 2 * result.path + 1, result.path[1:] + result.path[:-1] + 1

    def gate(mark: int, end: int) -> Positions:
        places = np.argwhere(codes & mark)
        beside: Positions = places[abs(places - path[end]).sum(axis=1) == 1]
        return beside[:1]

    return np.concatenate([gate(START, 0), path, gate(EXIT, -1)])
