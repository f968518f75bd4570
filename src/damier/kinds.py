"""The table of puzzle kinds, for the code that serves all four."""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol, cast

from damier.core.errors import DamierError, InputError
from damier.core.language import Phrase, _
from damier.core.options import Options
from damier.core.source import PathLike, Source
from damier.core.status import Outcome, Status
from damier.picture.drawing import Drawing
from damier.picture.export import Writer

if TYPE_CHECKING:
    from damier.play.game import Game
    from damier.puzzle.columns import Columns

_LARGEST_GUESSED_FILE = 200_000


class Package(Protocol):
    """What every puzzle package offers."""

    NewOptions: type[Options]
    SolveOptions: type[Options]
    DrawOptions: type[Options]
    WRITER: Writer[Any, Any, Any]

    def generate(self, **options: Any) -> Any:
        """Make a puzzle."""

    def solve(self, puzzle: Any, /, **options: Any) -> Outcome:
        """Solve a puzzle."""

    def draw(self, puzzle: Any, result: Any = None, /, **options: Any) -> Drawing:
        """Draw a puzzle, or its solution."""

    def load_all(self, file: PathLike | Source, /, **options: Any) -> list[Any]:
        """Read every puzzle in a file."""


class Stats(Protocol):
    """A puzzle's measures."""

    @property
    def difficulty(self) -> str:
        """Its grade."""

    @property
    def score(self) -> float:
        """A number that orders puzzles of one kind by effort."""


class GradedPackage(Package, Protocol):
    """What a package adds so that books and datasets can be made of its puzzles."""

    def stats(self, puzzle: Any, /) -> Stats:
        """Measure a puzzle."""

    def instructions(self, puzzle: Any, /) -> Phrase:
        """Return the rules of a puzzle, in one line."""

    def fingerprint(self, puzzle: Any, /) -> bytes:
        """Return bytes that are equal for puzzles that count as the same."""


@dataclass(frozen=True)
class Kind:
    """A kind of puzzle. Its package is imported when first needed."""

    name: str
    title: Phrase
    noun: Phrase
    graded: bool = True
    """Whether its package is a `GradedPackage`."""
    lenient: bool = False
    """Whether its reader takes most rows of numbers, so that reading proves little."""

    @property
    def package(self) -> Package:
        """The package `damier.<name>`."""
        return cast(Package, import_module(f"damier.{self.name}"))

    @property
    def game(self) -> "type[Game]":
        """The class of its games."""
        module = import_module(f"damier.{self.name}.game")
        return cast("type[Game]", vars(module)[f"{self.name.title()}Game"])

    @property
    def columns(self) -> "Columns":
        """Its columns in a dataset."""
        return cast("Columns", import_module(f"damier.{self.name}.columns").COLUMNS)

    def read(self, source: Source, **options: Any) -> list[Any]:
        """Read a file's puzzles; if it holds another kind, the error says which."""
        try:
            return self.package.load_all(source, **options)
        except InputError as error:
            if advice := self.other_reading(source):
                error.cause = _("{cause}; {advice}", cause=error.cause, advice=advice)
            raise

    def other_reading(self, source: Source) -> Phrase | None:
        """Name the command of another kind that can read a file, if there is one."""
        for other in KINDS.values():
            if other is not self and other._can_read(source):
                return _(
                    "it reads as {noun}: try `damier {name}`",
                    noun=other.noun,
                    name=other.name,
                )
        return None

    def _can_read(self, source: Source) -> bool:
        if f'"damier-{self.name}"'.encode() in source.data[:100]:
            return True
        if len(source.data) > _LARGEST_GUESSED_FILE:
            return False
        try:
            first = self.package.load_all(source)[0]
        except DamierError:
            return False
        if not self.lenient:
            return True
        return self.package.solve(first, time_limit=1).status == Status.SOLVED


# Strictest reader first, since a file is named after the first that accepts it.
KINDS = {
    kind.name: kind
    for kind in (
        Kind("maze", _("Mazes"), _("a maze")),
        Kind("slide", _("Sliding puzzles"), _("a sliding puzzle")),
        Kind("pipes", _("Pipes"), _("a pipes board"), lenient=True),
        Kind(
            "cards",
            _("Matching cards"),
            _("a deck of cards"),
            graded=False,
            lenient=True,
        ),
    )
}
GRADED_KINDS = {name: kind for name, kind in KINDS.items() if kind.graded}
