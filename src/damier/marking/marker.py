"""Running programs side by side, and judging their replies as they come."""

import marshal
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from hashlib import blake2b
from queue import Empty, SimpleQueue
from threading import Event
from typing import Any

from damier.core import tracebacks
from damier.core.errors import DamierError, InputError, unexpected
from damier.core.language import Phrase, _
from damier.core.options import Options
from damier.core.progress import task
from damier.core.source import PathLike
from damier.core.waiting import cores
from damier.kinds import KINDS
from damier.marking.marks import Marks
from damier.marking.programs import read_program
from damier.marking.running import Reply, run_job
from damier.puzzle.exercise import Attempt, Exercise, RunOptions, attempt, failure
from damier.puzzle.kind import AnyKind
from damier.puzzle.verdict import Verdict

_MAX_PROCESSES = 4  # Each may fill a gigabyte.
_MIN_LOAD_SECONDS = 2
_POLL_SECONDS = 0.1

Inputs = Mapping[str, object] | Phrase
"""A puzzle's plain data for an exercise, or why it has none."""


def mark(
    puzzles: Sequence[Any],
    programs: Iterable[PathLike],
    /,
    time_limit: float | None = None,
    animated: bool = False,
    **options: Any,
) -> list[Marks]:
    """Run each program on each puzzle. The other options are those of `check`.

    `animated` keeps the variables and marks that an attempt's animation shows.
    """
    kind, seconds = _kind_of(puzzles), RunOptions(True, time_limit).seconds
    chosen = kind.check_options.build(options)
    return mark_as(kind, puzzles, programs, seconds, animated, chosen)


def mark_as(
    kind: AnyKind,
    puzzles: Sequence[Any],
    programs: Iterable[PathLike],
    seconds: float,
    animated: bool,
    options: Options,
) -> list[Marks]:
    """Do as `mark`, given the puzzles' kind."""
    puzzles = [kind.as_solved(puzzle, kind.solve_options()) for puzzle in puzzles]
    for puzzle in puzzles:
        if kind.checking:
            kind.checking.require(puzzle)
    inputs = [[_inputs(each, puzzle) for each in kind.exercises] for puzzle in puzzles]
    job = _job(kind.exercises, inputs, seconds) | {"detailed": animated}
    files, check = [*programs], partial(kind.check, **options.changed())
    attempts: list[list[Attempt]] = [[] for _file in files]
    judged: dict[tuple[object, ...], Attempt] = {}
    notes: dict[int, Phrase] = {}

    def judge(program: int, reply: Reply | Phrase) -> None:
        at = len(attempts[program])
        puzzle, found = puzzles[at], None
        if isinstance(reply, Phrase):
            found = attempt(Verdict(puzzle, reason=reply))
        elif reply.exercise is None:
            found = failure(puzzle, reply.output)
        elif isinstance(refusal := inputs[at][reply.exercise], Phrase):
            found = attempt(Verdict(puzzle, reason=refusal))
        else:
            # Many programs give the same answer, which is judged once.
            value, fault, record = reply.output
            key = (
                at,
                reply.exercise,
                fault,
                blake2b(repr((value, record)).encode()).digest(),
            )
            if key not in judged:
                judged[key] = kind.exercises[reply.exercise].judge(
                    puzzle, reply.output, check
                )
            found = judged[key]
            if reply.load_fault:
                cause = reply.load_fault.words
                notes[program] = _("outside the function, {cause}", cause=cause)
        assert found
        attempts[program].append(found)

    _run_all(job, files, judge)
    names = [os.fspath(file).encode(errors="replace").decode() for file in files]
    return [Marks(name, attempts[at], notes.get(at)) for at, name in enumerate(names)]


def _kind_of(puzzles: Sequence[Any]) -> AnyKind:
    if isinstance(puzzles, Sequence) and puzzles:
        for kind in KINDS.values():
            if all(isinstance(puzzle, kind.model) for puzzle in puzzles):
                if not kind.exercises:
                    raise InputError(_("no program can be run on this kind of puzzle"))
                return kind
    raise unexpected(_("a list of puzzles of one kind"), type(puzzles).__name__)


def _inputs(exercise: Exercise, puzzle: Any) -> Inputs:
    try:
        return exercise.inputs(puzzle)
    except DamierError as error:
        return error.cause


def _job(
    exercises: Sequence[Exercise], inputs: Sequence[Sequence[Inputs]], seconds: float
) -> dict[str, Any]:
    """Return the part of a job that all programs share."""
    return {
        "tracebacks": tracebacks.__file__,
        "seconds": seconds,
        "load_seconds": max(seconds, _MIN_LOAD_SECONDS),
        "exercises": [
            {
                "names": each.names,
                "parameters": each.parameters,
                "extras": () if isinstance(first, Phrase) else tuple(first),
                "driver": each.driver,
            }
            for each, first in zip(exercises, inputs[0], strict=True)
        ],
        "puzzles": [
            [
                None if isinstance(each, Phrase) else marshal.dumps(dict(each))
                for each in row
            ]
            for row in inputs
        ],
    }


def _run_all(
    job: Mapping[str, Any],
    files: Sequence[PathLike],
    judge: Callable[[int, Reply | Phrase], None],
) -> None:
    """Call `judge` in this thread, with each program's replies in their order."""
    replies: SimpleQueue[tuple[int, Reply | Phrase] | Exception] = SimpleQueue()
    cancelled, total = Event(), len(files) * len(job["puzzles"])

    def run(at: int) -> None:
        try:
            for reply in run_job({**job, **read_program(files[at])}, cancelled):
                replies.put((at, reply))
        except InputError as error:
            for _puzzle in job["puzzles"]:
                replies.put((at, error.cause))
        except Exception as error:
            replies.put(error)

    workers = min(cores(), _MAX_PROCESSES)
    with task(_("Marking"), total) as work, ThreadPoolExecutor(workers) as pool:
        try:
            pool.map(run, range(len(files)))
            while work.done < total:
                try:  # On Windows, an endless wait would not hear Ctrl-C.
                    item = replies.get(timeout=_POLL_SECONDS)
                except Empty:
                    work.advance(0)
                    continue
                if isinstance(item, Exception):
                    raise item
                judge(*item)
                work.advance()
        finally:
            cancelled.set()
