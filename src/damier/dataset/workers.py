"""Sharing draws among workers, and getting their rows back in order."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from threading import Event
from typing import NamedTuple

from damier.core.progress import Task, listening
from damier.core.waiting import cores, result_of
from damier.dataset.draws import Batch, Series, make_batch
from damier.dataset.options import DatasetOptions
from damier.dataset.rooms import BulkRoom, Columns, room_of
from damier.dataset.sieve import Sieve, stretch_of

MAX_WRITERS = 3

_LOCAL_SECONDS, _CLUSTER_SECONDS = 0.04, 0.5
_GROWTH = 8


class Workers(NamedTuple):
    """Threads that make batches or wait for those who do, and that write shards."""

    makers: ThreadPoolExecutor
    writers: ThreadPoolExecutor
    jobs: int
    make: Callable[[range], Batch]
    batch_seconds: float
    """Long enough to be worth handing out, and short enough to share evenly."""

    def batches(
        self, drawn: int, largest: int, sieve: Sieve, work: Task
    ) -> Iterator[tuple[Columns | None, int]]:
        """Yield rows, and the draws made by then, until the caller fills the sieve."""
        waiting: deque[tuple[Future[Batch], range]] = deque()
        asked, size = drawn, 1
        while sieve.found < sieve.count:
            # The more repeats there have been, the further it pays to look ahead.
            enough = (
                drawn + sieve.count - sieve.found + max(0, drawn - sieve.found) // 8
            )
            while asked < enough and len(waiting) < 2 * self.jobs + 4:
                draws = range(asked, min(asked + size, enough, stretch_of(asked).stop))
                waiting.append((self.makers.submit(self.make, draws), draws))
                asked = draws.stop
            job, draws = waiting.popleft()
            columns, seconds = result_of(job, work)
            fitting = int(len(draws) * self.batch_seconds / max(seconds, 1e-6))
            size = max(1, min(fitting, size * _GROWTH, largest))
            drawn = draws.stop
            yield columns, drawn


@contextmanager
def hired(series: Series, options: DatasetOptions) -> Iterator[Workers]:
    """Start the workers that options ask for, and stop them afterwards."""
    jobs, seconds, stop = options.jobs or cores(), _LOCAL_SECONDS, Event()
    make: Callable[[range], Batch] = partial(make_batch, series)

    def heed(_task: Task) -> None:
        if stop.is_set():
            raise CancelledError

    def make_unless_stopped(draws: range) -> Batch:
        with listening(heed):
            return make(draws)

    # Workers elsewhere are stopped first, which frees the threads that wait for them.
    with ExitStack() as threads, ExitStack() as elsewhere:
        if options.scheduler is not None:
            from damier.dataset.cluster import Cluster

            cluster = elsewhere.enter_context(Cluster(series, options.scheduler))
            make, seconds = cluster.make, _CLUSTER_SECONDS
            jobs = options.jobs or 2 * cluster.threads()
        elif not isinstance(room_of(series.kind), BulkRoom):
            from damier.dataset.processes import Processes

            make = elsewhere.enter_context(Processes(series, jobs - 1)).make
        makers = writers = threads.enter_context(ThreadPoolExecutor(jobs))
        if jobs > MAX_WRITERS:  # A thread that has written keeps much memory.
            writers = threads.enter_context(ThreadPoolExecutor(MAX_WRITERS))
        elsewhere.callback(makers.shutdown, wait=False, cancel_futures=True)
        elsewhere.callback(stop.set)
        yield Workers(makers, writers, jobs, make_unless_stopped, seconds)
