"""A maze's walls, merged into long strokes, and the floor that they stand on."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from damier.grid.lattice import BOTTOM, LEFT, RIGHT, SOLID, TOP
from damier.grid.shapes import CircleGrid
from damier.grid.shapes.base import Cells, Points
from damier.grid.shapes.circle import IN, OUT, OUT_RIGHT
from damier.maze.model import Maze
from damier.picture.outline import Outline, circle, join, polyline, rectangle, segments

Flags = NDArray[np.bool_]

_STROKES_A_PATH = 4000  # Viewers slow down on longer paths, or cut them short.


def wall_strokes(maze: Maze) -> list[Outline]:
    """Return the walls in the grid's units. Those of a block grid are 1 wide."""
    if maze.shape == "square":
        ends = _block_runs(maze.solid) if maze.blocks else _square_runs(maze)
        return [segments(ends[part]) for part in path_parts(len(ends))]
    cells, sides = _walls(maze)
    if not isinstance(maze.grid, CircleGrid):
        return list(_chained(_edges(maze, cells, sides), zigzag=maze.shape == "hex"))
    curved = np.isin(sides, (OUT, IN, OUT_RIGHT)) | (cells == 0)
    spokes = _chained(_edges(maze, cells[~curved], sides[~curved]), zigzag=False)
    return [*_arcs(maze.grid, _edges(maze, cells[curved], sides[curved])), *spokes]


def wall_edges(maze: Maze) -> Points:
    """Return `[wall, end]`: the two ends of each closed side."""
    return _edges(maze, *_walls(maze))


def floor_outline(maze: Maze) -> Outline:
    """Return the outline of all of a maze's cells; holes wind the other way."""
    grid, mask = maze.grid, maze.mask
    if grid.shape == "square" and mask is None:
        return rectangle(0, 0, *grid.extent)
    if grid.shape == "circle" and mask is None:
        return circle(grid.rows, grid.rows, grid.rows)
    edges = _edges(maze, *_walled_sides(maze, grid.links(mask)))
    onward: dict[tuple[float, ...], list[tuple[float, ...]]] = {}
    # The shift keeps each corner clear of a rounding step, from whichever cell.
    for start, stop in (edges + 1e-7).round(3).tolist():
        onward.setdefault(tuple(start), []).append(tuple(stop))
    loops = []
    for corner in onward:
        loop = []
        while onward.get(corner):
            loop.append(corner)
            corner = onward[corner].pop()
        if loop:
            loops.append(polyline(loop, closed=True))
    return join(loops)


def path_parts(count: int) -> Iterator[slice]:
    """Cut a number of strokes into runs that each make one path."""
    return (slice(n, n + _STROKES_A_PATH) for n in range(0, count, _STROKES_A_PATH))


def _runs(flags: Flags) -> tuple[Cells, Cells, Cells]:
    """Return the row, first column and end of each run of true values."""
    padded = np.zeros((flags.shape[0], flags.shape[1] + 2), np.bool_)
    padded[:, 1:-1] = flags
    changes = np.flatnonzero(padded[:, 1:] != padded[:, :-1])
    rows, cols = np.divmod(changes, flags.shape[1] + 1)
    return rows[::2], cols[::2], cols[1::2]


def _lines(level: Flags, upright: Flags, shift: float = 0) -> Points:
    """Return `x0, y0, x1, y1` for the runs along rows, and along columns."""
    y, left, right = _runs(level)
    x, top, bottom = _runs(upright.T)
    across = np.stack([left, y + shift, right, y + shift], axis=1)
    return np.concatenate([across, np.stack([x + shift, top, x + shift, bottom], 1)])


def _square_runs(maze: Maze) -> Points:
    shut = np.where(maze.cells == SOLID, np.uint8(0), ~maze.cells)
    for cell, side in maze.gates:
        shut[cell] &= 255 - (1 << side)
    shut = shut.reshape(maze.rows, maze.cols)
    level = np.zeros((maze.rows + 1, maze.cols), np.bool_)
    upright = np.zeros((maze.rows, maze.cols + 1), np.bool_)
    level[:-1] = shut & 1 << TOP
    upright[:, :-1] = shut & 1 << LEFT
    level[1:] |= shut & 1 << BOTTOM > 0
    upright[:, 1:] |= shut & 1 << RIGHT > 0
    return _lines(level, upright)


def _block_runs(solid: Flags) -> Points:
    """Cover the blocks with rows, except for those that are better seen as columns."""
    around = np.pad(solid, 1)
    in_row = around[1:-1, :-2] | around[1:-1, 2:]
    in_column = around[:-2, 1:-1] | around[2:, 1:-1]
    level = solid & (in_row | ~in_column)
    # A column goes on through the rows that it meets, so that no seam shows.
    alone = np.pad(solid & ~level, ((1, 1), (0, 0)))
    return _lines(level, solid & (alone[:-2] | alone[1:-1] | alone[2:]), 0.5)


def _walls(maze: Maze) -> tuple[Cells, Cells]:
    opened = maze.cells.copy()
    for cell, side in maze.gates:
        opened[cell] |= 1 << side
    return _walled_sides(maze, opened)


def _walled_sides(maze: Maze, opened: NDArray[np.uint8]) -> tuple[Cells, Cells]:
    """Return a cell and a side for each wall: for a shared one, the earlier cell."""
    grid, present = maze.grid, np.flatnonzero(maze.cells != SOLID)
    shut = grid.own_sides(present) & ~opened[present]
    links = grid.links()
    cells, sides = [], []
    for side in range(grid.side_count):
        walled = present[shut >> side & 1 > 0]
        others = grid.across(walled, side)
        shared = (links[walled] >> side & 1 > 0) & (others < walled)
        shared &= maze.cells.take(others, mode="clip") != SOLID
        shared &= ~np.isin(walled, maze.bridge_cells)  # Only the bridge has its rails.
        cells.append(walled[~shared])
        sides.append(np.full(len(cells[-1]), side))
    return np.concatenate(cells), np.concatenate(sides)


def _edges(maze: Maze, cells: Cells, sides: Cells) -> Points:
    """Return `[wall, end]`."""
    edges = np.empty((len(cells), 2, 2))
    for part in path_parts(len(cells)):
        ends = (sides[part, None] + np.arange(2)) % maze.grid.side_count
        corners = maze.grid.corners(cells[part])
        edges[part] = corners[np.arange(len(ends))[:, None], ends]
    return edges


def _whole(values: NDArray[Any]) -> NDArray[np.int64]:
    """Return numbers that are equal where lengths or angles are, but for rounding."""
    return np.asarray(np.floor(values * 8192 + 0.37), np.int64)


def _chained(edges: Points, zigzag: bool) -> Iterator[Outline]:
    """Join edges that go on in a line or, between rows of hexagons, in a zigzag."""
    ends = edges.view(np.complex128)[..., 0]
    backwards = ((ends[:, 1] - ends[:, 0]) * (1 - 1e-6j)).real < 0
    start, stop = np.where(backwards[:, None], ends[:, ::-1], ends).T
    heading = (stop - start) / abs(stop - start)
    if zigzag:
        heading = np.where(heading.real > 0.5, 1, heading)
    place = (start + stop) / 2 / heading
    order = np.lexsort((place.real, _whole(place.imag), _whole(heading.imag)))
    start, stop, heading = start[order], stop[order], heading[order]
    goes_on = abs(start[1:] - stop[:-1]) + abs(np.diff(heading)) < 1e-6
    begins = np.append(True, ~goes_on)[: len(start)]
    if not zigzag:
        start, stop, begins = start[begins], stop[np.roll(begins, -1)], begins[begins]
    for part in path_parts(len(start)):
        kept = np.stack([begins[part], np.ones_like(begins[part])], axis=1)
        kept[0, 0] = True
        verbs = np.where(kept[:, :1], [ord("M"), ord("L")], ord("L"))[kept]
        points = np.stack([start[part], stop[part]], axis=1)[kept]
        text = verbs.astype(np.uint8).tobytes().decode()
        yield Outline(text, points.view(np.float64).reshape(-1, 2))


def _arcs(grid: CircleGrid, edges: Points) -> Iterator[Outline]:
    """Join the edges that follow one another round a ring, up to a sixth of a turn."""
    x, y = (edges - grid.rows).T
    radius, turn = np.rint(np.hypot(x[0], y[0])), np.arctan2(x, -y) / (2 * np.pi)
    sweep = (turn[1] - turn[0] + 0.5) % 1 - 0.5
    middle = (turn[0] + sweep / 2) % 1
    order = np.lexsort((middle, radius))
    radius, middle, half = radius[order], middle[order], abs(sweep[order]) / 2
    start, stop = middle - half, middle + half
    gaps = abs(start[1:] - stop[:-1]) + np.diff(radius) + abs(np.diff(middle * 6 // 1))
    begins = np.append(True, abs(gaps) > 1e-9)[: len(start)]
    curves = grid.arcs(radius[begins], start[begins], stop[np.roll(begins, -1)])
    for part in path_parts(len(curves)):
        yield Outline("MC" * len(curves[part]), curves[part].reshape(-1, 2))
