"""The puzzles that `wide`, `studio` and `play` all time, and the files that they need.

Each has three scales: small, usual, and ten times the work.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from damier import maze
from damier.kinds import KINDS

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

SIDES = {
    "maze": (8, 40, 126),
    "slide": (3, 4, 13),
    "pipes": (4, 12, 38),
    "cards": (2, 4, 13),
}
KEYS = ["down", "space", "right", "space", "up", "left"]
"""They make moves in any game."""
_LETTERED_SIDES = (10, 31, 100)  # The last is the limit.


class Feature(NamedTuple):
    """Options of `new`, with one that takes each of the scales."""

    kind: str
    options: dict[str, Any]
    scales: tuple[int, ...]
    scaled: str = "size"

    def at(self, scale: int, seed: int) -> dict[str, Any]:
        """Return all the options. Any file that they name is written here."""
        if "pairs" in self.options:
            write_pairs(400, seed)
        return self.options | {self.scaled: scale, "seed": seed}

    def __str__(self) -> str:
        words = [self.kind, *self.options, self.scaled]
        return f"{' '.join(words)} {'/'.join(map(str, self.scales))}"


FEATURES = [
    *(Feature(kind, {}, sides) for kind, sides in SIDES.items()),
    *(Feature(kind, {}, (2, 6, 10), "level") for kind in ("maze", "slide", "pipes")),
    Feature("maze", {"weave": 0.6}, SIDES["maze"]),
    Feature("maze", {"mask_icon": "cat"}, (16, 40, 126)),
    Feature("maze", {"theme": "sea", "ends": "random"}, SIDES["maze"]),
    Feature("maze", {"message": "Under the rug"}, _LETTERED_SIDES),
    Feature("maze", {"pairs": "pairs.csv"}, _LETTERED_SIDES),
    Feature(
        "maze", {"mask_icon": "fish", "weave": 1, "difficulty": "hard"}, (20, 40, 126)
    ),
    Feature("slide", {"message": "Oven"}, (3, 4, 6)),
    Feature("cards", {"pairs": "pairs.csv"}, SIDES["cards"]),
]


def write_pairs(count: int, seed: int) -> None:
    """Write `pairs.csv`: sums, of which no two are equal."""
    lines = (f"{seed % 50} + {3 * n};{seed % 50 + 3 * n}\n" for n in range(count))
    Path("pairs.csv").write_text("question;answer\n" + "".join(lines))


def write_photo(side: int, seed: int) -> str:
    """Write a photo of a maze, with a hundred pixels across for each cell."""
    from maze_photos import photographed, printed

    chance = np.random.default_rng(seed)
    figure = printed(maze.generate(size=side, seed=seed), chance)
    data = photographed(figure, chance, (100 * side, 75 * side), 14 * side)
    Path("given.jpg").write_bytes(data)
    return "given.jpg"


def write_symbols(side: int, seed: int) -> str:
    """Write a maze in the symbols of `LEGEND`."""
    codes = maze.CodedGrid.from_maze(maze.generate(size=side, seed=seed)).codes
    rows = map("".join, np.array([*".XD?A"])[codes])
    Path("given.txt").write_text("\n".join(rows))
    return "given.txt"


LEGEND = "wall=X start=D exit=A"
GIVEN: list[tuple[Callable[[int, int], str], dict[str, Any], tuple[int, ...]]] = [
    (write_photo, {}, (8, 14, 44)),
    (write_symbols, {"legend": LEGEND}, SIDES["maze"]),
]
"""What writes a maze's file, the options that read it, and the sides."""


def answered(kind: str, side: int, seed: int) -> tuple[Any, Any]:
    """Return a puzzle, and a result that answers it."""
    puzzle = KINDS[kind].generate(size=side, seed=seed)
    return puzzle, KINDS[kind].solve(puzzle, **{"effort": 1} if kind == "slide" else {})
