from collections import Counter

import numpy as np
import pytest

from damier.grid.components import bridged, label_components
from damier.grid.lattice import BOTTOM, LEFT, RIGHT, SIDE_COUNT, SOLID, TOP
from damier.grid.shapes import SHAPES, new_grid
from damier.grid.trees import ALGORITHMS, grow, new_carve_state, span
from damier.grid.trees.carve_state import CARVED, WANTED
from damier.maze.options import ALGORITHM, NEED_ROWS

PAIRS = [
    (algorithm, shape)
    for algorithm in ALGORITHMS
    for shape in (["square"] if algorithm in NEED_ROWS else SHAPES)
]


def carved(algorithm, grid, seed=1, mask=None):
    state = new_carve_state(grid.lattice, grid.links(mask), seed, traced=True)
    span(state, algorithm)
    return state


def passages(grid, state):
    cells, sides = np.divmod(state.trace[: state.counts[CARVED]], 8)
    others = grid.across(cells, sides)
    return list(zip(cells.tolist(), sides.tolist(), others.tolist(), strict=True))


def ragged_mask(grid, seed):
    mask = (np.random.default_rng(seed).random(grid.size) < 0.6) & (
        grid.links() < SOLID
    )
    mask[0] = True
    return bridged(grid, mask)


def assert_spanning_tree(grid, state):
    groups = {cell: {cell} for cell in np.flatnonzero(state.links != SOLID).tolist()}
    expected = state.links & SOLID
    for cell, side, other in passages(grid, state):
        assert state.links[cell] >> side & 1
        assert other not in groups[cell]
        merged = groups[cell] | groups[other]
        groups.update(dict.fromkeys(merged, merged))
        expected[cell] |= 1 << side
        expected[other] |= 1 << int(grid.back(cell, side))
    assert all(len(group) == len(groups) for group in groups.values())
    assert np.array_equal(state.cells, expected)


def test_the_options_offer_every_algorithm():
    assert list(ALGORITHM.labels) == list(ALGORITHMS)


@pytest.mark.parametrize(("algorithm", "shape"), PAIRS)
def test_every_size_and_mask_gets_a_spanning_tree(algorithm, shape):
    for seed, size in enumerate([(1, 1), (1, 7), (2, 1), (2, 2), (7, 2), (8, 13)]):
        grid = new_grid(shape, *size)
        assert_spanning_tree(grid, carved(algorithm, grid, seed))
        mask = ragged_mask(grid, seed)
        assert_spanning_tree(grid, carved(algorithm, grid, seed, mask))


@pytest.mark.parametrize(("number", "algorithm"), list(enumerate(ALGORITHMS)))
def test_a_kernel_can_ask_for_an_algorithm_by_number(number, algorithm):
    grid = new_grid("square", 9, 9)
    mask = ragged_mask(grid, 1)
    state = new_carve_state(grid.lattice, grid.links(mask), 1)
    grow(number, state)
    assert np.array_equal(state.cells, carved(algorithm, grid, 1, mask).cells)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_wanting_no_passages_stops_the_work(algorithm):
    grid = new_grid("square", 9, 9)
    state = new_carve_state(grid.lattice, grid.links(), 1)
    state.counts[WANTED] = 0
    span(state, algorithm)
    assert not state.cells.any()


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("masked", [False, True])
def test_each_hunt_finds_the_first_cell_that_touches_the_maze(shape, masked):
    grid = new_grid(shape, 9, 14)
    for seed in range(5):
        mask = ragged_mask(grid, seed) if masked else None
        state = carved("hunt-and-kill", grid, seed, mask)
        neighbours = {
            cell: [
                int(grid.across(cell, side))
                for side in reversed(range(grid.side_count))  # Right, down, left, up.
                if state.links[cell] >> side & 1
            ]
            for cell in np.flatnonzero(state.links != SOLID).tolist()
        }
        walker = min(neighbours)
        visited = {walker}
        for cell, _, other in passages(grid, state):
            if set(neighbours[walker]) - visited:
                assert cell == walker
                walker = other
            else:
                unvisited = neighbours.keys() - visited
                walker = min(c for c in unvisited if visited & set(neighbours[c]))
                joined = next(n for n in neighbours[walker] if n in visited)
                assert (cell, other) == (walker, joined)
            visited.add(walker)


@pytest.mark.parametrize(
    ("algorithm", "share"),
    [
        ("hunt-and-kill", 0.093),
        ("backtracker", 0.10),
        ("wilson", 0.295),
        ("aldous-broder", 0.295),
        ("kruskal", 0.306),
        ("prim", 0.356),
        ("eller", 0.28),
        ("division", 0.27),
        ("sidewinder", 0.277),
        ("binary-tree", 0.25),
    ],
)
def test_the_share_of_dead_ends_is_the_algorithms_own(algorithm, share):
    cells = carved(algorithm, new_grid("square", 300, 300)).cells
    assert np.mean(SIDE_COUNT[cells] == 1) == pytest.approx(share, abs=0.005)


@pytest.mark.parametrize(
    ("algorithm", "uniform"),
    [("wilson", True), ("aldous-broder", True), ("kruskal", False)],
)
def test_uniform_algorithms_draw_the_192_trees_of_a_3x3_grid_evenly(algorithm, uniform):
    state, counts = carved(algorithm, new_grid("square", 3, 3)), Counter()
    for _ in range(192 * 200):
        span(state, algorithm)
        counts[state.cells.tobytes()] += 1
    chi_square = sum((count - 200) ** 2 / 200 for count in counts.values())
    assert len(counts) == 192
    assert (chi_square < 257) == uniform  # The 99.9th percentile, at 191 degrees.


def test_the_backtracker_leaves_no_wall_between_two_branches():
    grid = new_grid("square", 12, 12)
    steps = passages(grid, carved("backtracker", grid))
    ancestors = {steps[0][0]: set()}
    for cell, _, other in steps:
        ancestors[other] = ancestors[cell] | {cell}
    for cell in range(grid.size - 12):
        assert cell in ancestors[cell + 12] or cell + 12 in ancestors[cell]


def test_the_growing_tree_mixes_its_newest_cell_and_random_ones():
    grid = new_grid("square", 100, 100)
    state = carved("growing-tree", grid)
    cells, _, others = np.array(passages(grid, state)).T
    # Over half, since a cell drawn at random often has no neighbour left.
    assert 0.55 < np.mean(cells[1:] == others[:-1]) < 0.8
    assert 0.15 < np.mean(SIDE_COUNT[state.cells] == 1) < 0.25


def test_the_binary_tree_opens_each_cell_up_or_left():
    cells = carved("binary-tree", new_grid("square", 20, 20)).cells
    assert (SIDE_COUNT[cells[1:] & (1 << TOP | 1 << LEFT)] == 1).all()


def test_the_sidewinder_opens_each_run_upwards_once():
    cells = carved("sidewinder", new_grid("square", 20, 20)).cells
    runs = np.cumsum(cells >> LEFT & 1 == 0)
    assert np.bincount(runs, cells >> TOP & 1)[1:].tolist() == [0] + [1] * (
        runs[-1] - 1
    )


def test_eller_finishes_each_row_before_the_next():
    grid = new_grid("square", 20, 20)
    rows = [cell // 20 for cell, _, _ in passages(grid, carved("eller", grid))]
    assert rows == sorted(rows)


def test_every_room_of_a_division_is_cut_by_a_wall_with_one_door():
    def divided(room):
        for axis, side in ((0, BOTTOM), (1, RIGHT)):
            for line in np.flatnonzero((room >> side & 1).sum(1 - axis)[:-1] == 1):
                return all(map(divided, np.split(room, [line + 1], axis)))
        return room.size == 1

    grid = new_grid("square", 20, 30)
    assert divided(carved("division", grid).cells.reshape(20, 30))
    assert not divided(carved("wilson", grid).cells.reshape(20, 30))


def test_parts_are_counted():
    grid = new_grid("square", 1, 5)
    parts, count = label_components(grid, grid.links(np.array([1, 1, 0, 1, 0], bool)))
    assert (parts.tolist(), count) == ([0, 0, -1, 1, -1], 2)
