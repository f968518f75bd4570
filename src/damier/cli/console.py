"""Messages and progress, on standard error."""

import locale
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import TYPE_CHECKING, TextIO

from damier.core.notices import collecting_notices
from damier.core.progress import Task, listening

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_QUIET_SECONDS = 0.7
_LOG_SECONDS = 5


def user_language() -> str:
    """Return the language of the user's locale, if we have it, or else English."""
    names = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    return "fr" if name.lower().startswith("fr") else "en"


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text stays text."""
    return re.sub(r"[\0-\x1f\x7f-\x9f]", lambda found: ascii(found[0])[1:-1], text)


def say(text: object, stream: TextIO | None = None) -> None:
    """Print one line of message."""
    print(printable(str(text)), file=stream or sys.stderr, flush=True)


def complain(text: str) -> None:
    """Print an error."""
    say(f"damier: {text}")


@contextmanager
def showing_notices(lang: str) -> Iterator[None]:
    """Print a block's notices at its end, unless an error must be the only line."""
    with collecting_notices() as notices:
        yield
    for notice in notices:
        say(notice.render(lang))


@contextmanager
def showing_progress(lang: str) -> Iterator[None]:
    """Show the tasks that last: as bars on a terminal, or else as occasional lines."""
    display = _Display(lang)
    try:
        with listening(display.update):
            yield
    finally:
        display.close()


class _Display:
    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.terminal = sys.stderr.isatty()
        self.due: dict[Task, float] = {}
        self.bars: dict[Task, TaskID] = {}
        self.progress: Progress | None = None
        self.lock = Lock()

    def update(self, task: Task) -> None:
        now = time.monotonic()
        with self.lock:
            if task.finished:
                self.remove(task)
            elif task not in self.due:
                self.due[task] = now + (
                    _QUIET_SECONDS if self.terminal else _LOG_SECONDS
                )
            elif now >= self.due[task] and self.terminal:
                self.due[task] = now + 0.1
                self.draw(task)
            elif now >= self.due[task]:
                self.due[task] = now + _LOG_SECONDS
                share = f" {task.done / task.total:.0%}" if task.total else ""
                say(f"{task.label.render(self.lang)}…{share}")

    def draw(self, task: Task) -> None:
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress

        if self.progress is None:
            self.progress = Progress(
                console=Console(stderr=True),
                transient=True,
                redirect_stdout=sys.stdout.isatty(),
            )
            self.progress.start()
        if task not in self.bars:
            label = escape(printable(task.label.render(self.lang)))
            self.bars[task] = self.progress.add_task(label, total=task.total)
        self.progress.update(self.bars[task], completed=task.done, total=task.total)

    def remove(self, task: Task) -> None:
        self.due.pop(task, None)
        if self.progress and task in self.bars:
            self.progress.remove_task(self.bars.pop(task))
            if not self.bars:
                self.close()

    def close(self) -> None:
        if self.progress:
            self.progress.stop()
            self.progress = None
