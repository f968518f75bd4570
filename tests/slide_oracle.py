"""Breadth-first search, which shares nothing with the solvers."""

from functools import cache

from damier import slide


@cache
def distances(rows, cols, goal="blank-last", deepest=99):
    """Return the fewest moves from each board, as a flat tuple, to the goal."""
    layer = [tuple(slide.solved_board(rows, cols, goal).tiles.ravel().tolist())]
    found = {layer[0]: 0}
    for tiles in layer:
        blank = tiles.index(0)
        row, col = divmod(blank, cols)
        for r, c in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
            if 0 <= r < rows and 0 <= c < cols and found[tiles] < deepest:
                after = list(tiles)
                after[blank], after[r * cols + c] = after[r * cols + c], 0
                if (key := tuple(after)) not in found:
                    found[key] = found[tiles] + 1
                    layer.append(key)
    return found
