"""Work on several threads, whose results are read as if it ran in turn."""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import pairwise
from queue import SimpleQueue
from threading import Event
from typing import TypeVar

Item = TypeVar("Item")


class Workers:
    """This thread and `count - 1` others, which start when first needed."""

    def __init__(self, count: int) -> None:
        self.count, self._pool = count, ThreadPoolExecutor(max(1, count - 1))

    def share(
        self, job: Callable[[int, int], Item], total: int, least: int
    ) -> list[Item]:
        """Call `job(first, end)` on even parts of a range, of at least some length."""
        parts = max(1, min(self.count, total // least))
        own, *others = pairwise(total * part // parts for part in range(parts + 1))
        jobs = [self._pool.submit(job, *other) for other in others]
        # Ctrl-C can leave a future's own wait half held, but not a queue's.
        done = SimpleQueue[Future[Item]]()
        for each in jobs:
            each.add_done_callback(done.put)
        result = job(*own)
        for _job in jobs:
            done.get()
        return [result, *(each.result() for each in jobs)]

    def close(self) -> None:
        """Wait for the threads to end."""
        self._pool.shutdown()


def chained(
    sources: Sequence[Iterator[Item]], jobs: int
) -> Generator[Item, None, None]:
    """Yield the items of each source in turn, which `jobs` threads make.

    Closing this stops each thread at its next item, and waits for that.
    """
    if jobs == 1 or len(sources) < 2:
        for source in sources:
            yield from source
        return

    def drain(source: Iterator[Item], queue: SimpleQueue[list[Item]]) -> None:
        try:
            for item in source:
                queue.put([item])
                if stop.is_set():
                    break
        finally:
            queue.put([])

    stop, pool = Event(), ThreadPoolExecutor(jobs)
    queues = [SimpleQueue[list[Item]]() for _source in sources]
    try:
        drains = [
            pool.submit(drain, *each) for each in zip(sources, queues, strict=True)
        ]
        for drained, queue in zip(drains, queues, strict=True):
            while items := queue.get():
                yield from items
            drained.result()
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
