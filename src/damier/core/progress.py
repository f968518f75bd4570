"""Long work says how far it is; whoever started it may listen, or cancel it."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

from damier.core.language import Phrase

Item = TypeVar("Item")


@dataclass(eq=False)
class Task:
    """A piece of long work. `total` is `None` where its length is unknown."""

    label: Phrase
    total: float | None
    listener: "Listener | None"
    done: float = 0
    finished: bool = False

    @property
    def share(self) -> float | None:
        """How much is done, from 0 to 1, if that is known."""
        return min(self.done / self.total, 1) if self.total else None

    def advance(self, amount: float = 1) -> None:
        """Report more work done. A listener cancels the work by raising here."""
        if self.finished:  # A thread is still at work for a caller who has left.
            raise CancelledError
        self.done += amount
        if self.listener:
            self.listener(self)

    def track(self, items: Iterable[Item]) -> Iterator[Item]:
        """Yield items, and advance after each."""
        for item in items:
            yield item
            self.advance()


Listener = Callable[[Task], None]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def task(label: Phrase, total: float | None = None) -> Iterator[Task]:
    """Open a task. Advance it several times a second, from any thread."""
    work = Task(label, total, _listener.get())
    work.advance(0)
    try:
        yield work
    finally:
        work.finished = True
        if work.listener:
            work.listener(work)


@contextmanager
def listening(listener: Listener | None) -> Iterator[None]:
    """Call `listener` whenever a task opened in this context advances or ends."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
