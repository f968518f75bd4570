"""Between slices of work: report progress, and heed the time limit."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from damier.core.language import _
from damier.core.progress import Task, task
from damier.pipes.solve.propagation import PAUSED, SLICE


class OutOfTimeError(Exception):
    """The time limit has passed."""


@dataclass
class Clock:
    """The time left for one board."""

    work: Task
    deadline: float = math.inf

    @classmethod
    @contextmanager
    def running(cls, seconds: float | None = None) -> Iterator["Clock"]:
        """Start a clock, with or without a limit."""
        with task(_("Solving")) as work:
            yield cls(work, math.inf if seconds is None else time.monotonic() + seconds)

    def tick(self) -> None:
        """Raise if the work must stop."""
        self.work.advance()
        if time.monotonic() > self.deadline:
            raise OutOfTimeError

    def finish(self, kernel: Callable[..., int], *arguments: Any) -> int:
        """Call a kernel that takes a budget until it no longer pauses."""
        while (outcome := kernel(*arguments, SLICE)) == PAUSED:
            self.tick()
        return outcome
