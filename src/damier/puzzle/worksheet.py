"""How a kind of puzzle looks on paper: its question, its answer and an example."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from damier.core.language import Phrase, _
from damier.picture.drawing import Drawing, Group, Path, Shape, Text
from damier.picture.fonts import fitting_size, wrap
from damier.picture.outline import polyline
from damier.picture.palette import BLACK


class Question(NamedTuple):
    """A puzzle as it is handed out, and what to do with that drawing."""

    drawing: Drawing
    instruction: Phrase


class Example(NamedTuple):
    """A small puzzle, its answer, and how one gets from the first to the second."""

    question: Drawing
    answer: Drawing
    explanation: Sequence[Phrase]

    def strip(self) -> Drawing:
        """Return the two drawings, one unit high, with an arrow between them."""
        first = self.question.width / self.question.height
        second = self.answer.width / self.answer.height
        head = polyline([(0.12, -0.06), (0.18, 0), (0.12, 0.06)])
        arrow = (polyline([(0, 0), (0.18, 0)]) + head).moved(first + 0.05, 0.5)
        shapes: list[Shape] = [
            self.question.fitted(0, 0, first, 1),
            Path(arrow, stroke=BLACK, width=0.018),
            self.answer.fitted(first + 0.28, 0, second, 1),
        ]
        return Drawing(first + 0.28 + second, 1, shapes)


@dataclass(frozen=True)
class Worksheet:
    """A kind's drawings for paper. Each function takes the drawing options last."""

    question: Callable[[Any, Any, Any], Question]
    """Takes a puzzle and its result."""
    answer: Callable[[Any, Any, Any], Drawing]
    """Takes a puzzle and its result."""
    example: Callable[[Any, Any], Example]
    """Takes a puzzle, and returns an example that follows the same rules."""
    example_on_each_page: bool = False
    compact_question: Callable[[Any, Any], Question] | None = None
    """Takes a puzzle whose `question` is too large for its place."""
    full_page: Callable[[Any, Any, Any, float], Drawing] | None = None
    """Redraws `question` for a page of its own: takes its height over its width too."""


def under_instruction(
    question: Question, lang: str, level: int | None, example: Example | None = None
) -> Drawing:
    """Return a puzzle that stands alone, under its instruction, level and example."""
    drawing = question.drawing
    size = max(drawing.width, drawing.height) / 34
    width = max(drawing.width, 26 * size)
    strip, beside = example and example.strip(), 5 * size
    room = width - 2 * size - (strip.width * beside if strip else 0)
    lines = wrap(question.instruction.render(lang), size, room, bold=True)
    x, top = size + room / 2, max((1.3 * len(lines) + 2.5) * size, beside * bool(strip))
    shapes: list[Shape] = []
    for at, line in enumerate(lines):
        fitting = fitting_size(line, size, room, bold=True)
        shapes.append(Text(line, x, (1.2 + 1.3 * at) * size, fitting, BLACK, bold=True))
    if level:
        name = _("Level {level}", level=level).render(lang)
        shapes.append(Text(name, x, (1.4 + 1.3 * len(lines)) * size, 0.8 * size, BLACK))
    if strip:
        shapes.append(Group(strip.shapes, width - strip.width * beside, 0, beside))
    shapes.append(drawing.fitted(0, top, width, drawing.height))
    return Drawing(width, top + drawing.height, shapes)
