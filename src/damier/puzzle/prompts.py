"""A puzzle in words for a language model: its rules, itself, and how to answer."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from numpy.typing import NDArray

from damier.core.language import Phrase, _
from damier.puzzle.columns import Batch, Row

MAX_CELLS_PROMPTED = 1_000_000
UNSOLVABLE = "unsolvable"

Paragraph = Phrase | str
Bulk = Callable[[Batch, str], tuple[NDArray[Any], NDArray[Any]] | None]
"""Takes rows and a language. Returns their prompts and their answers, as bytes; or
`None`, to have these rows done one by one."""


@dataclass(frozen=True)
class Prompting:
    """How a kind is put to a language model."""

    paragraphs: Callable[[Any], Iterable[Paragraph]]
    """Returns all that is needed to solve a puzzle, and nothing about its solution."""
    answer: Callable[[Any, Row], str] = lambda _puzzle, row: str(row["solution"])
    """Spells the solution in a puzzle's row of a dataset, as its prompt asks."""
    bulk_for: Callable[[Mapping[str, Any]], Bulk | None] = lambda _options: None
    """Returns a way to do both for many rows at once, if a dataset's options allow."""

    def prompt(self, puzzle: Any, lang: str) -> str:
        """Return a puzzle's whole prompt."""
        return compose(self.paragraphs(puzzle), lang)


def compose(paragraphs: Iterable[Paragraph], lang: str) -> str:
    """Join a puzzle's paragraphs, and say where the answer goes."""
    texts = [p if isinstance(p, str) else p.render(lang) for p in paragraphs]
    return "\n\n".join([*texts, _closing(lang)])


@cache
def _closing(lang: str) -> str:
    # What stands between the tags is no answer, so an echo of the prompt is wrong.
    return _(
        'If there is no solution, the answer is the word "unsolvable". End your reply'
        " with one answer, written like this: <answer>YOUR ANSWER</answer>"
    ).render(lang)
