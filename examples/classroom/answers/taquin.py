"""The sliding puzzle by A*, guided by the Manhattan distance. Enough for 3x3.

Le taquin par A*, guidé par la distance de Manhattan. Suffisant pour le 3x3.
"""

import heapq


def solve(tiles, goal):
    """Return the numbers on the tiles to slide, in order."""
    rows, cols = len(tiles), len(tiles[0])
    start = tuple(tile for row in tiles for tile in row)
    homes = {goal[r][c]: (r, c) for r in range(rows) for c in range(cols)}

    def manhattan(board):
        return sum(
            abs(at // cols - homes[tile][0]) + abs(at % cols - homes[tile][1])
            for at, tile in enumerate(board)
            if tile != 0
        )

    waiting, seen = [(manhattan(start), start, [])], set()
    while waiting:
        estimate, board, moves = heapq.heappop(waiting)
        if estimate == len(moves):
            return moves
        if board in seen:
            continue
        seen.add(board)
        gap = board.index(0)
        row, col = divmod(gap, cols)
        for r, c in (row - 1, col), (row, col - 1), (row + 1, col), (row, col + 1):
            if 0 <= r < rows and 0 <= c < cols:
                after = list(board)
                after[gap], after[r * cols + c] = after[r * cols + c], 0
                if tuple(after) not in seen:
                    longer = [*moves, after[gap]]
                    estimate = len(longer) + manhattan(after)
                    heapq.heappush(waiting, (estimate, tuple(after), longer))
    return "unsolvable"
