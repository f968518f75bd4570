"""Drawings, read back from their pixels, and how tiles light up."""

import numpy as np
import pytest

from damier import pipes
from damier.picture.png import rasterise
from damier.pipes import Board, links
from damier.pipes.draw import centre
from damier.pipes.tiles import STEPS

ZOOM = 60
EVERY_TILE = Board(np.arange(16).reshape(4, 4))


def dark_sides(drawing, board, shift, reach):
    """Return the tiles that ink shows, at some distance from a point of each cell."""
    pixels = np.asarray(rasterise(drawing, ZOOM).convert("L"))
    tiles = np.zeros_like(board.tiles)
    for position in np.ndindex(tiles.shape):
        x, y = np.add(centre(position), shift)
        for side, (down, right) in STEPS.items():
            spot = int((y + down * reach) * ZOOM), int((x + right * reach) * ZOOM)
            tiles[position] |= side * int(pixels[spot] < 100)
    return tiles


def test_pipes_reach_the_sides_that_have_connectors():
    drawing = pipes.draw(EVERY_TILE, plain=True, layout="tiles")
    assert (dark_sides(drawing, EVERY_TILE, 0, 0.42) == EVERY_TILE.tiles).all()


def test_a_worksheet_shows_each_tile_in_a_corner_and_leaves_room():
    drawing = pipes.draw(EVERY_TILE, plain=True)
    assert (dark_sides(drawing, EVERY_TILE, -0.28, 0.17) == EVERY_TILE.tiles).all()
    assert not dark_sides(drawing, EVERY_TILE, 0, 0.35).any()


def test_a_result_draws_its_solution():
    board = pipes.generate(5, seed=1)
    result = pipes.solve(board)
    drawing = pipes.draw(board, result, plain=True)
    assert (dark_sides(drawing, board, 0, 0.42) == result.solution.tiles).all()


@pytest.mark.parametrize("wrap", [False, True])
def test_only_a_wrapping_board_has_arrows_round_it(wrap):
    drawing = pipes.draw(Board([[1, 1]], wrap=wrap), plain=True)
    margin = np.asarray(rasterise(drawing, ZOOM).convert("L"))[: ZOOM // 3]
    assert (margin.min() < 100) == wrap


def test_a_loop_lights_its_matched_tiles():
    assert links.lit(Board([[8, 2, 2, 0]])).tolist() == [[True, True, False, False]]


def test_a_net_lights_what_its_centre_feeds_and_a_barrier_stops_it():
    tiles = [[8, 10, 10, 10, 2]]
    assert links.lit(Board(tiles, "net")).all()
    barred = Board(tiles, "net", barriers=[[0, 8, 0, 0, 0]])
    assert links.lit(barred).tolist() == [[False, False, True, True, True]]
