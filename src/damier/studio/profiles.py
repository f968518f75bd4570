"""What the studio knows of each puzzle, beyond what `kinds` says."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from damier.core.language import Phrase, _
from damier.maze import with_ends
from damier.picture.drawing import Drawing
from damier.slide.draw import draw_cut_out


@dataclass(frozen=True)
class Profile:
    """How a kind of puzzle is presented. Fields are named by their keys."""

    tab: Phrase
    invitation: Phrase
    most_cells: int
    """What a browser still shows with ease; the commands go much further."""
    everyday: tuple[str, ...]
    """The fields that are not folded away, in order."""
    everyday_in_print: tuple[str, ...]
    size: Callable[[Any], tuple[int, int]] = lambda puzzle: (puzzle.rows, puzzle.cols)
    as_solved: Callable[[Any, Any], Any] = lambda puzzle, _options: puzzle
    """Returns the puzzle that some `SolveOptions` solve."""
    one_number: tuple[str, str] | None = None
    """A field and its value under which a size is one number, not two."""
    cut_out: Callable[[Any, Any], Drawing] | None = None
    """Draws a puzzle's pieces for the scissors, given its `DrawOptions`."""


_WORKSHEET = (
    "book.count",
    "book.per_page",
    "book.difficulty",
    "book.title",
    "book.name_line",
    "size",
)

PROFILES = {
    "maze": Profile(
        _("Mazes"),
        _("Find the way from the start to the exit."),
        most_cells=300_000,
        everyday=("size", "shape", "difficulty", "mask_text", "mask", "solve.method"),
        everyday_in_print=(*_WORKSHEET, "shape"),
        as_solved=lambda maze, options: with_ends(maze, options.from_, options.to),
        one_number=("shape", "circle"),
    ),
    "slide": Profile(
        _("Sliding"),
        _("Slide the tiles back into order."),
        most_cells=10_000,
        everyday=("size", "difficulty", "picture", "numbers"),
        everyday_in_print=_WORKSHEET,
        cut_out=draw_cut_out,
    ),
    "pipes": Profile(
        _("Pipes"),
        _("Turn the tiles until every pipe meets another."),
        most_cells=10_000,
        everyday=("size", "rules", "difficulty", "wrap", "text"),
        everyday_in_print=(*_WORKSHEET, "rules"),
    ),
    "cards": Profile(
        _("Cards"),
        _("Match the keys, then turn the cards over to read a secret message."),
        most_cells=400,
        everyday=("message", "size", "difficulty", "pairs", "pictures"),
        everyday_in_print=("message", "size", "duplex", "card_size", "paper"),
        size=lambda deck: deck.frame or (1, len(deck.cards)),
    ),
}
