"""Running one program on every puzzle, in a new process whenever it has spoilt one."""

import json
from collections.abc import Iterator, Mapping
from threading import Event
from typing import Any, NamedTuple

from damier.core.errors import DamierError
from damier.core.language import _
from damier.marking.process import started
from damier.puzzle.exercise import Output
from damier.puzzle.faults import TIMEOUT, ProgramFault

_START_SECONDS = 60
_GRACE_SECONDS = 1
"""For a process to report by itself that time is up, and on which line."""


class Reply(NamedTuple):
    """What a program did with one puzzle."""

    output: Output
    exercise: int | None = None
    """Which of the kind's exercises it was called for, if it came to that."""
    load_fault: ProgramFault | None = None
    """What failed in the file, below the function."""


def run_job(job: Mapping[str, Any], cancelled: Event) -> Iterator[Reply]:
    """Yield a reply for each of a job's puzzles."""
    left = job["puzzles"]
    while left and not cancelled.is_set():
        for reply in _run_process({**job, "puzzles": left}, cancelled):
            fault = reply.output.fault
            # Loading does not depend on the puzzle: a hang there is waited for once.
            unloadable = reply.exercise is None and fault and fault.line
            count = len(left) if unloadable else 1
            yield from [reply] * count
            if not (left := left[count:]):
                break


def _run_process(job: Mapping[str, Any], cancelled: Event) -> Iterator[Reply]:
    """Yield replies until the puzzles end, or the process can do no more."""
    patience = job["load_seconds"] + job["seconds"] + _GRACE_SECONDS
    with started(job, cancelled) as child:
        try:
            child.reply(_START_SECONDS)
        except (EOFError, TimeoutError, ValueError):
            raise DamierError(_("Python could not be started for a program")) from None
        try:
            for _puzzle in job["puzzles"]:
                fields = child.reply(patience)
                yield _read_reply(fields, job)
                if fields.get("last"):
                    break
            return
        except TimeoutError:
            fault = ProgramFault(TIMEOUT, f"{job['seconds']:g}")
        except EOFError:
            fault = None
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            fault = ProgramFault("garbled")
    yield Reply(
        Output(fault=fault or ProgramFault("crash", str(child.process.returncode)))
    )


def _read_reply(fields: Mapping[str, Any], job: Mapping[str, Any]) -> Reply:
    fault, load_fault = (
        ProgramFault.read(fields[key], job["file"]) if fields.get(key) else None
        for key in ("fault", "load_fault")
    )
    if fault and load_fault and fault.type == "NameError":
        fault = load_fault  # The name would have been defined further down.
    at = fields.get("exercise")
    exercise = None if at is None else range(len(job["exercises"]))[at]
    if exercise is None and fault is None:
        raise ValueError
    value = json.loads(fields.get("value", "null"))
    return Reply(Output(value, fault, fields.get("record")), exercise, load_fault)
