"""Sharing draws among workers, and getting their rows back in order."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Event
from typing import NamedTuple

import pyarrow as pa

from damier.core.progress import Task, listening
from damier.core.waiting import cores, result_of
from damier.dataset.deduplicator import Deduplicator, review_interval
from damier.dataset.mixture import Maker, Mixture, Timed
from damier.dataset.options import DatasetOptions

MAX_WRITERS = 3

_LOCAL_SECONDS, _CLUSTER_SECONDS = 0.04, 0.5
_GROWTH = 8


class Workers(NamedTuple):
    """Threads that make batches or wait for those who do, and that write shards."""

    makers: ThreadPoolExecutor
    writers: ThreadPoolExecutor
    jobs: int
    make: Maker
    batch_seconds: float
    """Long enough to be worth handing out, and short enough to share evenly."""

    def batches(
        self, drawn: int, largest: int, seen: Deduplicator, work: Task
    ) -> Iterator[tuple[pa.Table | None, int]]:
        """Yield rows, and the draws made by then, until the caller has seen enough."""
        waiting: deque[tuple[Future[Timed], range]] = deque()
        asked, size = drawn, 1
        while seen.found < seen.count:
            # The more repeats there have been, the further it pays to look ahead.
            enough = drawn + seen.count - seen.found + max(0, drawn - seen.found) // 8
            while asked < enough and len(waiting) < 2 * self.jobs + 4:
                end = min(asked + size, enough, review_interval(asked).stop)
                draws, asked = range(asked, end), end
                waiting.append((self.makers.submit(self.make, draws), draws))
            job, draws = waiting.popleft()
            batch, seconds = result_of(job, work)
            fitting = int(len(draws) * self.batch_seconds / max(seconds, 1e-6))
            size = max(1, min(fitting, size * _GROWTH, largest))
            drawn = draws.stop
            yield batch, drawn


@contextmanager
def worker_pool(mixture: Mixture, options: DatasetOptions) -> Iterator[Workers]:
    """Start the workers that options ask for, and stop them afterwards."""
    jobs, seconds, stop = options.jobs or cores(), _LOCAL_SECONDS, Event()
    make: Maker = mixture.make

    def cancel_if_stopped(_task: Task) -> None:
        if stop.is_set():
            raise CancelledError

    # Workers elsewhere are stopped first, which frees the threads that wait for them.
    with ExitStack() as threads, ExitStack() as elsewhere:
        if options.scheduler is not None:
            from damier.dataset.cluster import cluster

            make, slots = elsewhere.enter_context(cluster(mixture, options.scheduler))
            jobs, seconds = options.jobs or 2 * slots, _CLUSTER_SECONDS
        elif jobs > 1 and mixture.holds_gil:
            from damier.dataset.processes import process_pool

            make = elsewhere.enter_context(process_pool(mixture, jobs - 1))
        makers = writers = threads.enter_context(ThreadPoolExecutor(jobs))
        if jobs > MAX_WRITERS:  # A thread that has written keeps much memory.
            writers = threads.enter_context(ThreadPoolExecutor(MAX_WRITERS))
        elsewhere.callback(makers.shutdown, wait=False, cancel_futures=True)
        elsewhere.callback(stop.set)
        make = listening(cancel_if_stopped)(make)
        yield Workers(makers, writers, jobs, make, seconds)
