"""`Router` and `distances`, against a plain Dijkstra and published lengths."""

import heapq
import math
from itertools import product

import numpy as np
import pytest

from damier import DamierError, maze
from damier.core.progress import listening
from damier.grid.routing import contraction, one_to_many, oracle, tables


def dijkstra(solid, start, diagonal):
    def free(row, col):
        return (
            0 <= row < len(solid) and 0 <= col < len(solid[0]) and not solid[row][col]
        )

    field, heap = np.full(np.shape(solid), np.inf), [(0, *start)]
    while heap:
        cost, row, col = heapq.heappop(heap)
        if field[row, col] == np.inf:
            field[row, col] = cost
            for down, right in product((-1, 0, 1), repeat=2):
                room = all(
                    free(row + a, col + b) for a in {0, down} for b in {0, right}
                )
                if room and (diagonal or not down * right):
                    onward = cost + math.hypot(down, right), row + down, col + right
                    heapq.heappush(heap, onward)
    return field


@pytest.fixture(
    params=["all tabled", "contracted", "landmarks", "out of work", "swept"]
)
def depth(request, monkeypatch):
    """Take small maps through each of the ways in which a large one is searched."""
    many = 2 if request.param == "swept" else 10**9
    monkeypatch.setattr(oracle, "_searches_a_sweep", lambda *_prepared: many)
    if request.param != "all tabled":
        monkeypatch.setattr(contraction, "_WANTED_CORE", 6)
    if request.param == "landmarks":
        monkeypatch.setattr(tables, "_TREE_LIKE_DEGREE", 0)
        monkeypatch.setattr(tables, "_CORRIDOR_DEGREE", 2)
    if request.param == "out of work":
        monkeypatch.setattr(tables, "_MAX_TABLED_CORE", 0)
        monkeypatch.setattr(contraction, "_MIN_WORK", 0)
        monkeypatch.setattr(contraction, "_WORK_A_CELL", 30)


@pytest.mark.parametrize("diagonal", [False, True])
def test_lengths_on_random_floors(depth, diagonal):
    for seed in range(30):
        chance = np.random.default_rng(seed)
        solid = chance.random(chance.integers(1, 24, 2)) < seed % 6 / 12
        solid[0, 0] = False
        floor, free = maze.Maze.from_blocks(solid), np.argwhere(~solid)
        router = maze.Router(floor, diagonal)
        for start in chance.choice(free, 2):
            field = dijkstra(solid.tolist(), start.tolist(), diagonal)
            np.testing.assert_allclose(maze.distances(floor, start, diagonal), field)
            np.testing.assert_allclose(router.lengths(start, free), field[~solid])
            np.testing.assert_allclose(router.lengths(free, start), field[~solid])


@pytest.mark.parametrize("diagonal", [False, True])
def test_lengths_among_round_obstacles_on_a_divided_floor(depth, diagonal):
    rows, cols = np.mgrid[:40, :50]
    for seed in range(3):
        chance, solid = np.random.default_rng(seed), (rows == 30) | (cols == 12)
        for row, col, radius in chance.random((25, 3)) * (40, 50, 5):
            solid |= np.hypot(rows - row, cols - col) < radius
        router = maze.Router(maze.Maze.from_blocks(solid), diagonal)
        free = np.argwhere(~solid)
        for start in chance.choice(free, 3):
            field = dijkstra(solid.tolist(), start.tolist(), diagonal)
            np.testing.assert_allclose(router.lengths(start, free), field[~solid])


@pytest.fixture
def threaded(monkeypatch):
    """Return a router that shares small batches among four threads."""
    monkeypatch.setattr(oracle, "cores", lambda: 4)
    monkeypatch.setattr(oracle, "_MAX_BATCH", 7)
    monkeypatch.setattr(oracle, "_searches_a_sweep", lambda *_prepared: 20)
    monkeypatch.setattr(one_to_many, "_MAX_GROUP", 500)
    return maze.Router(maze.generate(60, braid=1, seed=1))


def test_threads_share_out_a_table_of_queries(threaded):
    starts, cells = np.array([(0, 0), (31, 17)]), np.argwhere(~threaded.maze.solid)
    fields = [maze.distances(threaded.maze, start).ravel() for start in starts]
    assert (threaded.lengths(starts[:, None], cells) == fields).all()


def test_shared_and_lone_ends_keep_their_order(threaded):
    chance = np.random.default_rng(1)
    hubs = chance.integers(60, size=(40, 2))
    fields = np.array([maze.distances(threaded.maze, hub) for hub in hubs])
    chosen, others = chance.integers(40, size=800), chance.integers(60, size=(800, 2))
    expected = fields[chosen, *others.T]
    assert (threaded.lengths(hubs[chosen], others) == expected).all()
    assert (threaded.lengths(others, hubs[chosen]) == expected).all()


def test_a_cancelled_router_answers_again(threaded):
    def cancel(work):
        if work.done > 100 and not work.finished:
            raise KeyboardInterrupt

    cells = np.argwhere(~threaded.maze.solid)
    with listening(cancel), pytest.raises(KeyboardInterrupt):
        threaded.lengths(cells[::-1], cells)
    field = maze.distances(threaded.maze, (9, 9))
    assert (threaded.lengths((9, 9), cells) == field.ravel()).all()


@pytest.mark.parametrize(
    "options",
    [{"shape": shape} for shape in ("square", "hex", "triangle", "circle")]
    + [{"weave": 1}, {"mask_icon": "heart"}],
    ids=str,
)
@pytest.mark.parametrize("braid", [0, 1])
def test_lengths_on_every_shape(depth, options, braid):
    made = maze.generate(14, braid=braid, seed=1, **options)
    router, free = maze.Router(made), np.argwhere(~made.solid)
    for start, exit in np.random.default_rng(1).choice(free, (5, 2)):
        field = maze.distances(made, start)
        assert (router.lengths(start, free) == field[~made.solid]).all()
        path = router.path(start, exit)
        assert len(path) - 1 == field[*exit]
        assert maze.check(maze.with_ends(made, start, exit), path).optimal


@pytest.mark.parametrize("name", ["brc202d", "maze512-32-9"])
def test_published_scenarios(data, name):
    path = data / f"maze/movingai/{name}.map"
    queries = np.loadtxt(f"{path}.scen", skiprows=1, usecols=(5, 4, 7, 6, 8))
    ends = queries[:, :4].astype(np.int16)
    lengths = maze.Router(maze.load(path), diagonal=True).lengths(
        ends[:, :2], ends[:, 2:]
    )
    np.testing.assert_allclose(lengths, queries[:, 4], rtol=1e-7)


def test_a_run_as_long_as_sixteen_bits_can_hold():
    solid = np.zeros((2, 2**15), bool)
    solid[1, [0, -1]] = True
    ends = [(0, 2**15 - 1), (1, 2**15 - 2)]
    lengths = maze.Router(maze.Maze.from_blocks(solid)).lengths((0, 0), ends)
    assert lengths.tolist() == [2**15 - 1] * 2


def test_no_route_and_no_query():
    router = maze.Router(maze.Maze.from_blocks([[0, 1, 0]]))
    assert (router.lengths((0, 0), (0, 2)), router.path((0, 0), (0, 2))) == (
        np.inf,
        None,
    )
    assert router.lengths(np.empty((0, 2)), (0, 0)).shape == (0,)


@pytest.mark.parametrize(
    ("starts", "cause"),
    [
        ([(0, 0), (0, 1)], "0,1 is inside a wall"),
        ((-1, 0), "-1,0 is outside"),
        ((0.5, 0), "two whole numbers"),
        ([(0, 0), (0,)], "two whole numbers"),
        ([(0, 0)] * 3, "as many starts"),
    ],
)
def test_bad_ends_are_refused(starts, cause):
    with pytest.raises(DamierError, match=cause):
        maze.Router(maze.Maze.from_blocks([[0, 1, 0]])).lengths(
            starts, [(0, 0), (0, 2)]
        )
