"""Exactly the rows asked for, each once, whoever makes them."""

import sys
from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

from damier import DamierError, dataset, maze, pipes
from damier.core.errors import LimitError, OptionError
from damier.core.source import Source
from damier.kinds import KINDS, LISTINGS, Listing

SPLIT = "train=0.7,validation=0.1,test=0.2"


def least_form(row):
    """Return a square maze's least picture of eight, with no help from a hash."""
    cells = np.reshape(row["cells"], (row["rows"], row["cols"]))
    picture = np.zeros(np.multiply(cells.shape, 2) + 1, bool)
    picture[:-1:2, 1::2], picture[1::2, :-1:2] = cells & 1, cells & 2
    views = [np.rot90(each, turn) for each in (picture, picture.T) for turn in range(4)]
    return min(view.tobytes() for view in views)


def splits_of(made):
    return [(least_form(row), name) for name in made.counts for row in made.rows(name)]


def test_no_maze_comes_twice_or_changes_split_with_the_seed(tmp_path, small_shards):
    options = {"size": 4, "algorithm": "wilson", "count": 3000, "split": SPLIT}
    made = [dataset.make("maze", tmp_path / f"{n}", seed=n, **options) for n in (1, 2)]
    one, other = (splits_of(each) for each in made)
    assert len(one) == len(dict(one)) == len(dict(other)) == 3000
    common = dict(one).keys() & dict(other).keys()
    assert 500 < len(common) < 1000
    assert {form for form, _ in set(one) & set(other)} == common
    assert made[0].counts == pytest.approx(
        {"train": 2100, "test": 600, "validation": 300}, abs=80
    )
    assert len(made[0].manifest.shards) > 20


def test_rows_are_the_first_different_draws(tmp_path, small_shards):
    made = dataset.make("maze", tmp_path, size=4, count=300, seed=5)
    words, firsts = np.random.PCG64(5), {}
    while len(firsts) < 300:
        seed = words.random_raw() >> 1
        firsts.setdefault(maze.fingerprint(maze.generate(4, seed=seed)), seed)
    assert [row["seed"] for row in made.rows("train")] == list(firsts.values())


@pytest.mark.parametrize(("kind", "rows"), [("maze", 9000), ("pipes", 600)])
def test_jobs_change_no_byte(tmp_path, small_shards, content, kind, rows):
    for jobs in (1, 3):
        folder = tmp_path / f"{jobs}"
        dataset.make(kind, folder, size=5, count=rows, split=SPLIT, seed=1, jobs=jobs)
    assert content(tmp_path / "1") == content(tmp_path / "3")


def test_a_test_puzzle_stays_one_when_other_shares_change(tmp_path):
    tests = [
        list(dataset.make("maze", tmp_path / name, seed=1, split=split).rows("test"))
        for name, split in {"a": SPLIT, "b": "train=80,test=20"}.items()
    ]
    assert tests[0] == tests[1] != []


@pytest.mark.parametrize(
    ("kind", "options", "most"),
    [
        # The 192 spanning trees of a 3x3 grid fall into 28 classes.
        ("maze", {"size": 3, "algorithm": "wilson"}, 28),
        ("maze", {"size": (1, 5)}, 1),
        ("slide", {"size": (2, 3)}, 359),
        ("pipes", {"text": "Hi"}, 1),
        ("slide", {"size": 3, "moves": 2}, 4),
    ],
)
def test_every_puzzle_can_be_had_but_not_one_more(tmp_path, kind, options, most):
    assert (
        len(dataset.make(kind, tmp_path / "all", count=most, seed=1, **options)) == most
    )
    with pytest.raises(OptionError, match=f"--count: .* only {most} "):
        dataset.make(kind, tmp_path / "more", count=most + 1, seed=1, **options)
    assert not (tmp_path / "more").exists()


def test_too_few_puzzles_leave_no_shard(tmp_path, small_shards):
    with pytest.raises(OptionError, match=r"only 12\d\d\d different"):
        dataset.make("maze", tmp_path, size=4, algorithm="wilson", count=10**5, seed=1)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("kind", "options", "error"),
    [
        ("cards", {}, DamierError),
        ("maze", {"colour": "red"}, OptionError),
        ("maze", {"plain": True}, OptionError),
        ("slide", {"time_limit": 5}, OptionError),
        ("maze", {"size": 9000}, LimitError),
        ("maze", {"size": 2, "difficulty": "hard"}, OptionError),
        ("pipes", {"size": 2, "difficulty": "hard"}, OptionError),
        ("slide", {"size": 2, "scramble": 12, "count": 5}, OptionError),
    ],
)
def test_what_cannot_be_made_writes_nothing(tmp_path, kind, options, error):
    with pytest.raises(error):
        dataset.make(kind, tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


@pytest.fixture
def fifth_kind(monkeypatch):
    """Give a function that lists the pipes again, under another name, with changes."""

    def add(**changes):
        kind = replace(pipes.KIND, name="fifth", **changes)
        monkeypatch.setitem(sys.modules, "fifth", SimpleNamespace(KIND=kind))
        monkeypatch.setitem(LISTINGS, "fifth", Listing("fifth", ""))

    return add


def test_an_unlucky_draw_is_skipped(tmp_path, fifth_kind):
    calls = count()

    def moody(**options):
        if next(calls) > 1 and options["seed"] % 3:
            raise OptionError("difficulty", pipes.options.RULES.labels["net"])
        return pipes.generate(**options)

    fifth_kind(generate=moody, columns=None)
    made = dataset.make("fifth", tmp_path, count=30, seed=1, jobs=1)
    assert [row["seed"] % 3 for row in made.rows("train")][1:] == [0] * 29


def test_a_kind_needs_no_columns_of_its_own(tmp_path, fifth_kind):
    fifth_kind(columns=None)
    made = dataset.make("Fifth", tmp_path, size=4, count=9, seed=1)
    assert (made.manifest.kind, len(made)) == ("fifth", 9)
    for row in made.rows("train"):
        board = made.puzzle(row)
        assert board == pipes.generate(4, seed=row["seed"])
        assert row["score"] == pipes.stats(board).score
        assert pipes.is_solved(pipes.load(Source("", row["solution"].encode())))


SAMPLES = {
    "maze": {
        "size": 7,
        "shape": "hex",
        "mask": None,  # These two are read back in the tests of the columns.
        "mask_text": None,
        "algorithm": "prim",
        "mask_icon": "heart",
        "braid": 0.5,
        "weave": 0.5,
        "islands": True,
        "ends": "centre",
        "difficulty": "hard",
    },
    "slide": {
        "size": (2, 4),
        "goal": "snail",
        "difficulty": "hard",
        "moves": 9,
        "scramble": 9,
    },
    "pipes": {
        "size": 5,
        "rules": "loop",
        "wrap": True,
        "difficulty": "hard",
        "barriers": 0.5,
        "text": None,  # It gives one puzzle, so that any more are refused.
    },
}
BASES = {"maze": {}, "slide": {"size": 3}, "pipes": {"rules": "net"}}


@pytest.mark.parametrize("kind", SAMPLES)
def test_no_option_is_ignored(tmp_path, kind):
    def puzzles(name, **options):
        options = {"count": 6, "seed": 1} | BASES[kind] | options
        return list(dataset.make(kind, tmp_path / name, **options).puzzles("train"))

    offered = KINDS[kind].new_options.declared().keys() - KINDS[kind].human_options
    assert {*SAMPLES[kind], "seed", "level"} == offered
    usual = puzzles("usual")
    for name, value in SAMPLES[kind].items():
        assert value is None or puzzles(name, **{name: value}) != usual, name
