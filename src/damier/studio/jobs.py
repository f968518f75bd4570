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
from damier.core.jobs import Job
from damier.core.language import _
from damier.studio.cache import ExpiredError

Answer = dict[str, Any]

_REPORT_SECONDS = 0.2

log = logging.getLogger(__name__)


async def reply_lines(
    work: Callable[[], Answer], lang: str, stopping: Callable[[], bool]
) -> AsyncIterator[str]:
    """Start some work, and yield the reply, unless the server is `stopping`."""
    job = Job(lambda: _last_line(work, lang))
    last_line = asyncio.wrap_future(job.future)
    try:
        while not (await asyncio.wait([last_line], timeout=_REPORT_SECONDS))[0]:
            if stopping():
                return
            task = job.task
            told = (
                {"text": task.label.render(lang), "share": task.share} if task else {}
            )
            yield _line(progress=told)
        yield last_line.result()
    finally:
        job.cancel()


def _last_line(work: Callable[[], Answer], lang: str) -> str:
    try:
        return _line(answer=work())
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
    return _line(error=_describe(problem, lang))


def _describe(error: DamierError, lang: str) -> Answer:
    """Return an error's words, and the field or the file that is at fault."""
    if isinstance(error, OptionError):
        return {"text": error.cause.render(lang), "field": error.option}
    expired = isinstance(error, ExpiredError)
    return {"text": error.render(lang), "file": error.file, "expired": expired}


def _line(**fields: Answer) -> str:
    return json.dumps(fields, separators=(",", ":")) + "\n"
