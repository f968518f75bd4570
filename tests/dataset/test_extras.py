"""Prompts, unsolvable puzzles, pictures and ranges."""

import io
import json
import re
import shlex
from collections import Counter

import numpy as np
import prompt_oracle
import pytest
from PIL import Image

from damier import dataset, maze
from damier.core.errors import DamierError
from damier.dataset.store import Store
from damier.kinds import KINDS
from damier.maze.draw import Layout
from damier.picture import palette

EVERYTHING = {"prompts": True, "unsolvable": 0.3, "images": 64, "size": "5..7"}


def rows_of(kind, folder, count=20, **options):
    made = dataset.make(kind, folder, count=count, jobs=1, **{"seed": 3} | options)
    return [(row, made.puzzle(row)) for row in made.rows("train")]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("maze", {"size": (5, 7), "ends": "random"}),
        ("maze", {"size": "6..8", "braid": 1, "lang": "fr"}),
        ("maze", {"mask_icon": "heart"}),
        ("maze", {"size": 7, "islands": True}),
        ("maze", {"size": 8, "weave": 0.7}),
        ("maze", {"size": 6, "shape": "hex", "lang": "fr"}),
        ("maze", {"size": (5, 9), "shape": "triangle"}),
        ("maze", {"size": 4, "shape": "circle", "ends": "centre"}),
        ("slide", {"size": (2, 3), "goal": "snail"}),
        ("pipes", {"size": 5}),
        ("pipes", {"size": 4, "rules": "net", "wrap": True, "barriers": 0.2}),
    ],
    ids=str,
)
def test_every_label_agrees_with_a_solver_that_reads_the_prompt(
    tmp_path, name, options
):
    kind, lang = KINDS[name], options.get("lang", "en")
    rows = rows_of(name, tmp_path, prompts=True, unsolvable=0.5, **options)
    assert {row["solvable"] for row, _puzzle in rows} == {True, False}
    for row, puzzle in rows:
        assert row["prompt"] == kind.prompt(puzzle, lang)
        assert row["id"] == f"{name}-{row['fingerprint']:016x}"
        found = prompt_oracle.solve(name, row["prompt"])
        assert (found not in ("unsolvable", "insoluble")) == row["solvable"]
        assert (row["answer"] != "unsolvable") == row["solvable"]
        verdict = kind.check(puzzle, f"<answer>{row['answer']}</answer>")
        assert verdict.correct and verdict.optimal is not False
        assert not kind.check(puzzle, row["prompt"])


@pytest.mark.parametrize("size", [(1, 5), (5, 1), (2, 1), (1, 1)])
def test_the_thinnest_mazes_have_their_answers(tmp_path, size):
    [(row, puzzle)] = rows_of("maze", tmp_path, 1, size=size, prompts=True)
    assert row["prompt"] == maze.prompt(puzzle)
    assert row["answer"] == prompt_oracle.solve("maze", row["prompt"])


def looks(row, grid):
    """Return what can be counted in a puzzle, without solving it."""
    values = np.reshape(row[grid], (row["rows"], row["cols"])).astype(int)
    bits = np.bitwise_count(values).astype(int)
    signs = (-1) ** np.add.outer(range(row["rows"]), range(row["cols"]))
    home = np.arange(1, values.size + 1).reshape(values.shape)
    here, there = np.indices(values.shape), np.divmod(values - 1, row["cols"])
    return {
        "length": len(row["prompt"]),
        "sides": bits.sum(),
        "odd": bits.sum() % 2,
        "chessboard": abs((bits * signs).sum()),
        "rim": bits.sum() - bits[1:-1, 1:-1].sum(),
        "steps": sum(abs(np.diff(bits, axis=axis)).sum() for axis in (0, 1)),
        "misplaced": (values != home).sum(),
        "manhattan": abs(here - there).sum(0)[values > 0].sum(),
        **{f"{n} sides": (bits == n).sum() for n in range(5)},
        **{f"value {n}": (values == n).sum() for n in range(16)},
        **{name: row[name] for name in ("level", "seed", "fingerprint")},
    }


@pytest.mark.parametrize(
    ("name", "grid", "options"),
    [
        ("maze", "cells", {"size": 8, "ends": "random"}),
        ("maze", "cells", {"size": 7, "braid": 0.5}),
        ("maze", "cells", {"size": 6, "shape": "hex"}),
        ("slide", "tiles", {"size": 3}),
        ("slide", "tiles", {"size": 4, "scramble": 14}),
        ("pipes", "tiles", {"size": 6}),
        ("pipes", "tiles", {"size": 5, "rules": "net"}),
    ],
    ids=str,
)
def test_no_count_tells_which_puzzles_are_unsolvable(tmp_path, name, grid, options):
    rows = rows_of(name, tmp_path, 400, prompts=True, unsolvable=0.5, **options)
    solvable = np.array([row["solvable"] for row, _puzzle in rows])
    assert 0.45 < solvable.mean() < 0.55
    figures = [looks(row, grid) for row, _puzzle in rows]
    for figure in figures[0]:
        values = np.array([each[figure] for each in figures])
        signs = np.sign(values[solvable, None] - values[~solvable])
        # The area under the ROC curve: 0.5 is chance, give or take 0.03.
        assert abs(signs.mean() / 2) < 0.1, figure


def test_the_share_is_exact_and_solvable_rows_are_those_of_their_seeds(tmp_path):
    rows = rows_of("maze", tmp_path, 200, size=12, unsolvable=0.25)
    assert sum(not row["solvable"] for row, _puzzle in rows) == 50
    for row, puzzle in rows[:40]:
        assert (puzzle == maze.generate(12, seed=row["seed"])) == row["solvable"]
        assert row["fingerprint"] == int.from_bytes(maze.fingerprint(puzzle)) >> 1
        assert row["dead_ends"] == maze.stats(puzzle).dead_ends


def test_neighbouring_seeds_share_no_maze(tmp_path):
    one, two = (
        {
            row["id"]
            for row, _ in rows_of("maze", tmp_path / str(n), 300, seed=n, size="9..10")
        }
        for n in (1, 2)
    )
    assert len(one | two) == 600


def test_ranges_come_in_equal_shares(tmp_path):
    rows = rows_of("maze", tmp_path, 90, size="6x7..8x9", difficulty="easy..hard")
    counts = Counter((row["rows"], row["cols"], row["difficulty"]) for row, _ in rows)
    assert [*counts.values()] == [10] * 9
    for row, puzzle in rows:
        asked = {name: row[name] for name in ("rows", "cols", "difficulty", "seed")}
        assert puzzle == maze.generate(**asked)
    cells = next(dataset.load(tmp_path).batches("train"))["cells"]
    assert cells.shape == (90, 8, 9)
    assert cells[0, :6, :7].ravel().tolist() == rows[0][0]["cells"]
    assert (cells[0] == -1).sum() == 8 * 9 - 6 * 7


@pytest.mark.parametrize("name", ["maze", "slide", "pipes"])
def test_a_range_of_levels(tmp_path, name):
    rows = rows_of(name, tmp_path, 4, level="2..4")
    assert [row["level"] for row, _puzzle in rows[:3]] == [2, 3, 4]


def test_a_size_need_not_have_every_level(tmp_path):
    rows = rows_of("maze", tmp_path, 60, size="4..12", level="1..4")
    assert {row["level"] for row, _puzzle in rows} == {1, 2, 3, 4}
    assert {row["rows"] for row, _puzzle in rows} == {*range(4, 13)}


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("maze", {"size": "4..5", "level": "1..9"}, "levels that this size allows"),
        ("maze", {"size": "9..5"}, "rises"),
        ("maze", {"size": "2..5000"}, "combinations"),
        ("maze", {"size": "5..40", "images": 64}, "needs 66 pixels"),
        ("pipes", {"size": 30, "images": 224}, "needs 248 pixels"),
        ("maze", {"size": 2, "unsolvable": 0.5}, "would show"),
        ("maze", {"algorithm": "binary-tree", "unsolvable": 0.5}, "pattern"),
        ("maze", {"lang": "fr"}, "--prompts"),
    ],
    ids=str,
)
def test_what_cannot_be_made_leaves_nothing(tmp_path, name, options, cause):
    with pytest.raises(DamierError, match=cause):
        dataset.make(name, tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


def pixels(image):
    return np.asarray(Image.open(io.BytesIO(image["bytes"])).convert("RGB"))


@pytest.mark.parametrize("side", [224, 31])
def test_the_manual_maps_square_cells_to_pixels(tmp_path, side):
    options = {"size": "6x9..7x10", "ends": "random", "images": side}
    for row, _maze in rows_of("maze", tmp_path, 6, **options):
        rows, cols = row["rows"], row["cols"]
        pitch = side // (max(rows, cols) + 1)
        y = side / 2 + pitch * (np.arange(rows) - (rows - 1) / 2)
        x = side / 2 + pitch * (np.arange(cols) - (cols - 1) / 2)
        bare, solved = pixels(row["image"]), pixels(row["solution_image"])
        assert bare.shape == solved.shape == (side, side, 3)

        def showing(image, colour, down=0, right=0, x=x, y=y):
            seen = image[np.ix_((y + down).astype(int), (x + right).astype(int))]
            return np.flatnonzero(
                (seen == [*palette.channels(colour)]).all(-1)
            ).tolist()

        assert showing(bare, palette.GREEN) == [row["start"]]
        assert showing(bare, palette.CORAL) == [row["exit"]]
        assert showing(bare, palette.GOLD) == []
        assert showing(solved, palette.GOLD) == sorted(row["solution"][1:-1])
        for bit, shift in ((4, (pitch / 2, 0)), (8, (0, pitch / 2))):
            walled = np.flatnonzero(np.array(row["cells"]) & bit == 0).tolist()
            assert showing(bare, palette.INK, *shift) == walled


def test_the_manual_maps_other_cells_to_pixels(tmp_path):
    [(row, puzzle)] = rows_of(
        "maze", tmp_path / "a", 1, size=5, shape="hex", images=224
    )
    layout = Layout(puzzle)
    box = np.array([layout.width, layout.height])
    x, y = (112 + (layout.centres(range(25)) - box / 2) * 224 / box.max()).astype(int).T
    changed = (pixels(row["image"]) != pixels(row["solution_image"])).any(-1)[y, x]
    assert changed.sum() > 3  # The route cuts some corners.
    assert {*np.flatnonzero(changed)} <= {*row["solution"]}

    [(row, board)] = rows_of("slide", tmp_path / "b", 1, size=(2, 4), images=224)
    for name, shown in (("image", board), ("solution_image", board.target)):
        y, x = (112 + (np.array(shown.blank) - (0.5, 1.5)) * 224 / 4.4).astype(int)
        assert bytes(pixels(row[name])[y, x]) == palette.channels(palette.SAND)

    [(row, _board)] = rows_of("pipes", tmp_path / "c", 1, size=(4, 6), images=224)
    at = np.indices((4, 6)).reshape(2, -1).T - (1.5, 2.5) - (0.4, 0)
    y, x = (112 + at * 224 / 7).astype(int).T
    piped = (pixels(row["image"])[y, x] == 255).all(-1)
    assert piped.tolist() == [bool(tile & 1) for tile in row["tiles"]]


def test_pictures_come_back_as_arrays(tmp_path):
    rows = rows_of("maze", tmp_path, **EVERYTHING)
    batch = next(dataset.load(tmp_path).batches("train"))
    assert (batch["image"][3] == pixels(rows[3][0]["image"])).all()
    assert (batch["solution_image"].any(axis=(1, 2, 3)) == batch["solvable"]).all()


def test_an_interrupted_run_ends_with_the_same_files(
    tmp_path, small_shards, content, monkeypatch
):
    options = {**EVERYTHING, "count": 90, "seed": 1, "split": "train=.5,test=.5"}
    made = dataset.make("maze", tmp_path / "whole", **options, jobs=1)
    assert len({*made.ids("train"), *made.ids("test")}) == 90
    commit = Store.commit

    def commit_and_stop(store, *written):
        commit(store, *written)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Store, "commit", commit_and_stop)
        patch.setattr("damier.dataset.build.SAVE_SECONDS", 0)
        for _run in range(2):
            with pytest.raises(KeyboardInterrupt):
                dataset.make("maze", tmp_path / "parts", **options, jobs=1)
    with pytest.raises(DamierError, match="differs in --unsolvable"):
        dataset.make("maze", tmp_path / "parts", **options | {"unsolvable": 0})
    dataset.make("maze", tmp_path / "parts", **options, jobs=2)
    assert content(tmp_path / "parts") == content(tmp_path / "whole")


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_card_makes_the_same_files(damier, tmp_path, content, lang):
    words = shlex.split("--size 5..6 --prompts --unsolvable .5 --images 32 --count 9")
    assert damier("dataset", "maze", *words, "--lang", lang, "-o", "a").status == 0
    command = re.search("^damier (.*)", (tmp_path / "a/README.md").read_text(), re.M)[1]
    assert re.findall(r"--lang (\w+)", command) == [lang]
    assert damier(*shlex.split(command)).status == 0
    assert content(tmp_path / "DIR") == content(tmp_path / "a")
    assert json.loads((tmp_path / "a/manifest.json").read_text())["version"] == 2
