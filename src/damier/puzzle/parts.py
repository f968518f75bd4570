"""The parts that a kind of puzzle may have. Shared code asks whether each is there."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from damier.core.language import Phrase, _
from damier.core.options import DIFFICULTY, Options
from damier.core.values import Choice
from damier.picture.drawing import Drawing
from damier.play.animation import Animation

Row = Sequence[object]
"""A line of a table for people: phrases and plain values."""


class Stats(Protocol):
    """A puzzle's measures, which are `None` where it cannot be graded."""

    @property
    def level(self) -> int | None:
        """Its place on the scale that all kinds share. It rises with the score."""

    @property
    def difficulty(self) -> Any:
        """Its grade: how tricky it is for its size."""

    @property
    def score(self) -> Any:
        """A number that orders puzzles of one kind by effort."""


class StatsReport(NamedTuple):
    """What `stats` prints: with `--json`, and without."""

    fields: Mapping[str, object]
    rows: Iterable[Row]


@dataclass(frozen=True)
class Grading:
    """Measuring a puzzle, which books and datasets need."""

    stats: Callable[[Any], Stats]
    fingerprint: Callable[[Any], bytes]
    """Returns bytes that are equal for puzzles that count as the same."""
    instructions: Callable[[Any], Phrase]
    """Returns a puzzle's rules, in one line."""
    full_report: Callable[[Any], StatsReport] | None = None
    result_in: Callable[[Any], Any] = lambda _stats: None
    """Returns the solution that was found while measuring, to spare a second search."""
    level_size: Callable[[Any, float | None], tuple[int, int]] | None = None
    """Takes options of `new` that have a `level`, and a page's height over its width or
    `None`. Returns the size that the level picks. Without this, there is no level."""
    varied: Callable[[Any], Mapping[str, Any]] = lambda _options: {}
    """Takes options of `new`. Returns those to add, so that a book's puzzles vary."""

    def report(self, puzzle: Any) -> StatsReport:
        """Measure a puzzle for `stats`."""
        if self.full_report:
            return self.full_report(puzzle)
        stats = self.stats(puzzle)
        grade = DIFFICULTY.labels[stats.difficulty]
        return StatsReport(
            {"difficulty": stats.difficulty, "score": stats.score},
            [(_("Difficulty"), grade), (_("Score"), stats.score)],
        )


@dataclass(frozen=True)
class Watching:
    """Showing an algorithm step by step."""

    solving: Callable[[Any, Any, Any], Animation]
    """Takes a puzzle, a result, and drawing options."""
    making: Callable[[Any], Animation] | None = None
    """Takes the options of `new`."""


@dataclass(frozen=True)
class Comparing:
    """Solving one puzzle by several methods, side by side."""

    methods: Choice
    """Each result has one of these names as its `method`. The first is the default."""
    compare: Callable[..., list[Any]]
    """Takes a puzzle, the methods' names, and the solving options as keywords."""
    options: type[Options]
    """The solving options, without the checks that depend on the method."""
    titles: Sequence[Phrase]
    figures: Callable[[Any], Row]
    """Returns a result's figures, which stand under those `titles`."""
    watched: tuple[str, ...]
    """The methods that the studio shows first."""
    random: Collection[str] = ()
    """The methods that need a seed."""


@dataclass(frozen=True)
class Showing:
    """Options of `show` alone, such as moves to make first."""

    options: type[Options]
    apply: Callable[[Any, Any], tuple[Any, Phrase | None]]
    """Returns the puzzle to show, and anything to say of it."""


@dataclass(frozen=True)
class Theming:
    """Pictures that decorate a puzzle, and that a book varies from page to page."""

    options: type[Options]
    """The options, of `new` and of reading, that change only how a puzzle looks."""
    vary: Callable[[Any, int], Mapping[str, Any]]
    """Takes the options of `new` and a puzzle's number in a book, from 1. Returns the
    options that this puzzle has of its own."""
    pictures: Callable[[Any, bool], Sequence[Drawing]]
    """Takes a puzzle and `plain`. Returns its pictures, square, with no background."""


@dataclass(frozen=True)
class Pointing:
    """Reading options that are positions, and can be clicked on a puzzle's picture."""

    title: Phrase
    prompts: Mapping[str, Phrase]
    """What asks for each option, in order."""
    missing: Callable[[Any], Sequence[str]]
    """Returns the options without which a puzzle cannot be solved."""
    draw: Callable[[Any], Drawing]
    position_at: Callable[[Any, float, float], tuple[int, int] | None]
    """Takes a puzzle, and a point of that drawing."""
    only_picture: Callable[[Any], bool] = lambda _puzzle: False
    """Says if a puzzle is only ever shown as an image, which is light at any size."""


@dataclass(frozen=True)
class Printout:
    """Pages of a puzzle's own, in place of worksheets, and a key for the organiser."""

    title: Phrase
    key_pages: Callable[..., Sequence[Drawing]]
    """Takes a puzzle, and the drawing options as keywords."""
    advice: Callable[[Any, Any], Phrase | None]
    """Returns how to print a puzzle's pages, given the drawing options."""
    own_options: tuple[str, ...] = ()
    """The drawing options that only these pages use."""


@dataclass(frozen=True)
class FormHints:
    """How the studio presents a kind. Fields are named by their keys in the address."""

    tab: Phrase | None = None
    invitation: Phrase | None = None
    icon: str = "M4 4h16v16H4zM4 12h16M12 4v16"
    """An SVG path, stroked in a box of 24 units."""
    max_cells: int = 10_000
    """What a browser still shows with ease; the commands go much further."""
    everyday: tuple[str, ...] = ("size", "difficulty")
    """The fields that are not folded away, in order."""
    everyday_in_print: tuple[str, ...] = ("size",)
    everyday_in_watch: tuple[str, ...] = ()
    not_in_watch: tuple[str, ...] = ()
    """The solving options that have no place in a comparison."""
    examples: Mapping[str, Phrase] = field(default_factory=dict)
    """What an empty field suggests."""
    needs: Mapping[str, str] = field(default_factory=dict)
    """Fields that are shown only once another is set."""
    rivals: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Fields that do not go together: whichever is set last replaces the other."""
    resets: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Fields that go back to their defaults when another changes."""
    secrets: Mapping[str, str] = field(default_factory=dict)
    """Fields that a player must not see once another is set, beside the message's."""
    file_name: Phrase | None = None
    """How the names of downloads begin."""
    repeatable: Callable[[Any, Any], Options] = lambda _puzzle, options: options
    """Takes a puzzle and solving options; returns options whose answer never varies."""
    one_number: tuple[str, str] | None = None
    """A field and its value under which a size is one number, not two."""
