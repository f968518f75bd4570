"""What a pupil's program may be asked to do with a puzzle, and how it fared."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from damier.core.errors import needs_option
from damier.core.language import Phrase, _
from damier.core.options import Options, option
from damier.core.status import Status
from damier.core.values import Flag, Number
from damier.play.animation import Animation
from damier.puzzle.faults import TIMEOUT, ProgramFault
from damier.puzzle.verdict import Verdict

SOLVER_NAMES = ("solve", "resoudre", "résoudre")
DEFAULT_SECONDS = 5


@dataclass(frozen=True)
class RunOptions(Options):
    """Whether answers are programs, and how long each may run."""

    run: bool = option(
        False,
        Flag(),
        _("Run"),
        _("Run each answer as a Python program, with your rights: this is no sandbox."),
    )
    time_limit: float | None = option(
        None,
        Number(0.01, 3600),
        _("Time limit"),
        _("With --run, the seconds that a program has for each puzzle; by default, 5."),
    )

    @property
    def seconds(self) -> float:
        """The limit for each puzzle."""
        return self.time_limit or DEFAULT_SECONDS

    def check(self) -> None:
        """Refuse a limit on nothing."""
        if self.time_limit and not self.run:
            raise needs_option("time_limit", "run")


class Output(NamedTuple):
    """What came back from one call. None of it can be trusted."""

    value: object = None
    fault: ProgramFault | None = None
    record: Any = None
    """What the exercise's driver saw of the call."""


class Attempt(NamedTuple):
    """The verdict on one program for one puzzle."""

    verdict: Verdict
    status: Status
    animation: Callable[[], Animation] | None = None
    """Shows the program at work, where replaying the verdict's moves would not."""


Check = Callable[[Any, object], Verdict]
"""A kind's `check`."""


def judge_answer(puzzle: Any, output: Output, check: Check) -> Attempt:
    """Check the value that a function returned."""
    return failure(puzzle, output) or attempt(check(puzzle, output.value))


@dataclass(frozen=True)
class Exercise:
    """A function that a program may define."""

    parameters: tuple[str, ...]
    inputs: Callable[[Any], Mapping[str, object]]
    """Takes a puzzle, and returns plain data for each parameter. Anything further is
    passed only to a function that has a parameter of that name."""
    names: tuple[str, ...] = SOLVER_NAMES
    """The English name, the French one, then any others."""
    judge: Callable[[Any, Output, Check], Attempt] = judge_answer
    driver: str | None = None
    """The path of a module that imports nothing of Damier. Its `Driver(input)` has the
    `subject` to pass in the input's place, its `record(detailed)`, and the exception
    by which it `stopped` the function, if it did."""


def attempt(verdict: Verdict) -> Attempt:
    """Return the attempt that ended in a verdict."""
    if not verdict:
        return Attempt(verdict, Status.FAILED)
    claimed = verdict.length is None
    return Attempt(verdict, Status.UNSOLVABLE if claimed else Status.SOLVED)


def failure(puzzle: Any, output: Output) -> Attempt | None:
    """Return the attempt of a function that returned no value, or else `None`."""
    reason: Phrase
    if output.fault:
        reason = output.fault.words
    elif output.value is None:
        reason = _("the function returns nothing: end it with return, not print")
    else:
        return None
    late = output.fault and output.fault.type == TIMEOUT
    status = Status.GAVE_UP if late else Status.FAILED
    return Attempt(Verdict(puzzle, reason=reason), status)
