"""The upright view, against turning whole boards with NumPy."""

import numpy as np
import pytest

from damier import pipes
from damier.pipes.symmetry import turn_upright
from damier.pipes.tiles import SHAPES, symmetries


@pytest.mark.parametrize("size", [(1, 1), (1, 4), (2, 2), (3, 3), (4, 2), (3, 5)])
@pytest.mark.parametrize("choices", [[1, 2, 4], [1, 8, 3], range(16)])
def test_the_upright_view_is_the_first_in_order(size, choices):
    chance = np.random.default_rng(1)
    for _ in range(30):
        tiles = chance.choice(choices, size).astype(np.uint8)
        walls = chance.integers(0, 16, size, np.uint8)
        views = zip(symmetries(tiles), symmetries(walls), strict=True)
        first = min((a.shape, SHAPES[a].tobytes(), b.tobytes()) for a, b in views)
        shapes, seen = np.empty((2, tiles.size), np.uint8)
        turn_upright(tiles.ravel(), walls.ravel(), size[1], shapes, seen)
        assert (shapes.tobytes(), seen.tobytes()) == first[1:]


def test_a_fingerprint_is_that_of_the_first_release():
    board = pipes.Board([[12, 10], [5, 7], [9, 1]])
    assert pipes.fingerprint(board).hex() == "de4bc1bfcbbe1031afcdd14a63ffbf1d"
