"""What a puzzle declares of itself, apart from what `Kind` does with that."""

from collections.abc import Callable, Collection, Generator, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from damier.core.language import Phrase
from damier.core.options import Options
from damier.core.source import Source
from damier.picture.drawing import Drawing
from damier.play.game import Game
from damier.play.offline.export import Exporting
from damier.puzzle.checking import Checking
from damier.puzzle.columns import Columns, Pictures, Twin
from damier.puzzle.exercise import Exercise
from damier.puzzle.formats import Formats, Puzzle, Result
from damier.puzzle.parts import (
    Comparing,
    FormHints,
    Grading,
    Pointing,
    Printout,
    Showing,
    Theming,
    Watching,
)
from damier.puzzle.prompts import Prompting
from damier.puzzle.queries import Query
from damier.puzzle.secrecy import Secrecy
from damier.puzzle.worksheet import Worksheet


@dataclass(frozen=True, eq=False, kw_only=True)
class Declaration(Generic[Puzzle, Result]):
    """A puzzle's options, functions and formats, then the parts that it may have.

    `generate`, `solve` and `draw` are the library's own, and take options as keywords.
    """

    name: str
    title: Phrase
    noun: Phrase
    model: type[Puzzle]
    size: Callable[[Puzzle], tuple[int, int]]
    new_options: type[Options]
    generate: Callable[..., Puzzle]
    solve_options: type[Options] = Options
    solve: Callable[..., Result]
    draw_options: type[Options] = Options
    draw: Callable[..., Drawing]
    formats: Formats[Puzzle, Result]
    game: type[Game]

    # Solving
    as_solved: Callable[[Puzzle, Any], Puzzle] = lambda puzzle, _options: puzzle
    """Returns the puzzle that some solving options solve."""
    solve_batch: Callable[..., Generator[Result, None, None]] | None = None
    """Takes puzzles and a number of cores, and yields their results in order."""
    comparing: Comparing | None = None
    querying: Callable[[Puzzle, Source, Any], list[Query]] | None = None
    """Answers a file of queries on one puzzle, given the solving options."""
    steps: Callable[[Result], Sequence[Phrase] | None] = lambda _result: None
    """Returns the reasoning behind a result, if that was asked for."""
    faults: Callable[[Result], Sequence[Phrase]] = lambda _result: ()
    """Returns what solving found wrong with a puzzle."""

    # Judging answers
    checking: Checking | None = None
    """Without it, an answer is the numbers of the moves of its game's rules."""
    exercises: Sequence[Exercise] = ()
    """The functions that `check --run` looks for in a program."""
    prompting: Prompting | None = None

    # Books and datasets
    grading: Grading | None = None
    columns: Columns | None = None
    unsolvable_twin: Twin | None = None
    pictures: Pictures | None = None
    """Without it, a dataset's pictures are those of `draw`."""

    # Files and paper
    check_outputs: Callable[[Any, Collection[str]], None] = lambda *_request: None
    """Refuses, before the work, a puzzle or options of `new` that an extension, or the
    terminal, could not hold."""
    check_question: Callable[[Any, Any, Collection[str]], None] = lambda *_request: None
    """Takes options of `new` and of drawing, and extensions. Refuses what would be
    too fine only without its solution."""
    draw_pages: Callable[[Puzzle, Any, Any, str], Sequence[Drawing]] | None = None
    """Stands in for `draw` in files: takes a result, options and the extension too."""
    draw_cut_out: Callable[[Puzzle, Any], Drawing] | None = None
    worksheet: Worksheet | None = None
    """Without it, a book shows what `draw` gives, under the grading's instruction."""
    printout: Printout | None = None
    theming: Theming | None = None
    secrecy: Secrecy | None = None

    # Screens
    showing: Showing | None = None
    watching: Watching | None = None
    exporting: Exporting | None = None
    pointing: Pointing | None = None
    form: FormHints = FormHints()  # noqa: RUF009
    screen_options: tuple[str, ...] = ()
    """The drawing options that count in a game or an animation."""
    turtle: bool = False
    """Whether its drawings are lines that Python's turtle can trace."""

    def __post_init__(self) -> None:
        # Notebooks ask the puzzle for its picture, but a model knows no drawing.
        model: Any = self.model
        model._repr_svg_ = lambda puzzle: self.draw(puzzle)._repr_svg_()

    @property
    def check_options(self) -> type[Options]:
        """The options of `check`, beside those of reading."""
        return self.checking.options if self.checking else Options

    @property
    def theme_options(self) -> Collection[str]:
        """The options of `new`, and of reading, that only decorate."""
        return self.theming.options.declared() if self.theming else ()

    @property
    def human_options(self) -> Collection[str]:
        """The options of `new` that a dataset has no use for: looks and secrets."""
        return [*self.theme_options, *(self.secrecy.labels if self.secrecy else ())]
