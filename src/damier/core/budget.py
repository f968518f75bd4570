"""How much searching is allowed: seconds, or work where answers must repeat.

A search calls `spend` several times a second. That is also where its progress
is reported, and so where a `core.progress` listener cancels it, by raising.
"""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy

from damier.core.progress import Task

_WORK_A_SECOND = 5e6  # A cautious guess, until the true rate is known.


class ExhaustedError(Exception):
    """The budget is spent."""


class _Clock:
    """Seconds, less those that went on getting ready: compiling is not searching."""

    def __init__(self) -> None:
        self._left_out, self._last_resumed = 0.0, -math.inf

    def now(self) -> float:
        return time.monotonic() - self._left_out

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Leave some time out; only once, if several threads wait together."""
        start = time.monotonic()
        yield
        start, self._last_resumed = max(start, self._last_resumed), time.monotonic()
        self._left_out += self._last_resumed - start


CLOCK = _Clock()


class Budget:
    """A bound on time from now, on work, on both or on neither.

    A unit of work is one node of the search, unless `spend` is told otherwise.
    """

    def __init__(
        self,
        task: Task | None = None,
        seconds: float | None = None,
        max_work: float = math.inf,
    ) -> None:
        self.task, self.max_work = task, max_work
        self.seconds = math.inf if seconds is None else seconds
        self.nodes, self.work = 0, 0.0
        self._start = CLOCK.now()
        self._first: tuple[float, float] | None = None
        """When work was first counted, and how much: the rate is measured from then."""

    def spend(self, nodes: int = 0, work: float | None = None) -> None:
        """Count nodes, and the work if it differs; raise once a bound is reached."""
        self.nodes += nodes
        self.work += nodes if work is None else work
        self._first = self._first or (CLOCK.now(), self.work)
        if self.task:
            self.task.advance(0)
        if self.left <= 0:
            raise ExhaustedError

    def exhaust(self) -> None:
        """End the budget, from any thread: the next `spend` raises."""
        self.max_work = 0

    @property
    def left(self) -> float:
        """The work that can still be done: exactly, unless time is the bound."""
        now, rate = CLOCK.now(), _WORK_A_SECOND
        if self._first and now > self._first[0] + 0.02 and self.work > self._first[1]:
            rate = (self.work - self._first[1]) / (now - self._first[0])
        in_time = (self._start + self.seconds - now) * rate
        return min(in_time, self.max_work - self.work)

    @contextmanager
    def capped(self, work: float) -> Iterator[None]:
        """Allow only so much more work, and half of each bound, for a while."""
        seconds, max_work = self.seconds, self.max_work
        self.seconds, self.max_work = seconds / 2, min(max_work / 2, self.work + work)
        try:
            yield
        finally:
            self.seconds, self.max_work = seconds, max_work

    @contextmanager
    def forked(self, count: int) -> Iterator[list["Budget"]]:
        """Give each of some threads all the time that is left, and count their work.

        Leaving the block exhausts their budgets, which stops them.
        """
        forks = [copy(self) for _fork in range(count)]
        nodes, work = self.nodes, self.work
        try:
            yield forks
        finally:
            for fork in forks:
                fork.exhaust()
                self.nodes += fork.nodes - nodes
                self.work += fork.work - work
