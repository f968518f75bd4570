"""What can be asked when making, reading, solving or drawing a maze."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from damier.core.errors import OptionError, UnusedOptionError, about_option
from damier.core.language import _, verbatim
from damier.core.levels import check_one_of, level_option
from damier.core.options import (
    DIFFICULTY,
    Implied,
    Options,
    lang_option,
    option,
    plain_option,
    seed_option,
)
from damier.core.pairs.options import (
    check_pairs_given,
    columns_option,
    pairs_option,
    sheet_option,
)
from damier.core.secrets import message_option
from damier.core.source import Source
from damier.core.values import (
    PHOTO_SUFFIXES,
    Choice,
    File,
    Flag,
    Integer,
    Number,
    Position,
    Size,
    Words,
)
from damier.maze.legends import LegendType
from damier.maze.themes.options import ThemeOptions
from damier.picture.blanks import tidy_message
from damier.picture.colour_names import ColourValue
from damier.picture.icons import ICON
from damier.picture.pages import paper_option

SHAPE = Choice(
    {
        "square": _("Squares"),
        "hex": _("Hexagons"),
        "triangle": _("Triangles"),
        "circle": _("Circle"),
    }
)
ALGORITHM = Choice(
    {
        "hunt-and-kill": verbatim("Hunt-and-Kill"),
        "backtracker": _("Backtracker"),
        "wilson": verbatim("Wilson"),
        "aldous-broder": verbatim("Aldous-Broder"),
        "kruskal": verbatim("Kruskal"),
        "prim": verbatim("Prim"),
        "growing-tree": _("Growing tree"),
        "eller": verbatim("Eller"),
        "division": _("Recursive division"),
        "sidewinder": verbatim("Sidewinder"),
        "binary-tree": _("Binary tree"),
    }
)
NEED_ROWS = ("eller", "division", "sidewinder", "binary-tree")
ENDS = Choice(
    {
        "corners": _("Opposite corners"),
        "farthest": _("Farthest apart"),
        "centre": _("To the centre"),
        "random": _("Anywhere on the edge"),
    }
)


@dataclass(frozen=True)
class Style(Options):
    """How a maze is made, whatever its size and outline."""

    algorithm: str = option(
        "hunt-and-kill", ALGORITHM, _("Algorithm"), _("How the passages are carved.")
    )
    braid: float = option(
        0.0,
        Number(0, 1),
        _("Loops"),
        _("The share of dead ends to remove, from 0 to 1."),
    )
    weave: float = option(
        0.0,
        Number(0, 1),
        _("Bridges"),
        _("How often passages cross over and under, from 0 to 1; on squares."),
    )
    islands: bool = option(
        False,
        Flag(),
        _("Island"),
        _("Start beside an island, where a hand on the wall leads nowhere."),
    )
    ends: str = option(
        "corners", ENDS, _("Start and exit"), _("Where the maze begins and ends.")
    )

    def check(self) -> None:
        """Refuse ends together with an island, which places its own."""
        if self.islands and self.ends not in ("corners", None):
            raise OptionError("ends", _("--islands places the start and exit itself"))
        if self.islands and self.weave:
            cause = _("an island needs a flat maze: Pledge's rule fails on bridges")
            raise OptionError("weave", cause)

    def check_shape(self, shape: str) -> None:
        """Refuse a shape that the algorithm cannot carve."""
        if self.weave and shape != "square":
            raise OptionError("weave", _("bridges need square cells"))
        if self.algorithm in NEED_ROWS and shape != "square":
            cause = _(
                "{algorithm} needs rows of square cells; for this shape, use {others}",
                algorithm=self.algorithm,
                others=", ".join(a for a in ALGORITHM.labels if a not in NEED_ROWS),
            )
            raise OptionError("algorithm", cause)


@dataclass(frozen=True)
class _Outline(Options):
    """The cells that a maze fills."""

    size: tuple[int, int] | None = option(
        None,
        Size(),
        _("Size"),
        _("Rows by columns; for a circle, the rings. The default suits the shape."),
    )
    shape: str = option(
        Implied("square"), SHAPE, _("Shape"), _("The shape of the cells.")
    )
    mask: Source | None = option(
        None,
        File(PHOTO_SUFFIXES),
        _("Outline picture"),
        _("Fill the dark part of a picture."),
    )
    mask_text: str | None = option(
        None, Words(60), _("Outline text"), _("Fill the letters of a word or a name.")
    )
    mask_icon: str | None = option(
        None, ICON, _("Outline"), _("Fill a silhouette, named in English or French.")
    )


@dataclass(frozen=True)
class NewOptions(ThemeOptions, Style, _Outline):
    """What `generate` and `maze new` take."""

    ends: str | None = option(  # type: ignore[assignment]
        None,
        ENDS,
        _("Start and exit"),
        _("Where the maze begins and ends: corners unless told, but random in a book."),
    )
    level: int | None = level_option()
    difficulty: str | None = option(
        None, DIFFICULTY, _("Difficulty"), _("How tricky the maze is for its size.")
    )
    message: str = message_option(
        _("Set its letters along the route, with decoys on the wrong ways.")
    )
    pairs: Source | None = pairs_option(
        _("Make a quiz: at junctions, a file’s right answers show the way.")
    )
    columns: tuple[str, str] | None = columns_option()
    sheet: str = sheet_option()
    seed: int | None = seed_option()

    def check(self) -> None:
        """Refuse options that do not go together."""
        super().check()
        self._check_labels()
        self.check_shape(self.shape)
        check_one_of(self, "difficulty", "level")
        if self.mask is not None and self.mask_text is not None:
            raise OptionError("mask_text", _("give a picture or text, not both"))
        if self.mask_icon and (self.mask is not None or self.mask_text is not None):
            cause = _("give one outline only: a silhouette, a picture or text")
            raise OptionError("mask_icon", cause)
        if self.size is None:
            return
        rows, cols = self.size
        if self.shape == "circle" and rows != cols:
            raise OptionError("size", _("for a circle, give one number: its rings"))
        if self.shape == "triangle" and cols == 1 and rows > 2:
            raise OptionError("size", _("triangles need two columns to stay joined"))

    def _check_labels(self) -> None:
        if self.message:
            with about_option("message"):
                object.__setattr__(self, "message", tidy_message(self.message))
        check_pairs_given(self.pairs, self.columns, self.sheet)
        if self.labelled and (self.braid or self.islands):
            cause = _("a message or a quiz needs a maze with one route only")
            raise OptionError("braid" if self.braid else "islands", cause)

    @property
    def labelled(self) -> bool:
        """Whether anything is to be written in the cells."""
        return bool(self.message or self.pairs)

    @property
    def style(self) -> Style:
        """The options that a maze remembers."""
        return _style(self.algorithm, self.braid, self.weave, self.islands, self.ends)


# Checking options takes as long as carving a small maze.
_style = lru_cache(maxsize=16)(Style)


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

_HAND_ON_WALL = ("wall-left", "wall-right", "pledge-left", "pledge-right")
_ONLY_FOR = {
    "heading": ("bounce", *_HAND_ON_WALL, "tremaux"),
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
class ReadOptions(ThemeOptions):
    """What symbols mean; and ends, or a theme, in the place of those in a file."""

    legend: tuple[tuple[str, int], ...] | None = option(
        None,
        LegendType(),
        _("Legend"),
        _("What the file's symbols mean, such as wall=X start=D exit=A."),
    )
    from_: tuple[int, int] | None = option(*SolveOptions.declared()["from_"])
    to: tuple[int, int] | None = option(*SolveOptions.declared()["to"])


@dataclass(frozen=True)
class DrawOptions(Options):
    """What `draw` takes, and every command that writes a picture."""

    plain: bool = plain_option()
    wall_width: float = option(
        0.15,
        Number(0.03, 0.5),
        _("Wall thickness"),
        _("As a share of a cell’s width, from 0.03 to 0.5."),
    )
    wall_colour: str | None = option(
        None, ColourValue(), _("Wall colour"), _("A name such as navy, or 2f6fbd.")
    )
    floor_colour: str | None = option(
        None, ColourValue(), _("Floor colour"), _("The colour between the walls.")
    )
    route_colour: str | None = option(
        None, ColourValue(), _("Route colour"), _("The colour of a solution.")
    )
    paper: str = paper_option()
    lang: str = lang_option()

    def check(self) -> None:
        """Refuse a colour in black and white."""
        for name in self.changed():
            if self.plain and name.endswith("colour"):
                raise OptionError(name, _("this does nothing in black and white"))
