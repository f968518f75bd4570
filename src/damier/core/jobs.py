"""Work in the background, whose progress can be read and which can be cancelled."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Generic, TypeVar

from damier.core.language import Phrase, _
from damier.core.progress import Task, listening
from damier.core.waiting import in_thread

Value = TypeVar("Value")


class Job(Generic[Value]):
    """Work that starts at once, in a thread that the program will not wait for."""

    def __init__(self, work: Callable[[], Value]) -> None:
        self._tasks: dict[Task, None] = {}
        self._cancelled = False
        self.future = in_thread(listening(self._listen)(work))

    @property
    def task(self) -> Task | None:
        """The outermost open task, which is the one that the user asked for."""
        return next(iter([*self._tasks]), None)

    def progress(self, label: Phrase) -> Phrase:
        """Say how far the work has got if that is known, or else return `label`."""
        if (task := self.task) and task.share:
            percent = int(100 * task.share)
            return _("{work}… {percent}%", work=task.label, percent=percent)
        return label

    def cancel(self) -> None:
        """Stop the work when it next reports its progress."""
        self._cancelled = True

    def _listen(self, task: Task) -> None:
        if task.finished:
            self._tasks.pop(task, None)
        elif self._cancelled:
            raise CancelledError
        else:
            self._tasks[task] = None
