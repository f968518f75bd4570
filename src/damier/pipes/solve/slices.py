"""Running a kernel a slice at a time, so that Ctrl-C and the time limit are heard."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from damier.core.budget import Budget
from damier.core.language import _
from damier.core.progress import task

DONE, PAUSED, IMPOSSIBLE, STALLED = range(4)
"""How a kernel ends. After `PAUSED` it must be called again."""
SLICE = 300_000
"""The steps that a kernel takes before it pauses."""


@contextmanager
def solving(seconds: float | None = None) -> Iterator[Budget]:
    """Open the task of solving a board, with or without a time limit."""
    with task(_("Solving")) as work:
        yield Budget(work, seconds)


def run_sliced(tick: Callable[[], None], kernel: Callable[..., int], *args: Any) -> int:
    """Call a kernel, with `SLICE` as its last argument, until it no longer pauses."""
    while (outcome := kernel(*args, SLICE)) == PAUSED:
        tick()
    return outcome
