import hashlib
import shutil
from contextlib import suppress
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from damier import DamierError, dataset
from damier.kinds import KINDS

SAVED = Path(__file__).parent / "saved"


def test_batches_are_the_rows_as_arrays(tmp_path, small_shards):
    made = dataset.make("maze", tmp_path, size=(4, 6), count=700, seed=1)
    batches = list(made.batches("train", 300))
    assert [batch["cells"].shape for batch in batches] == [
        (rows, 4, 6) for rows in (300, 300, 100)
    ]
    for place, row in enumerate(made.rows("train")):
        batch = batches[place // 300]
        for name, value in row.items():
            found = np.ravel(batch[name][place % 300]).tolist()
            padding = [-1] * (len(found) - np.size(value))
            assert found == np.ravel(value).tolist() + padding
    assert batches[0]["cells"].dtype == np.uint8
    assert all(array.flags.writeable for array in batches[0].values())
    with pytest.raises(DamierError, match="one of train"):
        next(made.batches("test"))


def test_plain_parquet_with_one_schema_and_a_card(tmp_path, small_shards):
    split = "train=0.899999,no=0.1,tiny=0.000001"
    made = dataset.make("slide", tmp_path, size=3, count=900, split=split, seed=1)
    assert made.counts["tiny"] == 0
    assert {
        name: len(pq.read_table(tmp_path / name)) for name in made.counts
    } == made.counts
    assert len({pq.read_schema(path) for path in tmp_path.glob("*/*")}) == 1
    assert made.arrays(pq.read_table(tmp_path / "train"))["tiles"].shape[1:] == (3, 3)
    header = yaml.safe_load((tmp_path / "README.md").read_text().split("---")[1])
    assert header["configs"][0]["data_files"] == [
        {"split": name, "path": f"{name}/*.parquet"} for name in ("train", "no")
    ]


@pytest.mark.parametrize("kind", ["maze", "slide", "pipes"])
def test_version_1_opens_and_its_puzzles_keep_their_splits(kind):
    made = dataset.load(SAVED / f"{kind}-1")
    rows = [(name, row) for name in made.counts for row in made.rows(name)]
    assert len(rows) == len(made) == 8
    for name, row in rows:
        digest = KINDS[kind].grading.fingerprint(made.puzzle(row))
        if kind != "maze":
            digest = hashlib.blake2b(digest, digest_size=8).digest()
        assert row["fingerprint"] == int.from_bytes(digest) >> 1
        assert name == ("test" if row["fingerprint"] < 2**62 else "train")


@pytest.mark.parametrize(
    "change",
    [{"cells": [15] * 20}, {"cells": [1]}, {"start": 99}, {"exit": 7}, {"rows": "x"}],
)
def test_a_wrong_row_is_refused(change):
    made = dataset.load(SAVED / "maze-1")
    with pytest.raises(DamierError):
        made.puzzle(next(made.rows("train")) | change)


def everything(folder):
    made = dataset.load(folder)
    return {name: list(made.puzzles(name)) for name in ("train", "test")}


@settings(max_examples=200)
@given(
    st.sampled_from(["manifest.json", "test/part-000000.parquet"]),
    st.floats(0, 1),
    st.integers(0, 12),
    st.sampled_from([b"", b"1", b"-", b'"', b"null", b"[]", b"../", b"\xff\0"]),
)
def test_damage_gives_the_same_puzzles_or_an_error(tmp_path, name, place, cut, added):
    shutil.copytree(SAVED / "maze-1", tmp_path, dirs_exist_ok=True)
    expected, data = everything(tmp_path), (tmp_path / name).read_bytes()
    at = int(place * len(data))
    (tmp_path / name).write_bytes(data[:at] + added + data[at + cut :])
    with suppress(DamierError):
        assert everything(tmp_path) == expected
