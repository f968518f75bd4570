"""One *upright* view for all the boards that differ by turning or mirroring.

It is the first of the eight in order: by rows and columns, by shapes, then by walls.
"""

import numpy as np

from damier.core.jit import inlined, int64, kernel
from damier.grid.lattice import unsigned
from damier.pipes.tiles import BOTTOM, LEFT, RIGHT, SHAPES, SIDES, TOP, Tiles

_FLIPPED, _MIRRORED, _TRANSPOSED = 1, 2, 4
"""The bits of a view's number. The first two apply to the board as it lies."""


def _seen(sides: int, view: int) -> int:
    top, bottom = (BOTTOM, TOP) if view & _FLIPPED else (TOP, BOTTOM)
    left, right = (RIGHT, LEFT) if view & _MIRRORED else (LEFT, RIGHT)
    were = (
        (left, top, right, bottom) if view & _TRANSPOSED else (top, left, bottom, right)
    )
    return sum(side for side, was in zip(SIDES, were, strict=True) if sides & was)


_SEEN = np.array([[_seen(s, view) for s in range(16)] for view in range(8)], np.uint8)


@kernel
def turn_upright(
    tiles: Tiles, walls: Tiles, cols: int, shapes: Tiles, upright_walls: Tiles
) -> None:
    """Write the shapes and the walls of the upright view. All arrays are flat."""
    rows = len(tiles) // cols
    best = _TRANSPOSED * (rows > cols)
    for view in range(best + 1, _TRANSPOSED * (1 + (rows >= cols))):
        if _precedes(tiles, walls, rows, cols, view, best):
            best = view
    start, down, right = _strides(rows, cols, best)
    width = max(rows, cols)
    for row in range(min(rows, cols)):
        for col in range(width):
            at, cell = (
                unsigned(row * width + col),
                unsigned(start + row * down + col * right),
            )
            shapes[at] = SHAPES[tiles[cell]]
            upright_walls[at] = _SEEN[unsigned(best), walls[cell]]


@inlined
def _strides(rows: int, cols: int, view: int) -> tuple[int, int, int]:
    """Return a view's first cell, and its steps down and to the right."""
    start, down, right = 0, cols, 1
    if view & _FLIPPED:
        start, down = (rows - 1) * cols, -cols
    if view & _MIRRORED:
        start, right = start + cols - 1, -1
    return (start, right, down) if view & _TRANSPOSED else (start, down, right)


@inlined
def _precedes(
    tiles: Tiles, walls: Tiles, rows: int, cols: int, view: int, other: int
) -> bool:
    one, two = _strides(rows, cols, view), _strides(rows, cols, other)
    by_walls = 0
    for row in range(min(rows, cols)):
        for col in range(max(rows, cols)):
            here = unsigned(one[0] + row * one[1] + col * one[2])
            there = unsigned(two[0] + row * two[1] + col * two[2])
            if SHAPES[tiles[here]] != SHAPES[tiles[there]]:
                return bool(SHAPES[tiles[here]] < SHAPES[tiles[there]])
            if not by_walls:
                by_walls = int64(_SEEN[view, walls[here]]) - int64(
                    _SEEN[other, walls[there]]
                )
    return by_walls < 0
