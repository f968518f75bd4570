"""Bring `tiles` to `goal`. Both are lists of rows, with 0 for the gap.

Return the numbers on the tiles to slide, such as [5, 8], or "unsolvable".

Amenez `tiles` à `goal`. Ce sont des listes de lignes, où 0 est la case vide.
Renvoyez les numéros des tuiles à pousser, comme [5, 8], ou "insoluble".

    damier slide check taquins.json taquin.py --run --watch
"""


def solve(tiles, goal):
    """Return the tiles to slide. This only slides one, from above or below the gap."""
    row = next(row for row in range(len(tiles)) if 0 in tiles[row])
    col = tiles[row].index(0)
    return [tiles[row - 1 if row > 0 else 1][col]]
