"""Pipes by backtracking: turn each tile to fit those above it and on its left.

Les tuyaux par retour sur trace : accorder chaque tuile à celles du haut et de gauche.
"""

TOP, LEFT, BOTTOM, RIGHT = 1, 2, 4, 8


def turns(tile):
    """Return the ways in which a tile can lie."""
    return {(tile << turn | tile >> (4 - turn)) & 15 for turn in range(4)}


def solve(tiles):
    """Return the rows of tiles, turned so that every pipe meets another."""
    rows, cols = len(tiles), len(tiles[0])

    def fits(tile, row, col):
        above = tiles[row - 1][col] if row > 0 else 0
        before = tiles[row][col - 1] if col > 0 else 0
        return (
            bool(tile & TOP) == bool(above & BOTTOM)
            and bool(tile & LEFT) == bool(before & RIGHT)
            and not (row == rows - 1 and tile & BOTTOM)
            and not (col == cols - 1 and tile & RIGHT)
        )

    def place(at):
        if at == rows * cols:
            return True
        row, col = divmod(at, cols)
        for tile in turns(tiles[row][col]):
            if fits(tile, row, col):
                tiles[row][col] = tile
                if place(at + 1):
                    return True
        return False

    return tiles if place(0) else "unsolvable"
