"""Turn the tiles until every pipe meets another.

A tile is the sum of its open sides: top 1, left 2, bottom 4, right 8.

Tournez les tuiles jusqu'à ce que chaque tuyau en rencontre un autre.
Une tuile est la somme de ses côtés ouverts : haut 1, gauche 2, bas 4, droite 8.

    damier pipes check pipes.json pipes.py --run --watch
"""


def turned(tile):
    """Return a tile after a quarter turn anticlockwise."""
    return tile * 2 % 16 + tile // 8


def solve(tiles):
    """Return the rows of turned tiles. This only turns the first."""
    tiles[0][0] = turned(tiles[0][0])
    return tiles
