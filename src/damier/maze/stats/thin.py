"""Finding the thin-walled maze that a block grid was written from."""

from damier.grid.shapes import new_grid
from damier.maze.model import Maze, square_cells


def thin_walled(maze: Maze) -> Maze | None:
    """Return a block grid's maze of cells, if it has a pillar at each crossing."""
    solid = maze.solid
    if (
        min(solid.shape) < 3
        or not (maze.rows & maze.cols & 1)
        or maze.start_cell is None
    ):
        return None
    if not solid[::2, ::2].all():
        return None
    absent = solid[1::2, 1::2]
    rows, cols = absent.shape
    down = ~(solid[2:-1:2, 1::2] | absent[:-1] | absent[1:])
    along = ~(solid[1::2, 2:-1:2] | absent[:, :-1] | absent[:, 1:])
    cells = square_cells(absent, down, along)

    def cell_beside(block: int) -> int:
        row, col = maze.position(block)
        beside = [(row // 2, col // 2), ((row - 1) // 2, (col - 1) // 2)]
        inside = [(r, c) for r, c in beside if 0 <= r < rows and 0 <= c < cols]
        return next((r * cols + c for r, c in inside if not absent[r, c]), -1)

    start, *exits = map(cell_beside, (maze.start_cell, *maze.exit_cells))
    if min([start, *exits]) < 0:
        return None
    return Maze(
        new_grid("square", rows, cols), cells, start, tuple(exits), trusted=True
    )
