"""Slow work, done in a thread that the window can abandon."""

import logging
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from threading import Thread
from typing import Generic, TypeVar

from damier.core.language import Phrase, _
from damier.core.progress import Task, listening

Value = TypeVar("Value")
log = logging.getLogger(__name__)


class Job(Generic[Value]):
    """Work that starts at once. Closing the window does not wait for it."""

    def __init__(self, label: Phrase, work: Callable[[], Value]) -> None:
        self.future: Future[Value] = Future()
        self._label = label
        self._task: Task | None = None
        self._abandoned = False
        Thread(target=self._run, args=[work], daemon=True).start()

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

    def _run(self, work: Callable[[], Value]) -> None:
        try:
            with listening(self._listen):
                self.future.set_result(work())
        except Exception as error:  # Whoever asks for the result meets it there.
            log.debug("%s ended early", self._label, exc_info=True)
            self.future.set_exception(error)

    def _listen(self, task: Task) -> None:
        self._task = task
        if self._abandoned and not task.finished:
            raise CancelledError
