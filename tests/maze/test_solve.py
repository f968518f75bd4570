"""The methods, against plain walkers written from their rules, and known answers."""

import heapq
import math
import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from damier import InputError, OptionError, maze
from damier.core.progress import listening

UP, RIGHT, DOWN, LEFT = STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
HEADINGS = ["up", "right", "down", "left"]
SHAPES = ["square", "hex", "triangle", "circle"]
ROOMS = {"vertical": 8, "horizontal": 8, "pillars": 7}


@pytest.fixture
def room(request):
    return lambda name: maze.load(request.config.rootpath / f"examples/room-{name}.txt")


class Floor:
    """A random block grid, as a set of free places."""

    def __init__(self, seed, exits=1, size=None):
        chance = random.Random(seed)
        rows, cols = size or (chance.randint(1, 11), chance.randint(2, 11))
        share = chance.choice([0.1, 0.25, 0.35])
        places = [(row, col) for row in range(rows) for col in range(cols)]
        self.start, self.exits = (
            chance.choice(places),
            set(chance.choices(places, k=exits)),
        )
        self.free = {place for place in places if chance.random() > share}
        self.free |= {self.start, *self.exits}
        codes = np.ones((rows, cols), int)
        for place in self.free:
            codes[place] = 2 * (place == self.start) + 4 * (place in self.exits)
        self.maze = maze.CodedGrid(codes).to_maze()

    def step(self, place, heading):
        down, along = STEPS[heading % 4]
        place = place[0] + down, place[1] + along
        return place if place in self.free else None

    def cost(self, diagonal=False):
        heap, done = [(0, self.start)], set()
        while heap:
            cost, place = heapq.heappop(heap)
            if place in self.exits:
                return cost
            if place in done:
                continue
            done.add(place)
            for heading in range(4):
                if beside := self.step(place, heading):
                    heapq.heappush(heap, (cost + 1, beside))
                    corner = self.step(beside, heading + 1)
                    if diagonal and corner and self.step(place, heading + 1):
                        heapq.heappush(heap, (cost + math.sqrt(2), corner))
        return None

    def by_hand(self, heading, hand, pledge, moves=3000):
        """Walk on with no test for loops. `hand` is -1 for left, 1 for right."""
        path, turns, touched = [self.start], 0, False
        while path[-1] not in self.exits and len(path) <= moves:
            place = path[-1]
            if not any(self.step(place, way) for way in range(4)):
                break
            following = turns != 0 if pledge else touched
            if not self.step(place, heading + hand):
                touched = True
            elif following:
                heading, turns = heading + hand, turns + 1
            while not self.step(place, heading):
                heading, turns, touched = heading - hand, turns - 1, True
            path.append(self.step(place, heading))
        return path

    def slide(self, place, heading):
        while place not in self.exits and (ahead := self.step(place, heading)):
            place = ahead
        return place

    def can_bounce_out(self, place):
        stops = [place]
        for stop in stops:
            stops += {self.slide(stop, heading) for heading in range(4)} - set(stops)
        return bool(self.exits & set(stops))


def places(result):
    return [tuple(place) for place in result.path.tolist()]


def assert_walkable(puzzle, result):
    cells = result.path @ [puzzle.cols, 1]
    assert cells[0] == puzzle.start_cell
    assert (result.status == "solved") == (cells[-1] in puzzle.exit_cells)
    assert not set(cells[:-1].tolist()) & set(puzzle.exit_cells)
    assert result.length == len(cells) - 1
    legal = np.zeros(len(cells) - 1, bool)
    for side in range(puzzle.grid.side_count):
        opened = puzzle.cells[cells[:-1]] >> side & 1 == 1
        legal |= opened & (puzzle.grid.across(cells[:-1], side) == cells[1:])
    assert legal.all()


seeds = st.integers(0, 10**9)


@pytest.mark.parametrize(("name", "moves"), ROOMS.items())
def test_the_classic_rooms(room, name, moves):
    assert maze.solve(room(name)).length == moves
    for method in ("wall-left", "wall-right", "pledge-left", "pledge-right", "tremaux"):
        assert maze.solve(room(name), method=method).status == "solved"


def test_bouncing_never_leaves_the_vertical_room(room):
    result = maze.solve(room("vertical"), method="bounce", seed=1)
    assert result.status == "stuck"
    assert places(result) == [(row, 4) for row in range(6, 0, -1)]
    assert "straight run" in str(result.reason)


@settings(max_examples=300)
@given(seeds, st.integers(1, 3), st.booleans())
def test_shortest_agrees_with_dijkstra(seed, exits, diagonal):
    floor = Floor(seed, exits)
    result, cost = maze.solve(floor.maze, diagonal=diagonal), floor.cost(diagonal)
    assert result.status == ("unsolvable" if cost is None else "solved")
    assert result.length == pytest.approx(cost or 0)
    path = places(result)
    assert sum(math.dist(*step) for step in pairwise(path)) == pytest.approx(cost or 0)
    assert all({(a[0], b[1]), (b[0], a[1]), b} <= floor.free for a, b in pairwise(path))


@settings(max_examples=60)
@given(seeds)
def test_shortest_agrees_with_dijkstra_on_a_floor_large_enough_to_aim_across(seed):
    floor = Floor(seed, size=(30, 40))
    result = maze.solve(floor.maze)
    assert result.length == (floor.cost(diagonal=False) or 0)
    assert_walkable(floor.maze, result)


@settings(max_examples=600)
@given(seeds, st.integers(0, 3), st.sampled_from([-1, 1]), st.booleans())
def test_a_hand_on_the_wall_is_stuck_only_if_it_never_gets_out(
    seed, heading, hand, pledge
):
    floor = Floor(seed)
    method = f"{'pledge' if pledge else 'wall'}-{'left' if hand < 0 else 'right'}"
    result = maze.solve(floor.maze, method=method, heading=HEADINGS[heading])
    endless = floor.by_hand(heading, hand, pledge)
    assert places(result) == endless[: len(result.path)]
    if endless[-1] in floor.exits:
        assert result.status == "solved"
    else:
        assert result.status == ("unsolvable" if floor.cost() is None else "stuck")
        assert set(places(result)) == set(endless)


@settings(max_examples=300)
@given(seeds, st.integers(0, 3))
def test_bouncing_stops_at_the_first_hopeless_wall(seed, heading):
    floor = Floor(seed)
    result = maze.solve(
        floor.maze, method="bounce", heading=HEADINGS[heading], seed=seed
    )
    assert_walkable(floor.maze, result)
    for place, following in pairwise(places(result)):
        if floor.step(place, heading):
            assert following == floor.step(place, heading)
        else:
            assert floor.can_bounce_out(place)
            heading = [floor.step(place, way) for way in range(4)].index(following)
    if result.status != "solved":
        assert not floor.can_bounce_out(places(result)[-1])
        assert result.status == ("unsolvable" if floor.cost() is None else "stuck")


@given(seeds, st.sampled_from(["random", "tremaux", "dead-end-fill"]))
def test_the_complete_methods_find_any_route(seed, method):
    floor = Floor(seed, exits=2)
    result = maze.solve(
        floor.maze, method=method, seed=seed if method == "random" else None
    )
    assert_walkable(floor.maze, result)
    assert result.status == ("unsolvable" if floor.cost() is None else "solved")
    if method == "tremaux":
        assert max(Counter(pairwise(places(result))).values(), default=1) == 1
    if method == "dead-end-fill":
        assert result.length == (floor.cost() or 0)
        rest = set(floor.free)
        while ends := {
            place
            for place in rest - floor.exits - {floor.start}
            if sum(floor.step(place, way) in rest for way in range(4)) < 2
        }:
            rest -= ends
        assert sorted(map(tuple, result.filled.tolist())) == sorted(floor.free - rest)


def test_a_random_step_takes_each_open_side_alike():
    floor = maze.CodedGrid.filled(301, 301).to_maze()
    result = maze.solve(
        floor, method="random", from_=(150, 150), to=(0, 0), max_steps=8000, seed=1
    )
    assert (result.status, result.length) == ("gave-up", 8000)
    counts = Counter(map(tuple, np.diff(result.path, axis=0).tolist()))
    assert all(abs(counts[step] - 2000) < 150 for step in STEPS)


@pytest.mark.parametrize("method", ["random", "bounce"])
def test_the_seed_fixes_a_random_walk(room, method):
    puzzle = room("horizontal")
    first, again, other = (maze.solve(puzzle, method=method, seed=n) for n in (1, 1, 2))
    assert first == again != other


def test_an_exit_on_the_last_step_allowed_counts():
    corridor = maze.CodedGrid([[2, 0, 4]]).to_maze()
    assert maze.solve(corridor, method="bounce", max_steps=2).status == "solved"
    assert maze.solve(corridor, method="bounce", max_steps=1).status == "gave-up"


def test_the_default_heading_is_the_first_open_side_clockwise_from_up():
    floor = maze.CodedGrid([[0, 1, 4], [0, 2, 0], [0, 0, 0]]).to_maze()
    assert places(maze.solve(floor, method="pledge-left"))[1] == (1, 2)


def test_pledge_counts_its_turns_past_a_whole_one():
    spiral = maze.CodedGrid(
        [
            [0, 0, 0, 0, 0, 0, 4],
            [0, 1, 1, 1, 1, 1, 0],
            [0, 1, 0, 0, 0, 1, 0],
            [0, 1, 2, 1, 0, 1, 0],
            [0, 1, 1, 1, 0, 1, 0],
            [0, 0, 0, 0, 0, 1, 0],
        ]
    ).to_maze()
    result = maze.solve(spiral, method="pledge-left")
    assert result.turned.tolist()[:4] == [0, 0, -90, -90]
    assert result.turned.min() == -450
    assert result.touching.tolist()[:3] == [False, False, True]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"braid": 0.6},
        {"ends": "farthest"},
        {"ends": "centre"},
        {"islands": True},
        {"mask_text": "LÉA", "size": 30},
    ],
    ids=lambda options: next(iter(options), "plain"),
)
def test_every_method_walks_every_shape(shape, options):
    for seed in range(3):
        puzzle = maze.generate(shape=shape, seed=seed, **{"size": 9} | options)
        results = {result.method: result for result in maze.compare(puzzle, seed=seed)}
        for result in results.values():
            assert_walkable(puzzle, result)
            assert (
                result.status == "stuck" or result.length >= results["shortest"].length
            )
        sure = {"shortest", "random", "tremaux", "dead-end-fill"}
        if "islands" in options:
            sure |= {"pledge-left", "pledge-right"}
            assert (
                results["wall-left"].status == results["wall-right"].status == "stuck"
            )
        elif "braid" not in options:
            sure |= {"wall-left", "wall-right"}
        assert {results[method].status for method in sure} == {"solved"}


@given(seeds, st.sampled_from(SHAPES), st.sampled_from(HEADINGS))
def test_pledge_reaches_the_border_from_anywhere(seed, shape, heading):
    puzzle = maze.generate(7, shape=shape, braid=seed % 5 / 4, seed=seed)
    gates = tuple(gate.cell for gate in puzzle.gates)
    for start in random.Random(seed).sample(np.flatnonzero(~puzzle.solid).tolist(), 5):
        moved = replace(puzzle, start_cell=start, exit_cells=gates[-1:])
        for method in ("pledge-left", "pledge-right"):
            assert maze.solve(moved, method=method, heading=heading).status == "solved"


@pytest.mark.parametrize("shape", SHAPES)
def test_every_method_ends_in_a_single_cell(shape):
    results = maze.compare(maze.generate(1, 1, shape=shape, seed=1))
    assert {(result.status, result.length) for result in results} == {("solved", 0)}


@pytest.mark.parametrize("method", ["wall-left", "pledge-right", "tremaux", "random"])
def test_a_long_walk_is_unbroken_and_reports_progress(method):
    puzzle, reports = maze.generate(150, 150, seed=2), []
    limit = {"max_steps": 50_000, "seed": 1} if method == "random" else {}
    with listening(lambda task: reports.append(task.done)):
        result = maze.solve(puzzle, method=method, **limit)
    assert_walkable(puzzle, result)
    assert result.length >= max(reports) > 0


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"from_": (0, 0)}, "--from: 0,0 is inside a wall"),
        ({"to": (9, 1)}, "--to: 9,1 is outside"),
        ({"max_steps": 5}, "only for random, bounce"),
        ({"method": "tremaux", "diagonal": True}, "only for shortest"),
        ({"method": "teleport"}, "one of shortest"),
    ],
)
def test_bad_options(room, options, words):
    with pytest.raises(OptionError, match=words):
        maze.solve(room("vertical"), **options)


@pytest.mark.parametrize(
    ("options", "advice"),
    [({}, "as .txt"), ({"weave": 1}, "no bridge"), ({"shape": "hex"}, "square cells")],
)
def test_diagonals_need_blocks(options, advice):
    with pytest.raises(OptionError, match=f"block grid.*{advice}"):
        maze.solve(maze.generate(5, 5, seed=4, **options), diagonal=True)


def test_an_unmarked_maze_asks_for_its_ends():
    floor = maze.CodedGrid.filled(3, 3)
    with pytest.raises(InputError, match="--from R,C and --to R,C"):
        maze.solve(floor.to_maze())
    assert (
        maze.solve(floor.with_cell(0, 0, maze.WALKER).to_maze(), to="2,2").length == 4
    )


def test_compare_gives_each_method_its_own_options(room):
    results = maze.compare(room("vertical"), diagonal=True, max_steps=3, seed=1)
    assert [result.method for result in results] == list(maze.METHODS)
    assert results[0].length == pytest.approx(4 + 2 * math.sqrt(2))
    assert results[1].status == "gave-up"
    with pytest.raises(OptionError, match="--max-steps"):
        maze.compare(room("vertical"), ["shortest", "tremaux"], max_steps=3)


@pytest.mark.parametrize(
    ("name", "moves"),
    {
        "tiny": 15,
        "normal": 308,
        "braid200": 596,
        "combo400": 1008,
        "perfect2k": 24668,
    }.items(),
)
def test_published_pictures(data, name, moves):
    assert maze.solve(maze.load(data / f"maze/png/{name}.png")).length == moves


def test_moving_ai_queries(data):
    path = data / "maze/movingai/maze512-32-9.map"
    puzzle = maze.load(path)
    for query in path.with_suffix(".map.scen").read_text().splitlines()[1::200]:
        *_, x, y, goal_x, goal_y, cost = query.split()
        result = maze.solve(
            puzzle, from_=f"{y},{x}", to=f"{goal_y},{goal_x}", diagonal=True
        )
        assert result.length == pytest.approx(float(cost), abs=1e-4)


@pytest.mark.parametrize("method", maze.METHODS)
def test_an_option_is_refused_unless_it_changes_the_walk(method):
    floor = maze.Maze.from_blocks(np.zeros((7, 7)), start_cell=24, exit_cells=[0])
    fixed = {"seed": 1} if method in ("random", "bounce") else {}
    usual = maze.solve(floor, method=method, **fixed)
    options = {"heading": "down", "seed": 0, "max_steps": 1, "diagonal": True}
    for name, value in options.items():
        try:
            other = maze.solve(floor, method=method, **fixed | {name: value})
        except OptionError as error:
            assert error.option == name
        else:
            assert other != usual
