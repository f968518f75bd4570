"""Running work in a thread while its progress streams to the page.

A reply is lines of JSON: any number of `progress`, then an `answer` or an `error`.
The page cancels work by hanging up, so a closed tab leaves nothing running.
"""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable
from concurrent.futures import CancelledError
from typing import Any

from damier.core.errors import DamierError, OptionError
from damier.core.language import _
from damier.core.progress import Task, listening
from damier.core.waiting import in_thread
from damier.studio.cache import ExpiredError
from damier.studio.groups import with_labels

Answer = dict[str, Any]

_REPORT_SECONDS = 0.2

log = logging.getLogger(__name__)


class Job:
    """One piece of work, and the tasks that it has open."""

    def __init__(self, work: Callable[[], Answer], lang: str) -> None:
        self._work, self._lang = work, lang
        self._tasks: dict[Task, None] = {}
        self._abandoned = False

    async def lines(self, stopping: Callable[[], bool]) -> AsyncIterator[str]:
        """Start the work, and yield the reply, unless the server is `stopping`."""
        last_line = asyncio.wrap_future(in_thread(self._run))
        try:
            while not (await asyncio.wait([last_line], timeout=_REPORT_SECONDS))[0]:
                if stopping():
                    return
                yield _line(progress=self._progress())
            yield last_line.result()
        finally:
            self._abandoned = True

    def _run(self) -> str:
        try:
            with listening(self._listen):
                return _line(answer=self._work())
        except CancelledError:
            log.info("cancelled")
            return ""
        except DamierError as error:
            problem = error
        except MemoryError:
            problem = DamierError(_("there is not enough memory for this"))
        except Exception:
            log.exception("the studio met a fault")
            problem = DamierError(_("Damier met a fault; the terminal has the details"))
        return _line(error=_describe(problem, self._lang))

    def _listen(self, task: Task) -> None:
        if task.finished:
            self._tasks.pop(task, None)
        elif self._abandoned:
            raise CancelledError
        else:
            self._tasks[task] = None

    def _progress(self) -> Answer:
        """Describe the outermost task, which is the one that the user asked for."""
        for task in list(self._tasks):
            share = min(task.done / task.total, 1) if task.total else None
            return {"text": task.label.render(self._lang), "share": share}
        return {}


def _describe(error: DamierError, lang: str) -> Answer:
    """Return an error's words, and the field or the file that is at fault."""
    if isinstance(error, OptionError):
        return {"text": with_labels(error.cause).render(lang), "field": error.option}
    expired = isinstance(error, ExpiredError)
    return {"text": error.render(lang), "file": error.file, "expired": expired}


def _line(**fields: Answer) -> str:
    return json.dumps(fields, separators=(",", ":")) + "\n"
