"""Several different puzzles from one seed, for `new --count`."""

from dataclasses import dataclass
from typing import Any

from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.limits import check_limit
from damier.core.options import Options, option
from damier.core.progress import task
from damier.core.seeds import derive_seed
from damier.core.values import Integer
from damier.puzzle.kind import AnyKind

MAX_CELLS = 20_000_000
_MAX_REPEATS_IN_A_ROW = 200


@dataclass(frozen=True)
class SeriesOptions(Options):
    """How many puzzles `new` makes."""

    count: int = option(
        1, Integer(1, 10_000), _("Count"), _("Make so many puzzles, all different.")
    )


def generate_series(kind: AnyKind, options: Options, count: int) -> list[Any]:
    """Return puzzles made from seeded options. The first is the one of that seed.

    The other seeds are hashed from it, so that neighbouring seeds share no puzzle.
    """
    values = options.changed()
    first = kind.generate(**values)
    if count == 1:
        return [first]
    rows, cols = kind.size(first)
    check_limit(rows * cols * count, MAX_CELLS, _("cells"))
    puzzles, draws, repeats = {first: None}, 0, 0
    with task(_("Making puzzles"), count - 1) as work:
        while len(puzzles) < count:
            draws += 1
            seed = derive_seed(values["seed"], draws)
            puzzle = kind.generate(**values | {"seed": seed})
            repeats = repeats + 1 if puzzle in puzzles else 0
            if repeats > _MAX_REPEATS_IN_A_ROW:
                cause = _(
                    "only {count} different puzzles were found: try a larger size",
                    count=len(puzzles),
                )
                raise OptionError("count", cause)
            puzzles[puzzle] = None
            work.advance(not repeats)
    return [*puzzles]
