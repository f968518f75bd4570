"""Whichever process is stopped, none is left, and nothing is lost."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import psutil
import pytest

from damier.core.options import Options
from damier.dataset.draws import Series
from damier.dataset.processes import process_pool
from damier.puzzle.columns import Columns

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return value


@contextmanager
def long_run(folder):
    """Give a running command, and its worker as soon as that exists."""

    def workers():
        children = psutil.Process(run.pid).children()
        return [each for each in children if "--process-name" in each.cmdline()]

    words = ["dataset", "slide", "--size", "2x5", "--count", "1000000"]
    words += ["--jobs", "2", "-o", folder]
    with subprocess.Popen(
        [sys.executable, "-m", "damier", *words],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as run:
        try:
            yield run, wait_until(workers)[0]
        finally:
            run.kill()


def last_words(run):
    """Return the status, and all but progress, once no process holds the pipe."""
    lines = run.communicate(timeout=60)[1].splitlines(keepends=True)
    return run.returncode, "".join(line for line in lines if "…" not in line)


def test_a_worker_makes_puzzles_that_no_module_defines():
    columns = Columns(None, lambda puzzle: {"digit": puzzle % 10, "pid": os.getpid()})
    series = Series(lambda seed: seed, lambda n: n.to_bytes(8), columns, Options(), 1)

    def made_elsewhere():
        batch = make(range(7, 40))
        return batch["pid"][0] != os.getpid() and batch

    with process_pool(series, 1) as make:
        there = wait_until(made_elsewhere)
    assert not psutil.pid_exists(int(there.pop("pid")[0]))
    here = series.make(range(7, 40))
    assert all(here[name].tolist() == there[name].tolist() for name in there)


def test_ctrl_c_is_one_line_even_while_a_worker_starts(tmp_path):
    with long_run(tmp_path) as (run, worker):
        wait_until(lambda: worker.cpu_times().user > 0.03)
        os.killpg(run.pid, signal.SIGINT)
        assert last_words(run) == (130, "interrupted: the same command resumes\n")


def test_workers_die_with_a_killed_run(tmp_path):
    with long_run(tmp_path) as (run, worker):
        wait_until(lambda: worker.num_threads() > 1)
        run.kill()
        assert last_words(run) == (-signal.SIGKILL, "")


def test_a_killed_run_resumes(damier, tmp_path, content):
    words = ["dataset", "maze", "--size=5", "--count=300000", "--seed=1"]
    words.append("--algorithm=prim")
    manifest = tmp_path / "out" / "manifest.json"
    assert damier(*words, "-o", "whole").status == 0
    command = [sys.executable, "-m", "damier", *words, "--jobs", "1", "-o", "out"]
    with subprocess.Popen(command) as run:
        try:
            wait_until(lambda: manifest.exists() and "part-" in manifest.read_text())
        finally:
            run.kill()
    assert not json.loads(manifest.read_text())["complete"]
    assert damier(*words, "-o", "out").status == 0
    assert content(tmp_path / "out") == content(tmp_path / "whole")


def test_a_dead_worker_is_an_error(tmp_path):
    with long_run(tmp_path) as (run, worker):
        worker.kill()
        status, errors = last_words(run)
    assert (status, errors.count("\n")) == (2, 1)
    assert "a worker process died" in errors
