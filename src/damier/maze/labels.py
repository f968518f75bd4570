"""What is written in a maze's cells: a message among decoys, and a quiz."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from damier.core.errors import InputError
from damier.core.language import _
from damier.picture.blanks import tidy_message
from damier.picture.fonts import check_characters

MAX_CELLS = 10_000
MAX_TEXT = 120
_MAX_ANSWER_IN_A_CELL = 3
_TAGS = "abcdef"


class Question(NamedTuple):
    """A question at a junction, and an answer in the first cell of each onward way."""

    cell: int
    text: str
    answers: tuple[tuple[int, str], ...]
    right: int
    """The cell of the right answer."""


@dataclass(frozen=True)
class Labels:
    """Letters and questions, in the order of their cells, which tells nothing."""

    message: str = ""
    letters: tuple[tuple[int, str], ...] = ()
    questions: tuple[Question, ...] = ()

    def __post_init__(self) -> None:
        vars(self).update(
            message=tidy_message(self.message),
            letters=tuple(sorted(self.letters)),
            questions=tuple(sorted(self.questions)),
        )
        fits = bool(self.message) == bool(self.letters)
        fits &= all(
            len(x) == 1 and x.isascii() and x.isalnum() for _c, x in self.letters
        )
        for question in self.questions:
            answers = dict(question.answers)
            fits &= question.right in answers and len(answers) <= len(_TAGS)
            for text in (question.text, *answers.values()):
                check_text(text)
        cells = [*self.cells()]
        if not fits or len(cells) != len({*cells}):
            raise InputError(_("the letters or the questions are damaged"))

    def cells(self) -> Iterator[int]:
        """Yield each cell that holds something."""
        yield from (cell for cell, _letter in self.letters)
        for question in self.questions:
            yield from (question.cell, *(cell for cell, _answer in question.answers))

    @property
    def tagged(self) -> bool:
        """Whether cells hold a, b, c, since some answer is too long for one."""
        answers = (text for each in self.questions for _cell, text in each.answers)
        return max(map(len, answers), default=0) > _MAX_ANSWER_IN_A_CELL

    def signs(self, question: Question) -> dict[int, str]:
        """Return what stands in the cell of each of a question's answers."""
        if not self.tagged:
            return dict(question.answers)
        return {cell: _TAGS[at] for at, (cell, _text) in enumerate(question.answers)}

    def choices(self, question: Question) -> list[str]:
        """Return the answers that must be listed, each after its tag."""
        tags = self.signs(question)
        listed = question.answers if self.tagged else ()
        return [f"{tags[cell]})\N{NO-BREAK SPACE}{text}" for cell, text in listed]


def check_text(text: str) -> None:
    """Refuse a question or an answer that could not be printed."""
    if len(text) > MAX_TEXT:
        cause = _(
            "a question or an answer has {most} characters at most", most=MAX_TEXT
        )
        raise InputError(cause)
    check_characters(text, bold=True)
