"""Hunt-and-Kill: walk at random; once blocked, hunt for a new cell beside the maze.

Hunt-and-Kill : avancer au hasard ; une fois bloqué, chercher une case neuve à côté.
"""

import random


def neighbours(cell, rows, cols):
    """Return the cells beside a cell."""
    row, col = cell
    around = [(row - 1, col), (row, col - 1), (row + 1, col), (row, col + 1)]
    return [(r, c) for r, c in around if 0 <= r < rows and 0 <= c < cols]


def hunt(visited, rows, cols):
    """Return a passage from the maze to the first new cell beside it."""
    for row in range(rows):
        for col in range(cols):
            if (row, col) not in visited:
                old = [c for c in neighbours((row, col), rows, cols) if c in visited]
                if old:
                    return random.choice(old), (row, col)


def generate(rows, cols):
    """Return the passages of a perfect maze, in the order that they are opened."""
    cell = random.randrange(rows), random.randrange(cols)
    visited, passages = {cell}, []
    while len(visited) < rows * cols:
        new = [c for c in neighbours(cell, rows, cols) if c not in visited]
        passage = (cell, random.choice(new)) if new else hunt(visited, rows, cols)
        passages.append(passage)
        cell = passage[1]
        visited.add(cell)
    return passages
