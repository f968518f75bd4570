"""The linear conflict heuristic (Hansson, Mayer and Yung, 1992): a lower bound.

Of the tiles that are in their own line, only a longest increasing subsequence can
stay in it; the others must step aside. Time is O(n log n).
"""

from bisect import bisect

import numpy as np

from damier.slide.solve.problem import Problem


def linear_conflict_bound(problem: Problem) -> int:
    """Return the Manhattan distance, plus 2 for each tile in linear conflict."""
    rows, cols = np.divmod(problem.homes.reshape(problem.rows, -1), problem.cols)
    tiles = problem.homes.reshape(rows.shape) != problem.home
    aside = 0
    for lines, places, real in (rows, cols, tiles), (cols.T, rows.T, tiles.T):
        for index, line in enumerate(lines):
            tails: list[int] = []
            for place in places[index, (line == index) & real[index]].tolist():
                run = bisect(tails, place)
                aside += run < len(tails)
                tails[run : run + 1] = [place]
    return problem.manhattan + 2 * aside
