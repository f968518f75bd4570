"""Slow work, done in a thread that the window can abandon."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Generic, TypeVar

from damier.core.language import Phrase, _
from damier.core.progress import Task, listening
from damier.core.waiting import in_thread

Value = TypeVar("Value")


class Job(Generic[Value]):
    """Work that starts at once. Closing the window does not wait for it."""

    def __init__(self, label: Phrase, work: Callable[[], Value]) -> None:
        self._label = label
        self._task: Task | None = None
        self._abandoned = False
        self.future = in_thread(lambda: self._run(work))

    @property
    def progress(self) -> Phrase:
        """What is being done, and how far it has got if that is known."""
        task = self._task
        if task is None or task.finished or not task.total or not task.done:
            return self._label
        percent = int(100 * task.done / task.total)
        return _("{work}… {percent}%", work=task.label, percent=percent)

    def abandon(self) -> None:
        """Stop the work when it next reports its progress."""
        self._abandoned = True

    def _run(self, work: Callable[[], Value]) -> Value:
        with listening(self._listen):
            return work()

    def _listen(self, task: Task) -> None:
        self._task = task
        if self._abandoned and not task.finished:
            raise CancelledError
