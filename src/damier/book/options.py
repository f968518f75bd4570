"""The options of a book, and of each of its sections."""

import math
from dataclasses import dataclass

from damier.core.errors import InputError, OptionError
from damier.core.language import _, verbatim
from damier.core.options import DIFFICULTY, Options, lang_option, option, seed_option
from damier.core.values import Choice, Flag, Integer, Range, Words
from damier.picture.fonts import check_characters
from damier.picture.pages import paper_option
from damier.play.offline.page import hints_option

MAX_PUZZLES = 10_000

GRADES = Range(DIFFICULTY)
_GRADE_RANGES = Choice(
    {
        **DIFFICULTY.labels,
        "easy..medium": _("Easy to medium"),
        "medium..hard": _("Medium to hard"),
        "easy..hard": _("Easy to hard"),
    }
)
_PER_PAGE = Choice({count: verbatim(count) for count in "1246"})


@dataclass(frozen=True)
class SectionOptions(Options):
    """How many puzzles of one kind, how hard, and how many to a page."""

    count: int = option(
        10, Integer(1, MAX_PUZZLES), _("Puzzles"), _("How many puzzles to make.")
    )
    difficulty: str | None = option(
        None,
        _GRADE_RANGES,
        _("Difficulty"),
        _("A grade, or a range whose grades get equal shares."),
    )
    per_page: str = option(
        "1", _PER_PAGE, _("Per page"), _("How many puzzles stand on a page.")
    )

    @property
    def pages(self) -> int:
        """How many pages the puzzles take."""
        return math.ceil(self.count / int(self.per_page))

    def grades(self) -> list[str | None]:
        """Return the grade to ask for, puzzle by puzzle."""
        if self.difficulty is None:
            return [None] * self.count
        return GRADES.spread(GRADES.convert(self.difficulty), self.count)


@dataclass(frozen=True)
class BookOptions(Options):
    """What holds for every page."""

    title: str = option(
        "", Words(120), _("Title"), _("The title at the top of each page.")
    )
    name_line: bool = option(
        False,
        Flag(),
        _("Name line"),
        _("Leave a line for a pupil's name and the date."),
    )
    no_level: bool = option(
        False, Flag(), _("Hide the level"), _("Leave each puzzle’s level off the page.")
    )
    paper: str = paper_option()
    bound: bool = option(
        False,
        Flag(),
        _("Bound book"),
        _("Make a print-on-demand interior, with mirrored margins and a gutter."),
    )
    hints: bool = hints_option()
    seed: int | None = seed_option()
    lang: str = lang_option()

    def check(self) -> None:
        """Refuse a title that could not be printed."""
        object.__setattr__(self, "title", self.title.strip())
        try:
            if self.title:
                check_characters(self.title, bold=True)
        except InputError as error:
            raise OptionError("title", error.cause) from error
