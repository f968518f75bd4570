"""A real scheduler and two workers, on loopback."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from distributed import Client

from damier import dataset
from damier.core.errors import OptionError
from damier.core.progress import listening

LOOPBACK = [
    "--host",
    "127.0.0.1",
    "--no-dashboard",
    "--dashboard-address",
    "127.0.0.1:0",
]


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    """Give a scheduler's address, and its two workers' processes."""

    def start(role, *words):
        module = f"distributed.cli.dask_{role}"
        process = subprocess.Popen(
            [sys.executable, "-m", module, *LOOPBACK, "--scheduler-file", file, *words],
            cwd=tmp_path,
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        return process

    # By default, Dask calls a dead worker for 30 s before it gives up on its results.
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "3s")
    file = tmp_path / "scheduler.json"
    with ExitStack() as stack:
        scheduler = start("scheduler", "--port", "0")
        while not (file.exists() and file.read_text().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.05)
        words = ["--no-nanny", "--nthreads", "1", "--local-directory", tmp_path]
        workers = [start("worker", *words) for _ in range(2)]
        yield json.loads(file.read_text())["address"], workers


def test_a_worker_killed_midway_changes_nothing(
    tmp_path, cluster, small_shards, content
):
    address, (victim, _survivor) = cluster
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


@pytest.mark.parametrize("address", ["", "nonsense://127.0.0.1", "tcp://127.0.0.1:x"])
def test_a_bad_address_writes_nothing(tmp_path, address):
    with pytest.raises(OptionError, match="--scheduler"):
        dataset.make("maze", tmp_path / "out", scheduler=address)
    assert not (tmp_path / "out").exists()
