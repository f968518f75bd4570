"""A row says what the puzzle's own package says."""

from hashlib import blake2b
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image, ImageDraw

from damier import dataset, maze, pipes, slide
from damier.maze.options import ALGORITHM


def shortened(fingerprint):
    return int.from_bytes(blake2b(fingerprint, digest_size=8).digest()) >> 1


def rows_of(kind, folder, count=20, **options):
    made = dataset.make(kind, folder, count=count, seed=3, **options)
    rows = list(made.rows("train"))
    assert len(rows) == count
    return [(row, made.puzzle(row)) for row in rows]


@pytest.mark.parametrize(
    "options",
    [
        *({"size": (7, 9), "algorithm": name} for name in ALGORITHM.labels),
        {"size": 7, "shape": "hex", "braid": 0.5},
        {"size": (5, 9), "shape": "triangle", "ends": "farthest"},
        {"size": 4, "shape": "circle", "ends": "centre"},
        {"size": 9, "islands": True},
        {"size": 9, "difficulty": "easy"},
        {"size": 9, "difficulty": "medium"},
        {"size": 9, "difficulty": "hard", "braid": 0.2},
        {"mask_text": "Io", "algorithm": "eller"},
        {"level": 3, "ends": "random"},
        {"level": 4, "islands": True},
        {"size": 9, "difficulty": "hard", "ends": "random", "weave": 0.5},
    ],
    ids=str,
)
def test_a_maze_row_is_the_maze_of_its_seed(tmp_path, options):
    for row, puzzle in rows_of("maze", tmp_path, **options):
        assert puzzle == maze.generate(**options, seed=row["seed"])
        measures = maze.stats(puzzle).to_json()
        assert measures.pop("perfect") == (row["loops"] == 0)
        measures.pop("loop", None)
        del measures["cells"]
        assert measures.items() <= row.items()
        assert row["fingerprint"] == int.from_bytes(maze.fingerprint(puzzle)) >> 1
        path = row["solution"]
        assert (path[0], path[-1]) == (row["start"], row["exit"])
        assert len(path) - 1 == maze.solve(puzzle).length
        for cell, following in pairwise(path):
            sides = [side for side in range(6) if row["cells"][cell] >> side & 1]
            assert following in [puzzle.grid.across(cell, side) for side in sides]


def test_a_maze_in_a_silhouette_is_read_back_with_its_curve(tmp_path):
    row, puzzle = rows_of("maze", tmp_path, mask_icon="fish")[0]
    expected = maze.generate(mask_icon="fish", seed=row["seed"])
    assert (puzzle, puzzle.silhouette) == (expected, expected.silhouette)


def test_a_masked_maze_is_read_back_without_its_picture(tmp_path):
    picture, mask = Image.new("L", (90, 90), 255), tmp_path / "ring.png"
    ImageDraw.Draw(picture).ellipse((5, 5, 85, 85), outline=0, width=25)
    picture.save(mask)
    row, _ = rows_of("maze", tmp_path / "out", size=12, mask=mask)[0]
    expected = maze.generate(12, mask=mask, seed=row["seed"])
    mask.unlink()
    assert next(dataset.load(tmp_path / "out").puzzles("train")) == expected
    for name in ("README.md", "manifest.json"):
        text = (tmp_path / "out" / name).read_text()
        assert "ring.png" in text
        assert tmp_path.name not in text


@pytest.mark.parametrize(
    "options",
    [
        {"size": 3},
        {"size": 3, "goal": "snail"},
        {"size": (2, 4), "goal": "snail"},
        {"size": (3, 2), "goal": "blank-first"},
        {"size": 3, "moves": 12},
    ],
    ids=str,
)
def test_a_slide_row_holds_a_shortest_solution(tmp_path, options):
    for row, board in rows_of("slide", tmp_path, **options):
        assert board == slide.generate(**options, seed=row["seed"])
        assert board.apply(row["solution"]).solved
        assert len(row["solution"]) == row["solution_length"]
        assert row["solution"] == slide.solve(board).moves
        assert (row["optimal"], row["manhattan"]) == (True, board.manhattan)
        measures = slide.stats(board)
        assert (row["difficulty"], row["level"]) == (
            measures.difficulty,
            measures.level,
        )
        assert row["fingerprint"] == shortened(slide.fingerprint(board))


@pytest.mark.parametrize(
    "options",
    [
        {"size": 7},
        {"size": (8, 3)},
        {"level": 3},
        {"size": (4, 6), "difficulty": "hard"},
        {"size": 5, "rules": "net", "wrap": True, "barriers": 0.3},
    ],
    ids=str,
)
def test_a_pipes_row_holds_the_solution(tmp_path, options):
    for row, board in rows_of("pipes", tmp_path, **options):
        assert board == pipes.generate(**options, seed=row["seed"])
        solution = np.reshape(row["solution"], board.tiles.shape)
        assert pipes.is_solved(board.with_tiles(solution))
        turned = list(map(pipes.tiles.turned, row["tiles"], row["turns"]))
        assert turned == row["solution"]
        measures = pipes.stats(board)
        for name in ("difficulty", "score", "level"):
            assert row[name] == measures.to_json()[name]
        assert row["fingerprint"] == shortened(pipes.fingerprint(board))
