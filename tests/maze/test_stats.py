import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from damier.grid.lattice import SOLID
from damier.grid.shapes import SHAPES, new_grid
from damier.maze import fingerprint, generate, load, save, stats
from damier.maze.model import Maze


def blocks(*rows):
    text = "".join(rows)
    start = text.index("S") if "S" in text else None
    exits = [place for place, mark in enumerate(text) if mark == "E"]
    return Maze.from_blocks(
        [[mark == "#" for mark in row] for row in rows], start, exits
    )


def passages(maze):
    for cell, sides in enumerate(maze.cells.tolist()):
        for side in range(maze.grid.side_count):
            if sides >> side & 1:
                yield cell, side, int(maze.grid.across(cell, side))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("algorithm", ["hunt-and-kill", "prim"])
def test_measures_follow_their_definitions(shape, algorithm):
    maze = generate(7, shape=shape, algorithm=algorithm, ends="centre", seed=2)
    ways = {}
    for cell, _, other in passages(maze):
        ways.setdefault(cell, set()).add(other)

    def route_from(cell, before):
        routes = (route_from(other, cell) for other in ways[cell] - {before})
        rest = next(filter(None, routes), None)
        return [cell] if cell in maze.exit_cells else rest and [cell, *rest]

    def size(cell, before):
        return 1 + sum(size(other, cell) for other in ways[cell] - {before})

    def pull(turn, cell, right, target):
        def gap(place):
            return round(math.dist(*maze.grid.centres([place, target])), 7)

        if right is None:
            return 0
        return 1 + (gap(turn) < gap(cell)) + 4 * (gap(turn) <= gap(right))

    route, effort = route_from(maze.start_cell, None), 0
    for before, cell, after in zip([None, *route], route, [*route[1:], None]):  # noqa: B905
        for turn in ways[cell] - {before, after}:
            pulls = 3 * pull(turn, cell, after, route[-1])
            pulls += 2 * pull(turn, cell, before, route[0])
            effort += int(pulls * (size(turn, cell) - 1) ** 0.75 + 1e-9)
    measures = stats(maze).to_json()
    assert measures.pop("difficulty") in ("easy", "medium", "hard")
    assert measures.pop("level") in (1, 2, 3)
    assert measures == {
        "perfect": True,
        "cells": len(ways),
        "dead_ends": sum(len(each) == 1 for each in ways.values()),
        "junctions": sum(len(each) > 2 for each in ways.values()),
        "loops": 0,
        "solution_length": len(route) - 1,
        "decisions": sum(bool(ways[cell] - {*route}) for cell in route[:-1]),
        "score": len(route) - 1 + effort // 12,
    }


def test_loops_are_counted_in_every_part_and_the_nearest_exit_is_taken():
    measures = stats(blocks("E..S.E#..", "####..#.."))
    assert (measures.cells, measures.loops, measures.solution_length) == (12, 2, 2)


@pytest.mark.parametrize("row", ["S.#.E", ".....", "S....", "#####"])
def test_a_maze_with_no_route_has_counts_but_no_grade(row):
    measures = stats(blocks(row))
    assert measures.cells == 5 - row.count("#")
    assert (measures.loops, measures.score, measures.difficulty) == (0, None, None)


def test_an_empty_room_is_easy():
    assert (
        stats(blocks("S" + "." * 14, *["." * 15] * 13, "." * 14 + "E")).difficulty
        == "easy"
    )


@pytest.mark.parametrize("size", [6, 15, 40])
def test_a_maze_left_to_chance_is_mostly_medium(size):
    grades = Counter(stats(generate(size, seed=seed)).difficulty for seed in range(200))
    assert grades["medium"] > max(grades["easy"], grades["hard"])
    assert len(grades) == 3


@pytest.mark.parametrize(
    ("suffix", "options"),
    [
        (".txt", {}),
        (".txt", {"mask_text": "L", "size": 20}),
        (".json", {"algorithm": "prim", "braid": 0.5, "shape": "hex"}),
    ],
)
def test_a_saved_maze_keeps_its_score_and_grade(tmp_path, suffix, options):
    for grade in ("easy", "medium", "hard"):
        maze, path = (
            generate(difficulty=grade, seed=1, **options),
            tmp_path / f"m{suffix}",
        )
        save(maze, path)
        measures = stats(load(path))
        assert (measures.score, measures.difficulty) == (stats(maze).score, grade)


def moved(maze, move, grid):
    """Return the maze on a grid whose centres are its own, moved about the middle."""

    def image(cell):
        x, y = maze.grid.centres(cell) - np.divide(maze.grid.extent, 2)
        point = move(complex(x, y)) + complex(*grid.extent) / 2
        return grid.cell_at(point.real, point.imag)

    cells = grid.links() & SOLID
    for cell, _, other in passages(maze):
        sides = range(grid.side_count)
        side = next(s for s in sides if grid.across(image(cell), s) == image(other))
        cells[image(cell)] |= 1 << side
    return Maze(grid, cells)


@pytest.mark.parametrize(
    ("shape", "size", "move"),
    [
        ("square", (5, 8), lambda z: z * 1j),
        ("square", (5, 8), lambda z: -z.conjugate()),
        ("square", (130, 130), lambda z: z * 1j),
        ("hex", (6, 5), lambda z: -z),
        ("hex", (5, 6), lambda z: z.conjugate()),
        ("triangle", (4, 7), lambda z: -z.conjugate()),
        ("triangle", (4, 6), lambda z: z.conjugate()),
        ("circle", (5, 5), lambda z: z * np.exp(1j * np.pi / 3)),
        ("circle", (5, 5), lambda z: z.conjugate()),
    ],
)
def test_a_fingerprint_survives_turning_and_mirroring(shape, size, move):
    maze = generate(*size, shape=shape, seed=1)
    grid = new_grid(shape, *size[:: -1 if move(1) == 1j else 1])
    image = moved(maze, move, grid)
    assert image.cells.tolist() != maze.cells.tolist()
    assert (
        fingerprint(image)
        == fingerprint(maze)
        == fingerprint(replace(maze, start_cell=0))
    )
    assert fingerprint(maze) != fingerprint(generate(*size, shape=shape, seed=2))


def test_the_192_trees_of_a_3x3_grid_are_28_mazes():
    mazes = {generate(3, algorithm="wilson", seed=seed) for seed in range(2000)}
    assert (len(mazes), len(set(map(fingerprint, mazes)))) == (192, 28)
