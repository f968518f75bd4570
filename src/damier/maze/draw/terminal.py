"""A maze as text for a terminal: lines or blocks where they fit, or else Braille."""

import math
import os
import re
import shutil
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from damier.core.errors import OutputError
from damier.core.language import _
from damier.grid.shapes import Grid
from damier.grid.shapes.woven import LEVEL
from damier.maze.draw.walls import wall_edges
from damier.maze.model import Maze
from damier.maze.solve.result import Result

Screen = NDArray[np.str_]
"""A character for each place."""

TOO_LARGE = _("this maze is too large for the terminal: use -o FILE")

_WALLS = np.array(list(" ╵╴┘╷│┐┤╶└─┴┌├┬┼"))
_WALK = np.array(list("•╹╸┛╻┃┓┫╺┗━┻┏┣┳╋"))
"""Both by the ways that a line leaves its place: up 1, left 2, down 4, right 8."""
_COLOURS = {
    "[╹╸┛╻┃┓┫╺┗━┻┏┣┳╋•]+": "31",
    "S": "1;32",
    "E": "1;33",
    "░+": "2",
    "[═║]+": "36",
}
_BRAILLE_BLANK = 0x2800
_BRAILLE_DOTS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])
_MAX_DOTS = 8
_MAX_ROWS = 1000


def fits_terminal(grid: Grid, blocks: bool = False, woven: bool = False) -> bool:
    """Tell whether a maze can be drawn without its lines being folded."""
    # Braille cannot show a bridge, and four dots are two characters of lines.
    fewest = 1 if blocks else 2 if grid.shape == "square" and not woven else 4
    return grid.rows <= _MAX_ROWS and _dots(grid, blocks) >= fewest


def check_terminal(grid: Grid, blocks: bool = False, woven: bool = False) -> None:
    """Refuse a maze that does not fit."""
    if not fits_terminal(grid, blocks, woven):
        raise OutputError(TOO_LARGE)


def to_terminal(maze: Maze, result: Result | None = None) -> str:
    """Return a maze and a walk, in colour unless `NO_COLOR` is set."""
    check_terminal(maze.grid, maze.blocks, maze.woven)
    screen = (_in_lines if _cell_width(maze) else _in_braille)(maze, result)
    text = "\n".join("".join(row).rstrip() for row in screen.tolist())
    if not os.environ.get("NO_COLOR"):
        for pattern, colour in _COLOURS.items():
            text = re.sub(pattern, f"\x1b[{colour}m\\g<0>\x1b[0m", text)
    return text


def _cell_width(maze: Maze) -> int:
    """Return how many characters wide a cell can be in lines, or 0 if too few."""
    width = (shutil.get_terminal_size().columns - (not maze.blocks)) // maze.cols
    if maze.blocks:
        return min(width, 2)
    return min(width, 4) if width >= 2 and maze.shape == "square" else 0


def _dots(grid: Grid, blocks: bool) -> int:
    """Return how many Braille dots wide a corridor can be."""
    width = 2 * (shutil.get_terminal_size().columns - 1) / grid.extent[0]
    return min(1 if blocks else _MAX_DOTS, math.floor(width))


def _in_lines(maze: Maze, result: Result | None) -> Screen:
    width = _cell_width(maze)
    if maze.blocks:
        scale, middle = (1, width), (0, 0)
        screen = np.where(maze.solid, "█", " ").repeat(width, axis=1)
    else:
        scale, middle = (2, width), (1, width // 2)
        size = 2 * maze.rows + 1, width * maze.cols + 1
        corners = np.rint(wall_edges(maze)[..., ::-1]).astype(np.int64)
        screen = _WALLS[_strokes(size, corners * scale)]
    if result is not None:
        if result.filled is not None:
            screen[*(result.filled * scale + middle).T] = "░"
        places = result.path * scale + middle
        steps = np.stack([places[:-1], places[1:]], axis=1)
        straight = (steps[:, 0] == steps[:, 1]).any(axis=1)
        ways = _strokes(screen.shape, steps[straight])
        for row, cols, sides in _bridges(maze, width):
            ways[row, cols] &= sides  # A walk under a bridge is hidden.
        screen[*places.T] = _WALK[0]
        screen = np.where(ways, _WALK[ways], screen)
    for row, cols, sides in _bridges(maze, width):
        if sides == LEVEL:
            screen[[row - 1, row + 1], cols] = "═"
        else:
            screen[row, [cols.start - 1, cols.stop]] = "║"
    for letter, cell in _ends(maze):
        screen[*np.multiply(maze.position(cell), scale) + middle] = letter
    return screen


def _bridges(maze: Maze, width: int) -> Iterator[tuple[int, slice, int]]:
    """Yield the row and the columns inside each bridge, and its open sides."""
    for cell in maze.bridge_cells.tolist():
        row, col = maze.position(cell)
        cols = slice(width * col + 1, width * (col + 1))
        yield 2 * row + 1, cols, int(maze.cells[cell])


def _strokes(size: tuple[int, ...], lines: NDArray[np.int64]) -> NDArray[np.uint8]:
    """Return the ways that upright and level `[line, end, axis]` leave each place."""
    ways = np.zeros(size, np.uint8)
    first, last = lines.min(axis=1), lines.max(axis=1)
    for axis, (backward, forward) in enumerate([(1, 4), (2, 8)]):
        unit, spans = np.eye(2, dtype=np.int64)[axis], (last - first)[:, axis]
        for offset in range(spans.max(initial=0)):
            places = first[spans > offset] + offset * unit
            ways[*places.T] |= forward
            ways[*(places + unit).T] |= backward
    return ways


def _in_braille(maze: Maze, result: Result | None) -> Screen:
    zoom = _dots(maze.grid, maze.blocks)
    width, height = (math.ceil(side * zoom) + 1 for side in maze.grid.extent)
    dots = np.zeros((math.ceil(height / 4), math.ceil(width / 2)), np.int64)

    def dots_along(lines: NDArray[np.float64]) -> NDArray[np.int64]:
        shares = np.linspace(0, 1, 2 * zoom + 1)[:, None, None]
        points = lines[:, 0] + (lines[:, 1] - lines[:, 0]) * shares
        return np.rint(points * zoom).astype(np.int64).reshape(-1, 2).T

    y, x = np.nonzero(maze.solid) if maze.blocks else dots_along(wall_edges(maze))[::-1]
    np.bitwise_or.at(dots, (y // 4, x // 2), _BRAILLE_DOTS[y % 4, x % 2])
    screen = (
        np.where(dots, dots + _BRAILLE_BLANK, ord(" ")).astype(np.uint32).view("U1")
    )

    def write(letter: str, cells: NDArray[np.integer]) -> None:
        x, y = (maze.grid.centres(cells) * zoom).astype(np.int64).T
        screen[y // 4, x // 2] = letter

    if result is not None:
        if result.filled is not None:
            write("░", maze.cells_at(result.filled))
        write(_WALK[0], maze.cells_at(result.path))
    for letter, cell in _ends(maze):
        write(letter, np.array([cell]))
    return screen


def _ends(maze: Maze) -> list[tuple[str, int]]:
    marks: list[tuple[str, int | None]] = [("E", cell) for cell in maze.exit_cells]
    marks += [("W", maze.walker_cell), ("S", maze.start_cell)]
    return [(letter, cell) for letter, cell in marks if cell is not None]
