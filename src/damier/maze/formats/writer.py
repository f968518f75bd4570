"""Every way in which a maze is written."""

from collections.abc import Sequence

import numpy as np

from damier.core.errors import OutputError
from damier.core.language import _
from damier.maze.draw import render
from damier.maze.draw.terminal import to_terminal
from damier.maze.formats.coded import write_coded
from damier.maze.formats.codes import EXIT, START, Codes, to_codes
from damier.maze.formats.document import to_document
from damier.maze.model import Maze
from damier.maze.options.draw import DrawOptions
from damier.maze.solve import Result
from damier.maze.solve.result import Positions
from damier.picture.drawing import Drawing
from damier.picture.export import Writer


def _to_text(items: Sequence[tuple[Maze, Result | None]]) -> str:
    """Return a coded grid, with the walk, if any, in comments below it."""
    if len(items) > 1:
        raise OutputError(_("a .txt file holds one maze: use .json for several"))
    maze, result = items[0]
    codes = to_codes(maze)
    if result is None:
        return write_coded(codes)
    blocks = result.path if maze.blocks else _blocks_walked(codes, result)
    walk = " %d,%d" * len(blocks) % tuple(blocks.ravel().tolist())
    return f"{write_coded(codes)}# {result.method}: {result.status}\n# path:{walk}\n"


def _blocks_walked(codes: Codes, result: Result) -> Positions:
    """Return a walk between thin walls as blocks, with the gates at its ends."""
    path = np.empty((2 * len(result.path) - 1, 2), np.int32)
    path[::2], path[1::2] = 2 * result.path + 1, result.path[1:] + result.path[:-1] + 1

    def gate(mark: int, end: int) -> Positions:
        places = np.argwhere(codes & mark)
        beside: Positions = places[abs(places - path[end]).sum(axis=1) == 1]
        return beside[:1]

    return np.concatenate([gate(START, 0), path, gate(EXIT, -1)])


def _to_drawings(
    maze: Maze, result: Result | None, draw_options: DrawOptions, suffix: str
) -> list[Drawing]:
    return [render(maze, result, draw_options)]


WRITER: Writer[Maze, Result, DrawOptions] = Writer(
    DrawOptions, to_document, _to_text, to_terminal, _to_drawings
)
