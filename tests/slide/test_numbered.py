"""Small boards are picked by number, and solved in bulk."""

from collections import Counter

import numpy as np
import pytest

from damier import slide
from damier.slide.columns import COLUMNS
from damier.slide.generate.numbered import drawn_tiles, numbered_tiles, solvable_count
from damier.slide.model import GOALS
from damier.slide.options import NewOptions


def distances(goal):
    """Return each board's moves from a goal, by breadth-first search."""
    start, cols = tuple(goal.tiles.ravel().tolist()), goal.cols
    found, queue = {start: 0}, [start]
    for tiles in queue:
        blank = tiles.index(0)
        for cell in range(len(tiles)):
            if abs(cell // cols - blank // cols) + abs(cell % cols - blank % cols) == 1:
                after = list(tiles)
                after[blank], after[cell] = after[cell], 0
                if tuple(after) not in found:
                    found[tuple(after)] = found[tiles] + 1
                    queue.append(tuple(after))
    return found


@pytest.mark.parametrize("name", GOALS)
@pytest.mark.parametrize("size", [(2, 2), (2, 3), (4, 2)])
def test_the_numbers_give_each_solvable_board_once(size, name):
    goal = slide.solved_board(*size, name)
    tiles = numbered_tiles(goal, np.arange(solvable_count(goal.tiles.size)))
    assert (tiles[0] == goal.tiles).all()
    boards = map(tuple, tiles.reshape(len(tiles), -1).tolist())
    assert sorted(boards) == sorted(distances(goal))


def test_consecutive_seeds_draw_evenly_and_never_the_goal():
    goal = slide.solved_board(2, 2)
    counts = Counter(each.tobytes() for each in drawn_tiles(goal, np.arange(11_000)))
    assert len(counts) == 11
    assert goal.tiles.tobytes() not in counts
    assert all(880 < count < 1120 for count in counts.values())


def test_a_batch_holds_shortest_solutions_up_to_the_longest():
    shortest = distances(slide.solved_board(2, 4))
    batch = COLUMNS.make_batch(NewOptions(size=(2, 4)), np.arange(60_000))
    boards = map(tuple, batch["tiles"].reshape(-1, 8).tolist())
    assert batch["solution_length"].tolist() == [shortest[each] for each in boards]
    assert batch["solution_length"].max() == max(shortest.values())
