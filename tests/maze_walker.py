"""What a maze costs a walker who heads for the exit, in plain Python."""

import math
from typing import NamedTuple


class Walk(NamedTuple):
    route: int  # The moves of the solution.
    lures: int  # The route's junctions where the way nearest to the exit is wrong.
    steps: int  # Those of a depth-first walker who always tries that way first.


def walk(maze, backwards=False, apart=math.dist):
    """Walk a perfect maze of squares, reading nothing but its open sides."""
    moves = {1: (-1, 0), 2: (0, -1), 4: (1, 0), 8: (0, 1)}
    sides = maze.cells.reshape(maze.rows, maze.cols).tolist()
    ends = [divmod(cell, maze.cols) for cell in (maze.start_cell, maze.exit_cells[0])]
    start, exit_ = ends[::-1] if backwards else ends

    def ways(cell, before):
        row, col = cell
        near = [
            (row + r, col + c) for s, (r, c) in moves.items() if sides[row][col] & s
        ]
        return sorted(set(near) - {before}, key=lambda way: (apart(way, exit_), way))

    route, untried, steps = [start], [ways(start, None)], 0
    while route[-1] != exit_:
        steps += 1
        if untried[-1]:
            route.append(untried[-1].pop(0))
            untried.append(ways(route[-1], route[-2]))
        else:
            del route[-1], untried[-1]
    turns = zip([None, *route], route, route[1:], strict=False)
    lures = sum(ways(cell, before)[0] != after for before, cell, after in turns)
    return Walk(len(route) - 1, lures, steps)


def city_blocks(cell, other):
    return abs(cell[0] - other[0]) + abs(cell[1] - other[1])
