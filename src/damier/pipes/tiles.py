"""Tiles: four bits, one for each side that has a connector."""

from collections.abc import Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Tiles = NDArray[np.uint8]
Value = TypeVar("Value", bound=np.generic)

TOP, LEFT, BOTTOM, RIGHT = SIDES = (1, 2, 4, 8)
BLANK, CROSS = 0, 15
END, CORNER, STRAIGHT, TEE = 1, 3, 5, 7
GLYPHS = "·╵╴╯╷│╮┤╶╰─┴╭├┬┼"
STEPS = {TOP: (-1, 0), LEFT: (0, -1), BOTTOM: (1, 0), RIGHT: (0, 1)}
"""The change of row and column across each side."""


def turned(tile: int, turns: int = 1) -> int:
    """Return a tile after clockwise quarter turns; negative ones go the other way."""
    return (int(tile) * 0x11 >> turns % 4) & CROSS


TURNED = np.array([[turned(tile, n) for n in range(4)] for tile in range(16)], np.uint8)
SHAPES: Tiles = TURNED.min(axis=1)
"""The shape of each tile: 0, 1, 3, 5, 7 or 15."""
_MIRRORED = np.array(
    [tile & (TOP | BOTTOM) | turned(tile, 2) & (LEFT | RIGHT) for tile in range(16)],
    np.uint8,
)
_MIN_TURNS = (TURNED[:, None] == np.arange(16)[:, None]).argmax(2).astype(np.uint8)


def turns_between(before: Tiles, after: Tiles) -> Tiles:
    """Return the fewest clockwise quarter turns that make each tile the other."""
    turns: Tiles = _MIN_TURNS.ravel()[before << 4 | after]
    return turns


def across(values: NDArray[Value], side: int) -> NDArray[Value]:
    """Return, for each cell of a torus, the value of its neighbour on a side."""
    down, right = STEPS[side]
    return np.roll(values, -down - right, axis=abs(right))


def facing(tiles: Tiles) -> Tiles:
    """Return the sides of each cell of a torus at which a neighbour points."""
    found = np.zeros_like(tiles)
    for side in SIDES:
        found |= TURNED[:, 2][across(tiles & turned(side, 2), side)]
    return found


def rim(rows: int, cols: int) -> Tiles:
    """Return the sides of each cell that lie on the outline of a board."""
    sides = np.zeros((rows, cols), np.uint8)
    sides[0] |= TOP
    sides[:, 0] |= LEFT
    sides[-1] |= BOTTOM
    sides[:, -1] |= RIGHT
    return sides


def symmetries(tiles: Tiles) -> Iterator[Tiles]:
    """Yield the eight ways to turn or mirror a whole board."""
    for _ in range(4):
        tiles = TURNED[:, 1][tiles[::-1].T]
        yield tiles
        yield _MIRRORED[tiles[:, ::-1]]
