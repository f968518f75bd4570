"""What can be asked when making, reading, solving or drawing a board."""

from dataclasses import dataclass

from damier.core.errors import OptionError, about_option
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
from damier.core.values import Choice, Flag, Integer, Number, Size, Words
from damier.picture.pages import paper_option
from damier.pipes.model import MAX_CELLS, Board

DEFAULT_SIZE = (7, 7)
_SMALLEST = {
    ("loop", "medium"): ((2, 4), (3, 3)),
    ("loop", "hard"): ((3, 4),),
    ("net", "medium"): ((3, 5), (4, 4)),
    ("net", "hard"): ((3, 6), (4, 5)),
}
"""Without wrap, no smaller board has the grade, and no narrower one has been found."""
RULES = Choice({"loop": _("Loop"), "net": _("Net")})
_RULES_HELP = _(
    "loop: every connector faces another; net: also one network without a cycle."
)


@dataclass(frozen=True)
class NewOptions(Options):
    """How to make a board."""

    size: tuple[int, int] | None = option(
        None, Size(), _("Size"), _("Rows and columns of tiles: 7x7 unless told.")
    )
    rules: str = option("loop", RULES, _("Rules"), _RULES_HELP)
    wrap: bool = option(False, Flag(), _("Wrap around"), _("Opposite borders touch."))
    level: int | None = level_option()
    difficulty: str | None = option(
        None, DIFFICULTY, _("Difficulty"), _("The deepest kind of deduction needed.")
    )
    barriers: float = option(
        0, Number(0, 1), _("Barriers"), _("The share of a net's gaps that are barred.")
    )
    text: str = option(
        "", Words(), _("Text"), _("Make a loop board whose solution spells this.")
    )
    seed: int | None = seed_option()

    @property
    def dimensions(self) -> tuple[int, int]:
        """The size given, or else the usual one."""
        return self.size or DEFAULT_SIZE

    def check(self) -> None:
        """Refuse sizes that hold no puzzle, and options that contradict others."""
        check_one_of(self, "difficulty", "level")
        rows, cols = self.dimensions
        with about_option("size"):
            check_limit(rows * cols, MAX_CELLS, _("cells"))
        if rows * cols < 2:
            raise OptionError("size", _("the smallest board is 1x2"))
        if self.wrap and min(self.dimensions) < 3:
            raise OptionError("size", _("the smallest board that wraps is 3x3"))
        if self.difficulty in ("medium", "hard"):
            self._check_room(self.difficulty)
        if self.barriers and self.rules != "net":
            raise OptionError("barriers", _("these need --rules net"))
        if self.text and (others := sorted(self.changed().keys() - {"text", "seed"})):
            cause = _("not with --text, where the letters decide the whole board")
            raise OptionError(others[0], cause)

    def _check_room(self, grade: str) -> None:
        least = _SMALLEST[self.rules, grade]
        short, long = sorted(self.dimensions)
        if self.wrap or self.text or any(short >= a and long >= b for a, b in least):
            return
        width, length = least[0]
        if long > length:
            cause = _(
                "{size} is too narrow for this grade: each side needs at least {least}",
                size=Size().spell(self.dimensions),
                least=width,
            )
        else:
            cause = _(
                "{size} is too small for this grade: ask for at least {least}",
                size=Size().spell(self.dimensions),
                least=Size().spell(least[-1]),
            )
        raise OptionError("difficulty", cause)


@dataclass(frozen=True)
class ReadOptions(Options):
    """Rules that take the place of those that a file gives."""

    rules: str | None = option(None, RULES, _("Rules"), _RULES_HELP)
    wrap: bool = option(*NewOptions.declared()["wrap"])

    def applied(self, board: Board) -> Board:
        """Return a board under these rules."""
        rules, wrap = self.rules or board.rules, self.wrap or board.wrap
        if (rules, wrap) == (board.rules, board.wrap):
            return board
        return Board(board.tiles, rules, wrap, board.barriers)


@dataclass(frozen=True)
class SolveOptions(Options):
    """What to find out about a board."""

    count: int | None = option(
        None, Integer(1, 10**18), _("Count"), _("Count the solutions, up to this many.")
    )
    explain: bool = option(
        False, Flag(), _("Explain"), _("List the deductions, simplest first.")
    )
    time_limit: float | None = option(
        None, Number(0, 1e9), _("Time limit"), _("Give up after this many seconds.")
    )


@dataclass(frozen=True)
class DrawOptions(Options):
    """How a board looks."""

    layout: str | None = option(
        None,
        Choice({"tiles": _("Tiles"), "worksheet": _("Worksheet")}),
        _("Layout"),
        _("A worksheet leaves room to draw the answer; PDF and --plain use it."),
    )
    plain: bool = plain_option()
    paper: str = paper_option()
    lang: str = lang_option()
