"""Choosing a maze's start and exit by pointing at its picture."""

from damier.core.language import _
from damier.maze.draw import Layout, draw
from damier.maze.draw.overlay import draw_on_picture, position_on_picture
from damier.maze.model import Maze, Position
from damier.picture.drawing import Drawing
from damier.puzzle.parts import Pointing


def _missing(maze: Maze) -> list[str]:
    started = maze.start_cell is not None or maze.walker_cell is not None
    return ["from_"] * (not started) + ["to"] * (not maze.exit_cells)


def _draw(maze: Maze) -> Drawing:
    return draw_on_picture(maze, maze.backdrop, None) if maze.backdrop else draw(maze)


def _position_at(maze: Maze, x: float, y: float) -> Position | None:
    if maze.backdrop:
        return position_on_picture(maze, x, y)
    cell = Layout(maze).cell_at(x, y)
    return None if cell is None or maze.solid.flat[cell] else maze.position(cell)


POINTING = Pointing(
    _("Click the ends"),
    {"from_": _("Click the start."), "to": _("Click the exit.")},
    _missing,
    _draw,
    _position_at,
    only_picture=lambda maze: maze.in_pixels,
)
