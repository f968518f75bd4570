"""The route through a maze of pixels, along the middle of its corridors.

A step costs more the nearer it is to a wall. Costs are small whole numbers, so this is
Dial's algorithm: Dijkstra's, with a ring of buckets for a heap. Linear in the floor.
"""

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import kernel
from damier.maze.backdrop import PixelBackdrop
from damier.maze.model import Maze
from damier.maze.solve.walk import Cells, Walk, start_of

_BUCKETS = 256
_MIN_COST = 6


def centre_line(maze: Maze, backdrop: PixelBackdrop) -> Walk:
    """Return the pixels from the start to the exit, and the length of that curve."""
    step, clearance = backdrop.step, np.pad(backdrop.clearance, 1)
    wanted = backdrop.corridor / step * 0.6
    nearness = np.maximum(wanted / np.maximum(clearance, 0.1), 1)
    costs = np.minimum(_MIN_COST * nearness**2, _BUCKETS - 1).astype(np.uint8)
    costs[clearance == 0] = 0
    ends = np.array(
        [maze.position(cell) for cell in (start_of(maze), maze.exit_cells[0])]
    )
    start, goal = np.ravel_multi_index(tuple((ends // step + 1).T), costs.shape)
    parents, links = np.empty((2, costs.size), np.int32)
    heads = np.full(_BUCKETS, -1, np.int32)
    count = _dial(costs.ravel(), costs.shape[1], goal, start, parents, links, heads)
    route = np.stack(np.unravel_index(links[:count], costs.shape), axis=1) - 1
    points = np.vstack([ends[0], (route * step + (step - 1) / 2)[1:-1], ends[1]])
    smooth = _smoothed(points, max(1, int(wanted * 0.7)))
    on_floor = ~maze.solid[*np.rint(smooth).astype(int).T]
    points[on_floor] = smooth[on_floor]
    way = np.append(0, np.hypot(*np.diff(points, axis=0).T).cumsum())
    marks = np.linspace(0, way[-1], int(way[-1]) + 2)
    rows, cols = (np.rint(np.interp(marks, way, axis)) for axis in points.T)
    cells = (rows * maze.cols + cols).astype(np.int32)
    return Walk(cells[np.append(True, np.diff(cells) != 0)], cost=round(way[-1]))


def _smoothed(points: NDArray[np.float64], reach: int) -> NDArray[np.float64]:
    """Return a moving average, which leaves both ends where they are."""
    padded = np.pad(points, ((reach, reach), (0, 0)), "reflect", reflect_type="odd")
    windows = np.lib.stride_tricks.sliding_window_view(padded, 2 * reach + 1, axis=0)
    return np.asarray(windows.mean(axis=2).clip(0, points.max(axis=0)))


@kernel
def _dial(
    costs: NDArray[np.uint8],
    width: int,
    source: int,
    target: int,
    parents: Cells,
    links: Cells,
    heads: Cells,
) -> int:
    """Write the route from the target back to the source in `links`, and count it.

    A cost belongs to a place and not to a step, so the first way there is the best;
    it is then wiped, like a wall's. The floor must be all of one piece.
    """
    heads[0], links[source], costs[source] = source, -1, 0
    bucket = 0
    while costs[target]:
        while heads[bucket] < 0:
            bucket = (bucket + 1) % _BUCKETS
        place = heads[bucket]
        heads[bucket] = links[place]
        for other in (place - width, place - 1, place + 1, place + width):
            if costs[other]:
                later = (bucket + costs[other]) % _BUCKETS
                links[other], heads[later] = heads[later], other
                parents[other], costs[other] = place, 0
    links[0], count = target, 1
    while links[count - 1] != source:
        links[count] = parents[links[count - 1]]
        count += 1
    return count
