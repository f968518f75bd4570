"""A digest of a maze's walls that turning or mirroring it does not change.

This is Zobrist hashing: each passage has a random key, drawn from where it lies. The
keys are summed under every symmetry of the grid, and the least sum is kept.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from damier.core.arguments import check_type
from damier.core.jit import inlined, kernel
from damier.core.rng import mix
from damier.grid.lattice import SOLID, Sides
from damier.grid.shapes import Grid
from damier.maze.model import Maze

Keys = NDArray[np.uint64]
"""`[symmetry, side, cell]`."""

_BATCH = 1 << 14
# Places are rounded on a mesh whose lines none of them comes near.
_MESH, _MESH_SHIFT = 61.0, 0.3183


def fingerprint(maze: Maze) -> bytes:
    """Return 8 bytes that are equal for the same walls, even turned or mirrored."""
    check_type(maze, Maze)
    grid, middle = maze.grid, middle_of(maze.grid, maze.cells)
    sums = new_sums(grid)
    keys_of = _cached_keys if grid.size <= _BATCH else passage_keys
    for first in range(0, grid.size, _BATCH):
        cells = maze.cells[first : first + _BATCH]
        add_keys(cells, keys_of(grid, middle, first, len(cells)), sums)
    return int(take_digest(sums)).to_bytes(8)


def middle_of(grid: Grid, cells: Sides) -> complex:
    """Return the point that a maze turns about: the mean of its cells."""
    total, count = np.zeros(2), 0
    for batch in grid.batches():
        present = batch[cells[batch] != SOLID]
        total, count = total + grid.centres(present).sum(axis=0), count + len(present)
    return complex(*total) / max(1, count)


def new_sums(grid: Grid) -> NDArray[np.uint64]:
    """Return a zero for each symmetry: four or six turns, and their mirror images."""
    return np.zeros(8 if grid.shape == "square" else 12, np.uint64)


def passage_keys(grid: Grid, middle: complex, first: int, count: int) -> Keys:
    """Return the keys of a run of cells."""
    middles = grid.edges(np.arange(first, first + count)).mean(axis=-2)
    turns = len(new_sums(grid)) // 2
    keys = np.empty((2 * turns, grid.side_count, count), np.uint64)
    places = middles[..., 0] + 1j * middles[..., 1] - middle
    _draw_keys(places, np.exp(2j * np.pi * np.arange(turns) / turns), keys)
    return keys


_cached_keys = lru_cache(maxsize=8)(passage_keys)


@kernel
def _draw_keys(
    places: NDArray[np.complex128], turns: NDArray[np.complex128], keys: Keys
) -> None:
    for symmetry in range(keys.shape[0]):
        turn, mirror = turns[symmetry // 2], symmetry % 2 * 2 - 1
        for side in range(keys.shape[1]):
            for cell in range(keys.shape[2]):
                place = places[cell, side] * turn * _MESH
                x, y = _on_mesh(place.real), _on_mesh(place.imag * mirror)
                keys[symmetry, side, cell] = mix(mix(x) + y + np.uint64(1))


@inlined
def _on_mesh(coordinate: float) -> np.uint64:
    return np.uint64(np.int64(np.floor(coordinate + _MESH_SHIFT)))


@kernel
def add_keys(cells: Sides, keys: Keys, sums: NDArray[np.uint64]) -> None:
    """Add the keys of all open sides to the sums."""
    for symmetry in range(len(sums)):
        total = np.uint64(0)
        for side in range(keys.shape[1]):
            for cell in range(len(cells)):
                is_open = np.uint64(-np.int64(cells[cell] >> side & 1))
                total += keys[symmetry, side, cell] & is_open
        sums[symmetry] += total


@kernel
def take_digest(sums: NDArray[np.uint64]) -> np.uint64:
    """Return the digest of the sums, evenly spread, and set them back to zero."""
    least = sums[0]
    for symmetry in range(len(sums)):
        least = min(least, sums[symmetry])
        sums[symmetry] = 0
    return mix(least)
