"""What can be asked of the sliding puzzle."""

import math
from dataclasses import dataclass

from damier.core.errors import (
    OptionError,
    UnusedOptionError,
    about_option,
    not_both,
)
from damier.core.language import _
from damier.core.levels import check_one_of, level_option
from damier.core.limits import check_limit
from damier.core.options import (
    DIFFICULTY,
    Options,
    lang_option,
    option,
    plain_option,
    seed_option,
)
from damier.core.secrets import letters_of, message_option
from damier.core.source import Source
from damier.core.values import (
    PHOTO_SUFFIXES,
    Choice,
    File,
    Flag,
    Integer,
    Number,
    Size,
    Words,
)
from damier.picture.blanks import tidy_message
from damier.picture.pages import paper_option
from damier.slide.model import DEFAULT_GOAL, GOALS, MAX_SIDE, Board
from damier.slide.notation import NOTATIONS

DEFAULT_SIZE = (4, 4)
_MAX_LETTERS = 35
SIZE = Size(2, MAX_SIDE)
PICTURE = File(PHOTO_SUFFIXES)


def always_optimal(rows: int, cols: int) -> bool:
    """Say whether every answer on a size is a shortest one."""
    return rows * cols <= 12 or rows == cols == 4


@dataclass(frozen=True)
class NewOptions(Options):
    """How to make a board."""

    size: tuple[int, int] | None = option(
        None,
        SIZE,
        _("Size"),
        _("Rows and columns, from 2x2 to 100x100: 4x4 unless told."),
    )
    goal: str = option(
        DEFAULT_GOAL, Choice(GOALS), _("Goal"), _("The order of the solved tiles.")
    )
    level: int | None = level_option()
    difficulty: str | None = option(
        None, DIFFICULTY, _("Difficulty"), _("Choose by the length of the solution.")
    )
    moves: int | None = option(
        None,
        Integer(1, 100),
        _("Shortest solution"),
        _("Make a board whose shortest solution has this many moves; up to 4x4."),
    )
    scramble: int | None = option(
        None,
        Integer(1, 10**6),
        _("Random moves"),
        _("Shuffle with this many random moves from the goal."),
    )
    message: str = message_option(
        _("Put letters on the tiles, which spell this after the moves listed.")
    )
    seed: int | None = seed_option()

    def check(self) -> None:
        """Refuse two ways of shuffling, and lengths that could not be proved."""
        check_one_of(self, "difficulty", "moves", "scramble", "level")
        if self.message:
            with about_option("message"):
                object.__setattr__(self, "message", tidy_message(self.message))
                check_limit(len(letters_of(self.message)), _MAX_LETTERS, _("letters"))
            with about_option("size"):
                cells = math.prod(self.size or ())
                check_limit(cells, _MAX_LETTERS + 1, _("cells in a board with letters"))
        too_long = self.message and len(letters_of(self.message)) > 13 and not self.size
        if self.moves and (too_long or not always_optimal(*self.size or DEFAULT_SIZE)):
            cause = _("this needs a 4x4 board, or one of 12 cells at most")
            raise OptionError("moves", cause)


@dataclass(frozen=True)
class CutOptions(Options):
    """The board that a picture is cut for."""

    size: tuple[int, int] = option(
        DEFAULT_SIZE, SIZE, _("Size"), _("Rows and columns, from 2x2 to 100x100.")
    )
    goal: str = option(*NewOptions.declared()["goal"])


@dataclass(frozen=True)
class ReadOptions(Options):
    """What a file of boards may leave unsaid."""

    size: tuple[int, int] | None = option(
        None, SIZE, _("Size"), _("The rows and columns of a board on one line.")
    )
    goal: str | None = option(
        None, Choice(GOALS), _("Goal"), _("The goal, in place of the file's own.")
    )

    def applied(self, board: Board) -> Board:
        """Return a board with this goal, unless it is of another size."""
        if self.size and self.size != (board.rows, board.cols):
            found = SIZE.spell((board.rows, board.cols))
            raise OptionError("size", _("the board in this file is {size}", size=found))
        if board.secret and self.goal not in (None, board.goal):
            raise OptionError("goal", _("this board’s message needs its own goal"))
        return (
            board if self.goal in (None, board.goal) else Board(board.tiles, self.goal)
        )


@dataclass(frozen=True)
class SolveOptions(Options):
    """How to solve a board."""

    time_limit: float | None = option(
        None,
        Number(0, 10**7),
        _("Time limit"),
        _("Seconds spent shortening a large board's answer: 1 unless told."),
    )
    effort: int | None = option(
        None,
        Integer(0, 10**6),
        _("Effort"),
        _("Bound the work, not the time, so that the answer is the same anywhere."),
    )
    optimal: bool = option(
        False,
        Flag(),
        _("Prove it shortest"),
        _("Search up to 25 cells until the answer is proved shortest."),
    )
    notation: str = option(
        "letters", Choice(NOTATIONS), _("Notation"), _("How moves are written.")
    )

    def check(self) -> None:
        """Refuse two bounds."""
        if self.effort is not None and self.time_limit is not None:
            raise not_both("effort", "time_limit")


@dataclass(frozen=True)
class ShowOptions(Options):
    """Moves to make before a board is shown."""

    apply: str | None = option(
        None, Words(10**8), _("Moves"), _("Make these moves first: R2D3.")
    )
    notation: str = option(*SolveOptions.declared()["notation"])

    def check(self) -> None:
        """Refuse a notation for no moves."""
        if self.apply is None and "notation" in self.changed():
            raise UnusedOptionError(
                "notation", _("there are no moves to read: add --apply")
            )


@dataclass(frozen=True)
class DrawOptions(Options):
    """How to draw a board."""

    picture: Source | None = option(
        None, PICTURE, _("Picture"), _("A picture to put on the tiles.")
    )
    numbers: bool = option(
        False, Flag(), _("Numbers"), _("Show the numbers on top of the picture.")
    )
    secret_picture: bool = option(
        False,
        Flag(),
        _("Keep the picture secret"),
        _("Show no model of the picture: only solving reveals it."),
    )
    plain: bool = plain_option()
    paper: str = paper_option()
    lang: str = lang_option()

    def check(self) -> None:
        """Refuse numbers on tiles that have them anyway."""
        if self.numbers and not self.picture:
            raise UnusedOptionError("numbers", _("there is no picture to number"))
        if self.secret_picture and not self.picture:
            raise UnusedOptionError("secret_picture", _("there is no picture to hide"))


class PieceOptions(DrawOptions):
    """How to draw the pieces of a picture that is given apart."""

    def check(self) -> None:
        """Allow numbers before the picture is known."""
