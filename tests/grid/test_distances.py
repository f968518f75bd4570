import numpy as np
import pytest

from damier.grid.distances import shortest_route
from damier.grid.shapes import new_grid


@pytest.mark.parametrize(
    ("shape", "goal", "moves"), [("square", 35, 10), ("hex", 35, 8), ("circle", 120, 5)]
)
def test_the_route_over_an_open_grid_is_the_shortest(shape, goal, moves):
    grid = new_grid(shape, 6, 6)
    route = shortest_route(grid.lattice, grid.links(), 0, (goal,))
    assert (route[0], route[-1], len(route) - 1) == (0, goal, moves)


def test_the_nearest_goal_is_taken_and_a_cut_off_one_is_not():
    grid = new_grid("square", 1, 7)
    links = grid.links(np.arange(7) != 1)
    assert shortest_route(grid.lattice, links, 3, (0, 6, 5)).tolist() == [3, 4, 5]
    assert shortest_route(grid.lattice, links, 3, (3,)).tolist() == [3]
    assert shortest_route(grid.lattice, links, 3, (0,)) is None
