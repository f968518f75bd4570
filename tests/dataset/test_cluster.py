"""A real scheduler and workers, on loopback."""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from distributed import Client

from damier import __version__, dataset
from damier.core.errors import DamierError, OptionError
from damier.core.progress import listening

LOOPBACK = [
    "--host",
    "127.0.0.1",
    "--no-dashboard",
    "--dashboard-address",
    "127.0.0.1:0",
]


NO_DAMIER = "raise ModuleNotFoundError('damier')"


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Give a function that starts a scheduler or a worker, with a `damier.py`."""

    def start(role, damier=None):
        home = tempfile.mkdtemp(dir=tmp_path)
        if damier:
            Path(home, "damier.py").write_text(damier)
        module = f"distributed.cli.dask_{role}"
        words = ["--no-nanny", "--nthreads", "1", "--local-directory", home]
        words = [*LOOPBACK, *(words if role == "worker" else ["--port", "0"])]
        process = subprocess.Popen(
            [sys.executable, "-m", module, "--scheduler-file", file, *words], cwd=home
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        while not (file.exists() and file.read_text().endswith("}")):
            assert process.poll() is None
            time.sleep(0.05)
        return process if role == "worker" else json.loads(file.read_text())["address"]

    # By default, Dask calls a dead worker for 30 s before it gives up on its results.
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "3s")
    file = tmp_path / "scheduler.json"
    with ExitStack() as stack:
        yield start


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (NO_DAMIER, f"has no Damier: install Damier {__version__} there"),
        ("__version__ = '0.0'", f"runs Damier 0.0, not {__version__}"),
    ],
)
def test_a_scheduler_without_this_release_is_named(tmp_path, start, source, cause):
    with pytest.raises(DamierError, match=f"^the Dask scheduler {cause}$"):
        dataset.make("maze", tmp_path / "out", scheduler=start("scheduler", source))
    assert not (tmp_path / "out").exists()


def test_a_worker_without_damier_is_named_whenever_it_joins(tmp_path, start):
    address, late = start("scheduler"), []

    def join_late(task):
        if not late and "Waiting" in str(task.label):
            late.append(start("worker", NO_DAMIER))

    for folder in ("late", "early"):
        with (
            pytest.raises(DamierError, match=r"worker tcp:\S+ has no Damier"),
            listening(join_late),
        ):
            dataset.make("maze", tmp_path / folder, scheduler=address)
    assert not (tmp_path / "early").exists()


def test_a_worker_killed_midway_changes_nothing(tmp_path, start, small_shards, content):
    address, victim, _survivor = map(start, ("scheduler", "worker", "worker"))
    options = {"size": 5, "count": 6000, "split": "train=0.9,test=0.1", "seed": 1}
    at_the_kill = []

    def batches_made():
        return list(
            client.run(lambda dask_worker: dask_worker.state.executed_count).values()
        )

    def kill_midway(task):
        if task.done > options["count"] / 2 and not at_the_kill:
            at_the_kill.extend(batches_made())
            victim.kill()

    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
        with listening(kill_midway):
            dataset.make("maze", tmp_path / "cluster", scheduler=address, **options)
        (at_the_end,) = batches_made()
    assert len(at_the_kill) == 2
    assert 0 < min(at_the_kill) < at_the_end
    dataset.make("maze", tmp_path / "local", **options)
    assert content(tmp_path / "cluster") == content(tmp_path / "local")


def test_workers_make_the_same_prompts_twins_and_pictures(tmp_path, start, content):
    options = {"size": "5..7", "count": 60, "seed": 1, "lang": "fr"}
    options |= {"prompts": True, "unsolvable": 0.3, "images": 64}
    address = start("scheduler")
    start("worker")
    dataset.make("maze", tmp_path / "cluster", scheduler=address, **options)
    dataset.make("maze", tmp_path / "local", **options)
    assert content(tmp_path / "cluster") == content(tmp_path / "local")


@pytest.mark.parametrize("address", ["", "nonsense://127.0.0.1", "tcp://127.0.0.1:x"])
def test_a_bad_address_writes_nothing(tmp_path, address):
    with pytest.raises(OptionError, match="--scheduler"):
        dataset.make("maze", tmp_path / "out", scheduler=address)
    assert not (tmp_path / "out").exists()
