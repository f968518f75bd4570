"""The options of a book, and of each of its sections."""

import re
from dataclasses import dataclass
from typing import Any

from damier.core.errors import UnusedOptionError, about_option, needs_option, unexpected
from damier.core.language import _, verbatim
from damier.core.levels import LEVEL
from damier.core.options import DIFFICULTY, Options, lang_option, option, seed_option
from damier.core.source import Source
from damier.core.values import (
    PHOTO_SUFFIXES,
    Choice,
    File,
    Flag,
    Integer,
    Range,
    Several,
    Size,
    Span,
    ValueType,
    Words,
)
from damier.picture.colour_names import ColourValue
from damier.picture.fonts import check_characters
from damier.picture.pages import paper_option
from damier.play.offline.page import hints_option

MAX_PUZZLES = 10_000
USUAL_COUNT = 10
USUAL_ANSWERS_PER_PAGE = 6

GRADES, LEVELS, SIZES = Range(DIFFICULTY), Range(LEVEL), Range(Size())
COVER_OPTIONS = ("cover_picture", "cover_colour", "back_text")

_GRADE_RANGES = Choice(
    {
        **DIFFICULTY.labels,
        "easy..medium": _("Easy to medium"),
        "medium..hard": _("Medium to hard"),
        "easy..hard": _("Easy to hard"),
    }
)
_FRONT_PAGES = Choice(
    {
        "title": _("Title page"),
        "copyright": _("Copyright"),
        "belongs-to": _("This book belongs to"),
        "contents": _("Contents"),
        "how-to-play": _("How to play"),
    }
)
_PRINTERS = Choice({"kdp": verbatim("Amazon KDP"), "lulu": verbatim("Lulu")})
NEEDS = {
    "subtitle": "title",
    "printer": "bound",
    "cream": "bound",
    **dict.fromkeys(COVER_OPTIONS, "bound"),
}
"""The options that do nothing without another."""


def _numbers(*numbers: int) -> Choice:
    return Choice.among(map(str, numbers))


class Isbn(ValueType):
    """An ISBN-13, with its hyphens as typed."""

    def convert(self, value: Any) -> str:
        """Return the number, if its check digit is right."""
        typed = re.sub(r"(?i)^isbn(-13)?\W*", "", str(value).strip())
        typed = re.sub(r"[\s‐-―-]+", "-", typed)
        digits = typed.replace("-", "")
        if re.fullmatch("97[89][0-9]{10}", digits):
            weighted = digits[::2] + 3 * digits[1::2]
            if sum(map(int, weighted)) % 10 == 0:
                return typed
        raise unexpected(_("an ISBN of 13 digits, the last of which checks it"), value)


@dataclass(frozen=True)
class SectionOptions(Options):
    """How many puzzles of one kind, how hard, and how many to a page."""

    count: int | None = option(
        None,
        Integer(1, MAX_PUZZLES),
        _("Puzzles"),
        _("How many puzzles to make: 10 unless told."),
    )
    difficulty: str | None = option(
        None,
        _GRADE_RANGES,
        _("Difficulty"),
        _("A grade, or a range whose grades get equal shares."),
    )
    per_page: str = option(
        "1", _numbers(1, 2, 4, 6), _("Per page"), _("How many puzzles stand on a page.")
    )
    level: Span | None = option(
        None, LEVELS, _("Level"), _("A level from 1 to 10, or a range such as 1..9.")
    )
    size: Span | None = option(
        None, SIZES, _("Size"), _("Rows x columns, or a range such as 8x6..40x30.")
    )


@dataclass(frozen=True)
class BookOptions(Options):
    """What holds for the whole book."""

    title: str = option("", Words(120), _("Title"), _("The title of the book."))
    subtitle: str = option(
        "", Words(160), _("Subtitle"), _("A line under the title, and on the cover.")
    )
    author: str = option(
        "", Words(80), _("Author"), _("The name on the title page and the cover.")
    )
    pages: int | None = option(
        None,
        Integer(2, MAX_PUZZLES),
        _("Pages"),
        _("Fill exactly this many pages, with as many puzzles as they hold."),
    )
    answers_per_page: str | None = option(
        None,
        _numbers(1, 2, 4, 6, 9, 12),
        _("Answers per page"),
        _("6 unless told, and fewer where they would be too small to read."),
    )
    colour: bool = option(
        False, Flag(), _("Colour"), _("Print in colour, not in black and grey.")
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
        _("Make a print-on-demand interior, which meets its printer’s rules."),
    )
    printer: str = option(
        "kdp", _PRINTERS, _("Printer"), _("Whose page limits and spine to follow.")
    )
    cream: bool = option(
        False, Flag(), _("Cream paper"), _("It is thicker, and so is the spine.")
    )
    isbn: str | None = option(
        None, Isbn(), verbatim("ISBN"), _("The number for the copyright page.")
    )
    year: int | None = option(
        None,
        Integer(1900, 2200),
        _("Year"),
        _("The year of the copyright: this one unless told."),
    )
    preface: Source | None = option(
        None,
        File((".txt", ".md")),
        _("Preface"),
        _("Your own text, before the puzzles. A line that starts with # heads a page."),
    )
    afterword: Source | None = option(
        None, File((".txt", ".md")), _("Afterword"), _("Your own text, at the end.")
    )
    without: tuple[str, ...] | None = option(
        None,
        Several(_FRONT_PAGES),
        _("Leave out"),
        _("Opening pages: title, copyright, belongs-to, contents, how-to-play."),
    )
    cover_picture: Source | None = option(
        None,
        File(PHOTO_SUFFIXES),
        _("Cover picture"),
        _("Your own picture for the front of the cover."),
    )
    cover_colour: str | None = option(
        None, ColourValue(), _("Cover colour"), _("Such as navy, or 2f6fbd.")
    )
    back_text: str = option(
        "", Words(1200), _("Back text"), _("Your own text for the back of the cover.")
    )
    hints: bool = hints_option()
    seed: int | None = seed_option()
    lang: str = lang_option()

    @property
    def has_front_matter(self) -> bool:
        """Whether it is a book, and not a set of worksheets."""
        return bool(self.bound or self.subtitle or self.author or self.isbn)

    def check(self) -> None:
        """Refuse words that could not be printed, and options that do nothing."""
        for name in ("title", "subtitle", "author", "back_text"):
            object.__setattr__(self, name, text := vars(self)[name].strip())
            if text:
                with about_option(name):
                    shown = "".join(text.split()) if name == "back_text" else text
                    check_characters(shown, bold=True)
        changed = self.changed()
        needs = NEEDS | dict.fromkeys(
            () if self.has_front_matter else ("without", "year"), "bound"
        )
        for name, needed in needs.items():
            if name in changed and needed not in changed:
                raise needs_option(name, needed)
        if self.cream and self.colour:
            raise UnusedOptionError("cream", _("colour is printed on white paper"))
