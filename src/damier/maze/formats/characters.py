"""A maze written one character a block, which is what most course work reads."""

from collections.abc import Sequence

import numpy as np

from damier.core.errors import OutputError
from damier.core.language import _
from damier.maze.formats.codes import EXIT, START, WALL, to_codes
from damier.maze.formats.symbols import MAX_GAPS
from damier.maze.formats.text import blocks_walked
from damier.maze.model import Maze
from damier.maze.solve import Result

SUFFIX = ".maze"


def to_characters(items: Sequence[tuple[Maze, Result | None]]) -> str:
    """Return `#` for a wall, `S` and `E` for the ends, and dots along a walk."""
    if len(items) > 1:
        cause = _(
            "a {suffix} file holds one maze: use .json for several", suffix=SUFFIX
        )
        raise OutputError(cause)
    maze, result = items[0]
    codes = to_codes(maze)
    if (codes & (START | EXIT) == START | EXIT).any():
        raise OutputError(
            _("the start is also an exit, which one character cannot say")
        )
    # With no wall all round, an editor would trim a floor of spaces.
    free = codes & (WALL | START | EXIT) == 0
    gaps = np.count_nonzero(free) - np.count_nonzero(free[1:-1, 1:-1])
    floor, walk = " ." if gaps <= MAX_GAPS else ".*"
    text = np.full((len(codes), codes.shape[1] + 1), ord(floor), np.uint8)
    text[:, -1] = ord("\n")
    if result is not None:
        text[tuple(blocks_walked(maze, codes, result).T)] = ord(walk)
    for code, character in ((WALL, "#"), (START, "S"), (EXIT, "E")):
        text[:, :-1][codes & code != 0] = ord(character)
    return text.tobytes().decode()
