"""The options for making, solving and printing a deck."""

from dataclasses import dataclass

from damier.cards.message import backs_for, check_backs, frame_for
from damier.cards.model import MAX_CARDS, Frame
from damier.core.errors import OptionError, about_option
from damier.core.language import _
from damier.core.options import DIFFICULTY, Options, lang_option, option, seed_option
from damier.core.pairs.options import (
    check_pairs_given,
    columns_option,
    pairs_option,
    sheet_option,
)
from damier.core.source import Source
from damier.core.values import (
    PHOTO_SUFFIXES,
    Choice,
    Flag,
    Folder,
    Integer,
    Number,
    Shift,
    Size,
    Words,
)
from damier.picture.pages import paper_option

DEFAULT_FRAMES = ((3, 4), (2, 5), (3, 3), (2, 4), (2, 3), (2, 2), (1, 3), (1, 2))
MAX_NEW_CARDS = 400
MAX_OFFSET = 10
DUPLEX = Choice(
    {
        "long": _("Two-sided, long edge"),
        "short": _("Two-sided, short edge"),
        "fold": _("One-sided, to fold"),
    }
)


@dataclass(frozen=True)
class NewOptions(Options):
    """What deck to make."""

    size: Frame | None = option(
        None,
        Size(1, MAX_NEW_CARDS),
        _("Size"),
        _("Rows and columns of cards: 3x4, or what suits the message and the list."),
    )
    message: str = option(
        "",
        Words(MAX_NEW_CARDS),
        _("Message"),
        _("Text to hide on the backs, one character a card."),
    )
    mark_start: bool = option(
        False,
        Flag(),
        _("Mark the start"),
        _("Put one and two stars behind the first two cards, as a code always has."),
    )
    difficulty: str = option(
        "medium",
        DIFFICULTY,
        _("Difficulty"),
        _("How alike the keys are. An easy deck of pairs has no decoys."),
    )
    pictures: tuple[Source, ...] | None = option(
        None,
        Folder(PHOTO_SUFFIXES),
        _("Pictures"),
        _("Use your own pictures as keys."),
    )
    pairs: Source | None = pairs_option(
        _("Use the questions and answers of a spreadsheet or a text file as keys.")
    )
    columns: tuple[str, str] | None = columns_option()
    sheet: str = sheet_option()
    seed: int | None = seed_option()

    @property
    def frames(self) -> list[Frame]:
        """The size asked for, or else the usual one and those that need fewer keys."""
        if self.size or not self.message:
            return [self.size] if self.size else list(DEFAULT_FRAMES)
        usual, length = frame_for(self.message), len(self.message)
        lower = range(usual[0] - 1, 0, -1)
        return [usual, *((rows, -(-length // rows)) for rows in lower)]

    def check(self) -> None:
        """Refuse options that contradict each other, or a message that won't print."""
        object.__setattr__(self, "message", self.message.strip())
        rows, cols = self.frames[0]
        if not 2 <= rows * cols <= MAX_NEW_CARDS:
            cause = _("a new deck has from 2 to {most} cards", most=MAX_NEW_CARDS)
            raise OptionError("size", cause)
        if self.pairs and self.pictures is not None:
            raise OptionError("pairs", _("use pairs or pictures, not both"))
        check_pairs_given(self.pairs, self.columns, self.sheet)
        if self.pairs and self.difficulty == "hard":
            cause = _("a deck of pairs is easy, with no decoys, or medium")
            raise OptionError("difficulty", cause)
        if self.pictures is not None and self.difficulty != "medium":
            raise OptionError("difficulty", _("pictures have no difficulty"))
        if self.mark_start and not self.message:
            raise OptionError("mark_start", _("there is no message to mark"))
        if len(self.message) > rows * cols:
            cause = _(
                "{length} characters do not fit on {rows}x{cols} cards:"
                " use size {size}, or give no size",
                length=len(self.message),
                rows=rows,
                cols=cols,
                size=Size().spell(frame_for(self.message)),
            )
            raise OptionError("message", cause)
        if self.message:
            with about_option("message"):
                check_backs(backs_for(self.message, 0))


@dataclass(frozen=True)
class SolveOptions(Options):
    """How to solve a deck."""

    size: Frame | None = option(
        None,
        Size(1, MAX_CARDS),
        _("Size"),
        _("The frame: the deck's own, or else the one that uses most shared keys."),
    )
    count: int = option(
        100, Integer(1, 10**9), _("Count"), _("Count layouts up to this number.")
    )
    time_limit: float = option(
        60.0, Number(0, 10**7), _("Time limit"), _("Give up after so many seconds.")
    )


@dataclass(frozen=True)
class DrawOptions(Options):
    """How to print a deck."""

    paper: str = paper_option("a4", "letter")
    card_size: float = option(
        80.0, Number(30, 190), _("Card size"), _("The side of a card, in millimetres.")
    )
    duplex: str = option(
        "long", DUPLEX, _("Backs"), _("How the backs get behind their cards.")
    )
    offset: tuple[float, float] = option(
        (0.0, 0.0),
        Shift(MAX_OFFSET),
        _("Offset"),
        _("Move two-sided backs right and down, in millimetres, to cancel drift."),
    )
    plain: bool = option(
        False, Flag(), _("Black and white"), _("Draw keys and cards without colour.")
    )
    lang: str = lang_option()

    def check(self) -> None:
        """Refuse an offset that would do nothing."""
        if any(self.offset) and self.duplex == "fold":
            raise OptionError("offset", _("cards to fold have no second side to move"))
