"""Interruptions change nothing, and other people's folders are left alone."""

import json
import logging
from itertools import count
from pathlib import Path

import pytest

from damier import DamierError, dataset
from damier.core.errors import InputError, OptionError, OutputError
from damier.core.progress import listening
from damier.dataset.store import Store

# A size with many repeats, so that a run which forgot some rows would show it.
OPTIONS = {
    "size": 4,
    "algorithm": "wilson",
    "count": 900,
    "split": "a=.5,b=.5",
    "seed": 1,
}


@pytest.fixture
def whole(tmp_path, small_shards, content):
    dataset.make("maze", tmp_path / "whole", **OPTIONS)
    return content(tmp_path / "whole")


def interrupt(folder, rows, **options):
    def listener(task):
        if task.total == options["count"] and task.done >= rows and not task.finished:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), listening(listener):
        dataset.make("maze", folder, **options)


@pytest.mark.parametrize(("save_seconds", "stride"), [(1000, 1), (0, 7)])
def test_a_crash_before_any_write_resumes(
    tmp_path, whole, content, monkeypatch, save_seconds, stride
):
    monkeypatch.setattr("damier.dataset.build.SAVE_SECONDS", save_seconds)
    monkeypatch.setattr("os.fsync", lambda _file: None)
    write = Store._write
    for survivors in count(0, stride):
        folder, writes = tmp_path / f"{survivors}", count(-survivors)

        def crashing(*arguments, writes=writes):
            if next(writes) >= 0:
                raise KeyboardInterrupt
            write(*arguments)

        with monkeypatch.context() as patch:
            patch.setattr(Store, "_write", crashing)
            try:
                dataset.make("maze", folder, **OPTIONS)
                break
            except KeyboardInterrupt:
                (folder / ".damier-0123.part").write_bytes(b"half a file")
        dataset.make("maze", folder, jobs=1 + survivors % 3, **OPTIONS)
        assert content(folder) == whole
    assert survivors > 10


@pytest.mark.parametrize("damaged", [False, True])
def test_rows_short_of_a_shard_are_kept(
    tmp_path, content, monkeypatch, caplog, damaged
):
    monkeypatch.setattr("damier.dataset.build.SAVE_SECONDS", 0)
    dataset.make("maze", tmp_path / "whole", **OPTIONS)
    interrupt(tmp_path / "out", 800, **OPTIONS)
    if damaged:
        (tmp_path / "out" / ".damier-pending").write_bytes(b"PAR1")
    with caplog.at_level(logging.INFO, "damier.dataset"):
        dataset.make("maze", tmp_path / "out", **OPTIONS)
    assert ("draw 0," in caplog.text) == damaged
    assert content(tmp_path / "out") == content(tmp_path / "whole")


def test_a_run_without_a_seed_resumes_with_the_one_drawn(tmp_path, whole, content):
    interrupt(tmp_path / "out", 600, **OPTIONS)
    with pytest.raises(InputError, match="unfinished"):
        dataset.load(tmp_path / "out")
    dataset.make("maze", tmp_path / "out", **OPTIONS | {"seed": None})
    assert content(tmp_path / "out") == whole


SYSTEM_FILES = [".DS_Store", "._part-000000.parquet", "Thumbs.db", "Desktop.ini"]


def browse(folder):
    """Leave what file managers leave, in a folder and in those under it."""
    for place in [folder, *filter(Path.is_dir, folder.iterdir())]:
        for name in SYSTEM_FILES:
            (place / name).write_bytes(b"\0")


def test_system_files_disturb_nothing(tmp_path, whole, content):
    (folder := tmp_path / "out").mkdir()
    browse(folder)
    interrupt(folder, 600, **OPTIONS)
    browse(folder)
    made = dataset.make("maze", folder, **OPTIONS)
    assert list(made.rows("a")) == list(dataset.load(tmp_path / "whole").rows("a"))
    browse(tmp_path / "whole")
    assert content(folder) == content(tmp_path / "whole")


def test_system_files_keep_nothing_of_a_failed_run(tmp_path):
    with pytest.raises(OptionError), listening(lambda _task: browse(tmp_path)):
        dataset.make("maze", tmp_path, size=3, seed=1)
    assert {path.name for path in tmp_path.iterdir()} == {*SYSTEM_FILES}


def test_a_run_keeps_others_out(tmp_path):
    def start_another(task):
        if task.total == OPTIONS["count"] and not task.done:
            with pytest.raises(OutputError, match="another run"), listening(None):
                dataset.make("maze", tmp_path, **OPTIONS)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), listening(start_another):
        dataset.make("maze", tmp_path, **OPTIONS)


@pytest.mark.parametrize("finished", [False, True])
@pytest.mark.parametrize(
    "change",
    [{"seed": 2}, {"count": 901}, {"split": "a=.4,b=.6"}, {"size": 5}, {"braid": 0.1}],
    ids=str,
)
def test_another_dataset_is_refused(tmp_path, small_shards, content, change, finished):
    interrupt(tmp_path, 600, **OPTIONS)
    if finished:
        dataset.make("maze", tmp_path, **OPTIONS)
    before = content(tmp_path)
    with pytest.raises(OutputError, match=f"differs in --{next(iter(change))}$"):
        dataset.make("maze", tmp_path, **OPTIONS | change)
    with pytest.raises(OutputError, match="another dataset, of maze"):
        dataset.make("pipes", tmp_path)
    assert content(tmp_path) == before


def test_another_release_does_not_resume(tmp_path, small_shards):
    interrupt(tmp_path, 600, **OPTIONS)
    manifest = tmp_path / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"release": "0"}))
    with pytest.raises(OutputError, match=r"of Damier 0$"):
        dataset.make("maze", tmp_path, **OPTIONS)


@pytest.mark.parametrize("name", ["thesis.tex", ".hidden", "manifest.json", "train/a"])
def test_a_folder_with_something_else_is_left_alone(tmp_path, content, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text('{"mine": true}')
    before = content(tmp_path)
    for place in (tmp_path, tmp_path / name, tmp_path / name / "under"):
        with pytest.raises(DamierError):
            dataset.make("maze", place, **OPTIONS)
    assert content(tmp_path) == before


def test_a_finished_dataset_is_checked_and_not_written_again(tmp_path, whole):
    folder = tmp_path / "whole"
    times = {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
    dataset.make("maze", folder, **OPTIONS)
    assert times == {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
    (folder / "a" / "part-000001.parquet").write_bytes(whole["a/part-000000.parquet"])
    with pytest.raises(InputError, match=r"part-000001\.parquet: .*damaged"):
        dataset.make("maze", folder, **OPTIONS)
