"""Waiting for work in other threads, while progress shows and Ctrl-C is heard.

A kernel cannot be interrupted, so a long one runs in a thread. A caller that is
cancelled leaves it to finish alone: it must change nothing but its own arrays.
"""

import os
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from threading import Lock, Thread
from typing import Any, TypeVar

from damier.core.language import Phrase
from damier.core.progress import Task, task

Value = TypeVar("Value")

QUICK_CELLS = 1_000_000
"""A pass over this many cells is over before anyone could cancel it."""
_BEAT_SECONDS = 0.1


def run_pass(
    label: Phrase, cells: int, function: Callable[..., Value], *arguments: Any
) -> Value:
    """Call a function whose time is linear in a number of cells."""
    if cells <= QUICK_CELLS:
        return function(*arguments)
    return wait_for(label, partial(function, *arguments))


def wait_for(
    label: Phrase,
    job: Callable[[], Value],
    total: int | None = None,
    done: Callable[[], int] | None = None,
) -> Value:
    """Run a job in a thread, and report how much of `total` is `done`."""
    with task(label, total) as work:
        return result_of(in_thread(job), work, done)


def in_thread(job: Callable[[], Value]) -> Future[Value]:
    """Start a job in a thread that will not keep the program from ending."""
    outcome: Future[Value] = Future()

    def run() -> None:
        try:
            outcome.set_result(job())
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    return outcome


def result_of(
    job: Future[Value], work: Task, done: Callable[[], int] | None = None
) -> Value:
    """Wait for a job, while a task that is already open shows and can be cancelled."""
    # A plain lock, since Ctrl-C can leave the condition inside `wait` half held.
    (running := Lock()).acquire()
    job.add_done_callback(lambda _job: running.release())
    while not running.acquire(timeout=_BEAT_SECONDS):
        work.advance(done() - work.done if done else 0)
    return job.result()


def cores() -> int:
    """Return how many cores this process may use."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1
