"""How a maze is to be solved."""

from collections.abc import Collection
from dataclasses import dataclass

from damier.core.errors import UnusedOptionError
from damier.core.language import _
from damier.core.options import Options, option, seed_option
from damier.core.values import Choice, Flag, Integer, Position

METHOD = Choice(
    {
        "shortest": _("Shortest route"),
        "random": _("Random walk"),
        "bounce": _("Bouncing"),
        "wall-left": _("Left hand on the wall"),
        "wall-right": _("Right hand on the wall"),
        "pledge-left": _("Pledge, left hand"),
        "pledge-right": _("Pledge, right hand"),
        "tremaux": _("Trémaux's marks"),
        "dead-end-fill": _("Filling dead ends"),
    }
)
HEADING = Choice(
    {"up": _("Up"), "right": _("Right"), "down": _("Down"), "left": _("Left")}
)
RANDOM_METHODS = ("random", "bounce")
DEFAULT_MAX_STEPS = 2_000_000

_ONLY_FOR = {
    "heading": (
        "bounce",
        "wall-left",
        "wall-right",
        "pledge-left",
        "pledge-right",
        "tremaux",
    ),
    "diagonal": ("shortest",),
    "max_steps": RANDOM_METHODS,
    "seed": RANDOM_METHODS,
}


def unused_options(methods: Collection[str]) -> list[str]:
    """Return the names of the options that none of some methods reads."""
    return [name for name, users in _ONLY_FOR.items() if not {*users} & {*methods}]


_UNUSED_BY = {method: unused_options([method]) for method in METHOD.labels}


@dataclass(frozen=True)
class SolveOptions(Options):
    """The options of `solve`."""

    method: str = option("shortest", METHOD, _("Method"), _("How to find the way."))
    heading: str | None = option(
        None,
        HEADING,
        _("Heading"),
        _("Where the walker faces at first; by default, the first open side."),
    )
    from_: tuple[int, int] | None = option(
        None, Position(), _("From"), _("Start at this row and column, from 0.")
    )
    to: tuple[int, int] | None = option(
        None, Position(), _("To"), _("Make this row and column the only exit.")
    )
    diagonal: bool = option(
        False,
        Flag(),
        _("Diagonal steps"),
        _("On a block grid, let the shortest route take diagonal steps."),
    )
    max_steps: int | None = option(
        None,
        Integer(1, 100_000_000),
        _("Most steps"),
        _("Where the two random methods give up; by default, two million steps."),
    )
    seed: int | None = seed_option()

    def check(self) -> None:
        """Refuse an option that the method would ignore."""
        for name in _UNUSED_BY[self.method]:
            if vars(self)[name] is not None and vars(self)[name] is not False:
                methods = ", ".join(_ONLY_FOR[name])
                cause = _("this is only for {methods}", methods=methods)
                raise UnusedOptionError(name, cause)


@dataclass(frozen=True)
class CompareOptions(SolveOptions):
    """The same, for several methods at once."""

    def check(self) -> None:
        """Leave it to `compare`, which knows the methods asked for."""


@dataclass(frozen=True)
class ReadOptions(Options):
    """Ends that take the place of those that a file marks."""

    from_: tuple[int, int] | None = option(*SolveOptions.declared()["from_"])
    to: tuple[int, int] | None = option(*SolveOptions.declared()["to"])
