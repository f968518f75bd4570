"""Walk at random into new cells, and open a passage at each step.

Once blocked, hunt row by row for a new cell beside the maze, join it, and walk on.

Avancez au hasard vers des cases neuves, en ouvrant un passage à chaque pas. Une fois
bloqué, cherchez ligne par ligne une case neuve voisine du labyrinthe, reliez-la et
repartez de là.

    damier maze check mazes.json hunt_and_kill.py --run --watch
"""


def generate(rows, cols):
    """Return the passages in the order opened. This only opens the first row."""
    passages = []
    for col in range(cols - 1):
        passages.append(((0, col), (0, col + 1)))
    return passages
