"""Searches that run ahead on threads, and are read as if they ran in turn."""

from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from threading import Event
from typing import TypeVar

Item = TypeVar("Item")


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
