import math
from dataclasses import replace

import numpy as np
import pytest
from maze_walker import city_blocks, walk

from damier.grid.shapes import SHAPES
from damier.maze import generate, load, save, stats
from damier.maze.model import Maze
from damier.maze.options import Style


@pytest.fixture(scope="module")
def graded():
    return [
        [generate(20, difficulty=grade, seed=seed) for seed in range(41)]
        for grade in ("easy", "hard")
    ]


@pytest.mark.parametrize(
    ("backwards", "apart"),
    [(False, math.dist), (False, city_blocks), (True, math.dist)],
)
def test_hard_costs_a_walker_far_more_than_easy(graded, backwards, apart):
    easy, hard = (
        np.median([walk(maze, backwards, apart) for maze in mazes], axis=0)
        for mazes in graded
    )
    assert (hard >= np.multiply([2.5, 5, 3], np.maximum(easy, 1))).all()


def test_rewiring_keeps_a_maze_perfect_and_its_dead_ends_few(graded):
    for mazes in graded:
        for seed, maze in enumerate(mazes):
            measures = stats(replace(maze))  # Which checks the cells.
            assert measures.loops == 0
            assert measures.junctions < measures.dead_ends
            assert (
                measures.dead_ends
                <= 2 + 1.25 * stats(generate(20, seed=seed)).dead_ends
            )


def verdict(maze):
    measures = stats(maze)
    return measures.score, measures.difficulty, measures.level


def images(blocks):
    """Yield a block grid turned and mirrored in each of the eight ways."""
    places = np.arange(blocks.grid.size).reshape(blocks.rows, blocks.cols)
    for turns in range(4):
        for view in (np.rot90(places, turns), np.rot90(places.T, turns)):
            start, *exits = np.argsort(view, axis=None)[
                [blocks.start_cell, *blocks.exit_cells]
            ]
            yield Maze.from_blocks(blocks.solid.take(view), start, exits)


@pytest.mark.parametrize(
    "options",
    [
        {"ends": "farthest"},
        {"ends": "random", "algorithm": "prim", "difficulty": "hard"},
        {"ends": "centre", "braid": 0.6},
        {"braid": 1, "algorithm": "kruskal"},
        {"islands": True},
        {"mask_icon": "cat", "ends": "random", "braid": 0.3},
    ],
    ids=str,
)
def test_a_maze_has_one_verdict_in_any_file_and_any_way_up(tmp_path, options):
    for seed in range(6):
        maze = generate(14, 17, seed=seed, **options)
        save(maze, tmp_path / "m.txt")
        save(maze, tmp_path / "m.json")
        others = [load(tmp_path / "m.json"), replace(maze, style=Style())]
        others += images(load(tmp_path / "m.txt"))
        assert set(map(verdict, others)) == {verdict(maze)}


def test_a_cave_with_several_exits_has_one_verdict_any_way_up():
    scores = set()
    for seed in range(40):
        solid = np.random.default_rng(seed).random((12, 16)) < 0.3
        solid.flat[ends := [104, 8, 98, 110, 185]] = False
        (only,) = set(map(verdict, images(Maze.from_blocks(solid, ends[0], ends[1:]))))
        scores.add(only[0])
    assert len(scores) > 5


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("outline", [{"size": 9}, {"mask_icon": "horse"}], ids=str)
def test_random_ends_vary_and_lie_apart_on_the_outer_wall(shape, outline):
    mazes = [generate(shape=shape, ends="random", seed=n, **outline) for n in range(30)]
    assert len({(maze.start_cell, maze.exit_cells) for maze in mazes}) > 20
    for maze in map(replace, mazes):  # Which checks the gates.
        ends = [maze.start_cell, *maze.exit_cells]
        assert sorted(ends) == [gate.cell for gate in maze.gates]
        assert math.dist(*maze.grid.centres(ends)) > 0.35 * max(maze.grid.extent)
