"""Mazes with bridges: making, solving, checking and saving them."""

import json
import pickle
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from woven_oracle import Woven, places

from damier import InputError, OptionError, OutputError, maze
from damier.grid.shapes import new_grid
from damier.grid.shapes.woven import woven
from damier.grid.trees.weave import unweave
from damier.maze.generate import generator_for
from damier.maze.options import ALGORITHM

CURL = Path(__file__).with_name("curl-v2.json")
"""The way goes right over the middle cell, curls up and left, and down under it."""


def samples(count, **options):
    for seed in range(count):
        size, braid = (4 + seed % 7, 4 + seed % 5), (0, 0.4, 1)[seed % 3]
        puzzle = maze.generate(*size, weave=1, braid=braid, seed=seed, **options)
        yield puzzle, Woven(puzzle)


@pytest.mark.parametrize("algorithm", ALGORITHM.labels)
@pytest.mark.parametrize(
    "options", [{"size": 3}, {"size": (9, 12)}, {"size": 14, "mask_icon": "heart"}]
)
def test_every_algorithm_weaves_a_perfect_maze(algorithm, options):
    for seed in range(5):
        puzzle = maze.generate(weave=1, algorithm=algorithm, seed=seed, **options)
        oracle = Woven(puzzle)
        assert len(oracle.distances(oracle.start)) == len(oracle.ways)
        assert oracle.loops == 0
        assert oracle.bridges
        for row, col in oracle.bridges:
            level = oracle.sides[row, col] == {1, 3}
            assert level or oracle.sides[row, col] == {0, 2}
            mouth, side = ((row - 1, col), 2) if level else ((row, col - 1), 3)
            assert side in oracle.sides[mouth]
            assert not {(row + 1, col), (row, col + 1)} & oracle.bridges


def test_unweaving_restores_a_cell_whose_only_neighbours_were_bridges():
    generator = generator_for(maze.NewOptions(size=30, mask_icon="heart", weave=1))
    state, enclosed = generator.new_carve_state(1), 0
    for _try in range(20):
        bridges = generator.make(state).bridge_cells
        enclosed += np.count_nonzero(state.links == 0) - len(bridges)
        unweave(state)
        assert np.array_equal(state.links, generator.region.links)
        assert not state.lattice.patterns.any()
    assert enclosed


@pytest.mark.parametrize(
    "options", [{}, {"ends": "random"}, {"mask_icon": "heart"}, {"braid": 0.3}], ids=str
)
def test_a_woven_maze_has_the_level_asked(options):
    for level in (2, 5):
        puzzle = maze.generate(level=level, weave=1, seed=level, **options)
        assert maze.stats(puzzle).level == level
        assert puzzle.woven
        assert (Woven(puzzle).loops > 0) == ("braid" in options)


def test_more_weave_gives_more_bridges():
    counts = [
        len(maze.generate(30, 30, weave=weave, seed=1).bridge_cells)
        for weave in (0, 0.0001, 0.2, 0.5, 1)
    ]
    assert counts[:2] == [0, 1]
    assert counts == sorted(set(counts))
    assert counts[-1] > 900 / 10


def test_farthest_ends_are_exact():
    for puzzle, oracle in samples(12, ends="farthest"):
        last = puzzle.rows - 1, puzzle.cols - 1
        rim = [(r, c) for r, c in oracle.ways if r in (0, last[0]) or c in (0, last[1])]
        longest = max(max(map(oracle.distances(each).get, rim)) for each in rim)
        assert maze.solve(puzzle).length == longest


def test_the_centre_is_never_a_bridge():
    for _puzzle, oracle in samples(30, ends="centre"):
        assert oracle.exit not in oracle.bridges


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_woven_maze_has_the_difficulty_asked(difficulty):
    for seed in range(4):
        puzzle = maze.generate(12, 12, weave=0.7, difficulty=difficulty, seed=seed)
        assert (Woven(puzzle).loops, puzzle.woven) == (0, True)
        assert maze.stats(puzzle).difficulty == difficulty


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"shape": "hex"}, "square cells"),
        ({"islands": True}, "flat maze"),
        ({"size": (2, 900)}, "no room"),
        ({"size": 3, "ends": "centre"}, "no room"),
    ],
)
def test_what_cannot_be_woven_is_refused(options, cause):
    with pytest.raises(OptionError, match=cause):
        maze.generate(weave=0.5, **options)


def test_passing_under_is_one_move_that_skips_the_bridge():
    result = maze.solve(maze.load(CURL))
    assert places(result) == [(1, 0), (1, 1), (1, 2), (0, 2), (0, 1), (2, 1)]
    assert result.length == 5


def test_routes_and_measures_agree_with_the_oracle():
    floor = maze.generate(40, 40, weave=1, braid=1, algorithm="prim", seed=1)
    for puzzle, oracle in [*samples(30), (floor, Woven(floor))]:
        fewest = oracle.distances(oracle.start)[oracle.exit]
        filling = maze.solve(puzzle, method="dead-end-fill")
        for result in (maze.solve(puzzle), filling):
            assert len(oracle.letters(places(result))) == result.length == fewest
        assert {*map(tuple, filling.filled.tolist())} == oracle.dead_ends_filled()
        stats, ways = maze.stats(puzzle), Counter(map(len, oracle.ways.values()))
        assert (stats.solution_length, stats.loops) == (fewest, oracle.loops)
        assert (stats.dead_ends, stats.junctions) == (ways[1], ways[3] + ways[4])


@pytest.mark.parametrize("rule", ["wall", "pledge"])
def test_a_hand_on_the_wall_walks_as_the_oracle_does(rule):
    endings = set()
    for number, (puzzle, oracle) in enumerate(samples(90)):
        heading, hand = number % 4, (1, -1)[number // 4 % 2]
        result = maze.solve(
            puzzle,
            method=f"{rule}-{'left' if hand == 1 else 'right'}",
            heading=("up", "left", "down", "right")[heading],
        )
        path, expected = places(result), oracle.by_hand(heading, hand, rule == "pledge")
        assert path == expected[: len(path)]
        assert result.status == ("solved" if expected[-1] == oracle.exit else "stuck")
        assert result.status == "solved" or rule == "pledge" or oracle.loops
        endings.add(result.status)
    assert endings == {"solved", "stuck"}


def test_the_other_walkers_keep_to_the_ways():
    for puzzle, oracle in samples(30):
        marking, wandering, bouncing = maze.compare(
            puzzle, ["tremaux", "random", "bounce"], seed=1
        )
        for result in (marking, wandering, bouncing):
            assert len(oracle.letters(places(result))) == result.length
        assert places(marking)[-1] == places(wandering)[-1] == oracle.exit
        assert max(Counter(map(frozenset, pairwise(places(marking)))).values()) <= 2
        assert (bouncing.status == "solved") == oracle.can_bounce_out(
            places(bouncing)[-1]
        )


def test_check_follows_a_walk_over_and_under():
    for puzzle, oracle in samples(12):
        path = places(maze.solve(puzzle))
        for answer in (oracle.letters(path), str(path)):
            verdict = maze.check(puzzle, answer)
            assert (verdict.correct, verdict.optimal) == (True, True)
            assert verdict.length == len(path) - 1


@pytest.mark.parametrize(
    ("answer", "length", "reason"),
    [
        ("RRULD", 5, None),
        ("1,0 1,1 1,2 0,2 0,1 1,1 2,1", 5, None),  # The bridge, listed on the way.
        ("RD", 2, "move 2 goes through the wall at the bottom"),  # Off the bridge.
        ("1,0 1,1 2,1", 2, "move 2 goes through the wall at the bottom"),
        ("1,0 1,1 1,2 0,2 0,1 1,1 1,0", 6, "move 5 does not go"),  # Up onto it.
        ("RRULDDD", 7, "one move passes under a bridge"),
    ],
)
def test_check_lets_nobody_change_level_at_a_bridge(answer, length, reason):
    verdict = maze.check(maze.load(CURL), answer)
    assert (verdict.correct, verdict.length) == (reason is None, length)
    assert (reason or "") in str(verdict.reason)


def test_the_fingerprint_tells_over_from_under_however_turned():
    def fingerprint(rows):
        cells = np.array(rows, np.uint8)
        return maze.fingerprint(
            maze.Maze(woven(new_grid("square", 3, 3), cells), cells)
        )

    curl = [[4, 12, 6], [9, 10, 3], [8, 11, 2]]
    turned = [[4, 12, 2], [13, 5, 6], [1, 9, 3]]  # A quarter turn clockwise.
    other_on_top, crossroads = ([curl[0], [9, sides, 3], curl[2]] for sides in (5, 15))
    assert fingerprint(curl) == fingerprint(turned)
    assert len({*map(fingerprint, (curl, other_on_top, crossroads))}) == 3


def test_json_holds_bridges_in_version_2_only(tmp_path):
    for weave, version in ((0, 1), (0.5, 2)):
        puzzle = maze.generate(8, 8, weave=weave, seed=1)
        maze.save(puzzle, tmp_path / "maze.json")
        saved = json.loads((tmp_path / "maze.json").read_text())
        assert (saved["version"], "bridges" in saved) == (version, bool(weave))
        assert ("weave" in saved["style"]) == bool(weave)
        assert maze.load(tmp_path / "maze.json") == puzzle
        assert pickle.loads(pickle.dumps(puzzle)) == puzzle


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"bridges": []}, "disagree about their wall"),
        ({"bridges": [[1, 1], [0, 1]]}, "disagree at 0,1"),
        ({"bridges": [[7, 1]]}, "outside"),
        ({"bridges": [4]}, "wrong type"),
        ({"cells": ["4C6", "9A3", "8A2"]}, "disagree at 1,1"),
        ({"shape": "hex"}, "disagree at 1,1"),
    ],
    ids=str,
)
def test_a_damaged_bridge_is_refused(tmp_path, change, cause):
    (tmp_path / "bad.json").write_text(
        json.dumps(json.loads(CURL.read_text()) | change)
    )
    with pytest.raises(InputError, match=cause):
        maze.load(tmp_path / "bad.json")


def test_a_woven_grid_refuses_other_cells():
    with pytest.raises(InputError, match="bridges do not match"):
        maze.Maze(maze.load(CURL).grid, np.zeros(9, int))


def test_grids_and_wall_lists_refuse_bridges(tmp_path):
    curl = maze.load(CURL)
    for write in (
        maze.to_walls,
        maze.CodedGrid.from_maze,
        lambda puzzle: maze.save(puzzle, tmp_path / "maze.txt"),
        lambda _puzzle: maze.KIND.check_outputs(maze.NewOptions(weave=1), [".txt"]),
    ):
        with pytest.raises(OutputError, match="cannot hold bridges"):
            write(curl)
    assert not [*tmp_path.iterdir()]


def test_a_dataset_row_is_the_maze_of_its_seed():
    options = maze.NewOptions(size=(7, 9), weave=0.8, braid=0.2)
    columns = maze.KIND.columns
    batch = columns.make_batch(options, np.arange(12))
    for seed in range(12):
        row = {key: batch[key][seed].tolist() for key in batch if key != "solution"}
        puzzle = maze.generate(**options.changed(), seed=seed)
        assert columns.from_row(row, vars(options)) == puzzle
        assert int(row["fingerprint"]).to_bytes(8) == maze.fingerprint(puzzle)
        stats = maze.stats(puzzle)
        assert (row["score"], row["loops"]) == (stats.score, stats.loops)


def test_the_router_counts_moves_as_the_oracle_does():
    for puzzle, oracle in samples(9):
        distances = oracle.distances(oracle.start)
        lengths = maze.Router(puzzle).lengths([oracle.start], [*distances])
        assert lengths.tolist() == [*distances.values()]
