from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from damier.core.errors import LimitError, OptionError
from damier.core.progress import listening
from damier.grid.region import Region
from damier.grid.shapes import SHAPES
from damier.maze import generate, solve, stats
from damier.maze.generate import carving
from damier.maze.options import ALGORITHM

every_shape = pytest.mark.parametrize("shape", SHAPES)
every_algorithm = pytest.mark.parametrize("algorithm", ALGORITHM.labels)


def assert_perfect(maze):
    measures = stats(replace(maze))  # Which checks the cells.
    assert measures.loops == 0
    assert np.bitwise_count(maze.cells & 63).sum() == 2 * (measures.cells - 1)
    assert [gate.cell for gate in maze.gates] == sorted(
        [maze.start_cell, *maze.exit_cells]
    )


@every_algorithm
@pytest.mark.parametrize("size", [(1, 1), (1, 9), (9, 1), (2, 2), (10, 12)])
def test_every_size_gives_a_perfect_maze_open_at_top_and_bottom(algorithm, size):
    maze = generate(*size, algorithm=algorithm, seed=1)
    assert_perfect(maze)
    assert (maze.rows, maze.cols) == size
    assert maze.gates == ((0, 0), (maze.grid.size - 1, 2))


@every_shape
@pytest.mark.parametrize("size", [None, 1, 2, 3, 8])
def test_every_shape_gives_a_perfect_maze(shape, size):
    assert_perfect(generate(size, shape=shape, seed=1))


def test_a_seed_gives_one_maze_on_every_platform():
    assert generate(2, 4, seed=1).cells.tolist() == [8, 10, 10, 6, 8, 10, 10, 3]
    assert generate(9, seed=1) == generate(size="9x9", seed=1) != generate(9, seed=2)
    assert generate(9) != generate(9)


@every_algorithm
def test_the_trace_rebuilds_the_maze(algorithm):
    options = {"algorithm": algorithm, "braid": 0.5, "seed": 1}
    maze, passages = carving(7, **options)
    assert maze == generate(7, **options)
    bits, cells = {-7: 1, -1: 2, 7: 4, 1: 8}, [0] * 49
    for cell, other in passages.tolist():
        cells[cell] += bits[other - cell]
        cells[other] += bits[cell - other]
    assert cells == maze.cells.tolist()


@every_shape
def test_text_is_one_maze_from_its_first_letter_to_its_last(shape):
    maze = generate(mask_text="LÉA !", shape=shape, seed=1)
    assert_perfect(maze)
    start, exit_ = maze.grid.centres([maze.start_cell, *maze.exit_cells])[:, 0]
    assert exit_ - start > 0.8 * maze.grid.extent[0]


def test_a_small_picture_is_taken_cell_for_pixel(tmp_path):
    ink = np.ones((40, 50), bool)
    ink[5:9, 7:30] = ink[:, -3:] = False
    Image.fromarray(~ink).save(tmp_path / "frame.png")
    maze = generate(mask=tmp_path / "frame.png", algorithm="eller", seed=1)
    assert_perfect(maze)
    assert np.array_equal(maze.solid, ~ink)


@pytest.mark.parametrize("shape", ["square", "hex", "circle"])
@pytest.mark.parametrize("share", [0.25, 0.5, 1])
def test_braiding_removes_that_share_of_dead_ends(shape, share):
    for seed in range(10):
        before = stats(generate(12, shape=shape, seed=seed)).dead_ends
        after = stats(replace(generate(12, shape=shape, seed=seed, braid=share)))
        assert before - after.dead_ends == int(share * before + 0.5)
        assert after.loops > 0


@every_shape
@pytest.mark.parametrize(
    "options", [{}, {"braid": 1}, {"algorithm": "prim"}, {"size": 24, "mask_text": "O"}]
)
def test_an_island_traps_a_wall_follower_but_not_pledge(shape, options):
    for seed in range(15):
        maze = generate(shape=shape, islands=True, seed=seed, **{"size": 8, **options})
        assert [gate.cell for gate in maze.gates] == list(maze.exit_cells)
        for hand in ("left", "right"):
            assert solve(maze, method=f"wall-{hand}").status == "stuck"
            assert solve(maze, method=f"pledge-{hand}").status == "solved"


def longest_route_on_the_rim(maze):
    """Floyd and Warshall's distances between all cells."""
    size = maze.grid.size
    apart = np.where(np.eye(size), 0, size)
    for side in range(maze.grid.side_count):
        cells = np.flatnonzero(maze.cells >> side & 1)
        apart[cells, maze.grid.across(cells, side)] = 1
    for cell in np.flatnonzero(~maze.solid):
        np.minimum(apart, apart[:, [cell]] + apart[cell], out=apart)
    rim = Region(maze.grid, maze.mask, maze.silhouette).rim
    return apart[np.ix_(rim, rim)].max()


@every_shape
@pytest.mark.parametrize("braid", [0, 0.3, 1])
@pytest.mark.parametrize("outline", [{}, {"mask_text": "O", "size": 9}], ids=str)
def test_the_farthest_ends_are_the_farthest_two_on_the_rim(shape, braid, outline):
    for seed in range(4 if outline else 21):
        options = {"size": 1 + seed % 7, "shape": shape, "braid": braid} | outline
        maze = generate(ends="farthest", seed=seed, **options)
        assert solve(maze).length == longest_route_on_the_rim(maze)


def test_loops_do_not_hide_the_farthest_ends():
    assert solve(generate(15, ends="farthest", braid=1, seed=42)).length == 52


@every_shape
def test_the_exit_can_be_in_the_centre(shape):
    maze = generate(9, shape=shape, ends="centre", seed=1)
    assert maze.exit_cells == (maze.grid.cell_at(*np.divide(maze.grid.extent, 2)),)
    assert [gate.cell for gate in maze.gates] == [maze.start_cell]


@pytest.mark.parametrize(
    "options",
    [
        *({"algorithm": algorithm} for algorithm in ALGORITHM.labels),
        *({"shape": shape} for shape in SHAPES),
        {"size": 3},
        {"size": 150},
        {"mask_text": "OK", "size": 30},
        {"mask_text": "I", "shape": "circle"},
        {"braid": 1},
        {"islands": True},
        {"ends": "farthest"},
        {"ends": "centre"},
    ],
    ids=str,
)
def test_stats_confirms_the_grade_asked_and_scores_rise(options):
    scores = []
    for grade in ("easy", "medium", "hard"):
        found = [stats(generate(difficulty=grade, seed=n, **options)) for n in range(4)]
        assert {each.difficulty for each in found} == {grade}
        scores += sorted(each.score for each in found)
    assert scores == sorted(scores)


def test_harder_mazes_have_longer_solutions_with_more_forks():
    easy, hard = (
        [stats(generate(difficulty=grade, seed=n)) for n in range(30)]
        for grade in ("easy", "hard")
    )
    for measure in ("solution_length", "decisions"):
        low, high = (sum(getattr(s, measure) for s in some) for some in (easy, hard))
        assert high > 1.3 * low


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"algorithm": "eller", "shape": "hex"}, "--algorithm: eller needs rows"),
        ({"size": "3x4", "shape": "circle"}, "--size: for a circle"),
        ({"size": "3x1", "shape": "triangle"}, "--size: triangles need two"),
        ({"size": 0}, "--size"),
        ({"braid": 1.5}, "--braid"),
        ({"size": 2, "islands": True}, "--islands: this maze has no room"),
        ({"size": 3, "islands": True}, "--islands: this maze has no room"),
        ({"islands": True, "ends": "farthest"}, "--ends"),
        ({"size": "1x9", "difficulty": "hard"}, "--difficulty: .* too alike"),
        ({"mask_text": " "}, "--mask-text: this text has nothing"),
        ({"mask_text": "迷"}, "--mask-text: the font has no"),
        ({"mask_text": "O", "size": 1}, "--size: too small"),
        ({"mask": "missing.png"}, "--mask: missing.png"),
    ],
)
def test_impossible_requests_name_their_option(options, cause):
    with pytest.raises(OptionError, match=cause):
        generate(**options)


def test_more_than_100_million_cells_are_refused():
    with pytest.raises(LimitError):
        generate(10_001, 10_000)


def test_a_listener_can_cancel_hours_of_carving():
    def cancel(task):
        if task.done and not task.finished:
            raise KeyboardInterrupt

    with listening(cancel), pytest.raises(KeyboardInterrupt):
        generate(2, 2_000_000, algorithm="aldous-broder")
