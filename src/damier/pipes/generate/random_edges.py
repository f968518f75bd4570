"""The random choices that a new board starts from and ends with, each in O(n).

A loop's first solution is bond percolation: each edge is there with one probability.
"""

from damier.core.jit import int64, kernel
from damier.core.rng import Stream, below
from damier.grid.lattice import BOTTOM, RIGHT, Lattice, across
from damier.grid.trees.carve_state import any_side
from damier.pipes.generate.repair import ROOT
from damier.pipes.tiles import CROSS, TURNED, Tiles

_ODDS = 1 << 20


@kernel
def add_edges(
    lattice: Lattice, sides: Tiles, spared: Tiles, share: float, stream: Stream
) -> None:
    """Add to `sides` about a share of the edges that are not `spared`."""
    threshold = int(share * _ODDS)
    for cell in range(len(sides)):
        for side in range(BOTTOM, RIGHT + 1):
            if not spared[cell] >> side & 1:
                chosen = below(stream, _ODDS) < threshold
                sides[cell] |= chosen << side
                sides[across(lattice, cell, side)] |= chosen << (side ^ 2)


@kernel
def fill_blanks(lattice: Lattice, tiles: Tiles, spared: Tiles, stream: Stream) -> None:
    """Give most blank tiles a connector, so that a board does not look empty."""
    for cell in range(len(tiles)):
        sides = ~int64(spared[cell]) & CROSS
        if not tiles[cell] and sides and below(stream, 4):
            side = any_side(stream, sides)
            tiles[cell] = 1 << side
            tiles[across(lattice, cell, side)] |= 1 << (side ^ 2)


@kernel
def root_tree(lattice: Lattice, tree: Tiles, parents: Tiles) -> None:
    """Root a tree at its first cell, by an Euler tour, which needs no stack."""
    cell = side = 0
    for index in range(len(parents)):
        parents[index] = ROOT
    for _ in range(2 * len(tree) - 2):
        side = (side + 1) & 3
        while not tree[cell] >> side & 1:
            side = (side + 1) & 3
        cell, side = across(lattice, cell, side), side ^ 2
        if cell and parents[cell] == ROOT:
            parents[cell] = side


@kernel
def scramble(solution: Tiles, tiles: Tiles, stream: Stream) -> None:
    """Turn each tile at random, until at least one has changed."""
    changed = False
    while not changed:
        for cell in range(len(solution)):
            tiles[cell] = TURNED[int64(solution[cell]), below(stream, 4)]
            changed |= tiles[cell] != solution[cell]
