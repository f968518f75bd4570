"""How much searching is allowed: seconds, or work where answers must repeat."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

_WORK_A_SECOND = 5e6  # A cautious guess, until the true rate is known.


class ExhaustedError(Exception):
    """The budget is spent."""


@dataclass
class Budget:
    """A bound on time or on work. `pulse` is called often, and may raise.

    A unit of work is about what one node of a search costs on a small board.
    """

    pulse: Callable[[], None]
    seconds: float = math.inf
    most_work: float = math.inf
    work: float = 0
    nodes: int = 0
    _start: float = field(default_factory=time.monotonic)
    _first: tuple[float, float] | None = None
    """When work was first counted, and how much: the rate is measured from then."""

    @property
    def left(self) -> float:
        """The work that can still be done, roughly."""
        now, rate = time.monotonic(), _WORK_A_SECOND
        if self._first and now > self._first[0] + 0.02 and self.work > self._first[1]:
            rate = (self.work - self._first[1]) / (now - self._first[0])
        return min(
            (self._start + self.seconds - now) * rate, self.most_work - self.work
        )

    @contextmanager
    def capped(self, work: float) -> Iterator[None]:
        """Allow only so much more work, and half of what is left, for a while."""
        seconds, most_work = self.seconds, self.most_work
        self.seconds, self.most_work = seconds / 2, min(most_work / 2, self.work + work)
        try:
            yield
        finally:
            self.seconds, self.most_work = seconds, most_work

    def spend(self, nodes: int = 0, work: float | None = None) -> None:
        """Count nodes, and the work if it differs; raise if no more is allowed."""
        self.nodes += nodes
        self.work += nodes if work is None else work
        self._first = self._first or (time.monotonic(), self.work)
        self.pulse()
        if self.left <= 0:
            raise ExhaustedError
