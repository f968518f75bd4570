"""Letters and answers in their cells, and what stands below such a maze."""

from collections.abc import Collection, Iterator, Sequence

from damier.core.secrets import letters_of
from damier.maze.draw.layout import Layout
from damier.maze.labels import Labels
from damier.maze.model import Maze
from damier.picture.blanks import above, blanks
from damier.picture.drawing import Drawing, Group, Path, Shape, Text
from damier.picture.fonts import fitting_size, wrap_within
from damier.picture.outline import circle, rectangle
from damier.picture.palette import BLACK, BLUE, INK, PLUM, WHITE, Colour

_LEADING = 1.3


def secret_of(maze: Maze, route: Sequence[int]) -> str:
    """Return the message or, if the ends have been moved, what a route spells now."""
    if not (maze.labels and maze.labels.message):
        return ""
    letters = dict(maze.labels.letters)
    spelt = "".join(letters.get(cell, "") for cell in route)
    return maze.labels.message if spelt == letters_of(maze.labels.message) else spelt


def marks(
    layout: Layout, covered: Collection[int], plain: bool
) -> Iterator[tuple[int, list[Shape]]]:
    """Yield each label's cell and shapes, about the origin, in the order of the cells.

    Where a cell may be `covered` by a route, its text stands on a white disc.
    """
    if not (labels := layout.maze.labels):
        return
    letters = dict(labels.letters)
    numbers = {each.cell: at for at, each in enumerate(labels.questions, 1)}
    signs = {at: x for each in labels.questions for at, x in labels.signs(each).items()}
    ink, blue, plum = (BLACK, BLACK, BLACK) if plain else (INK, BLUE, PLUM)
    for cell in sorted(labels.cells()):
        room = layout.room(cell)
        side = min((1.05 if layout.roads else 1.25) * room, 0.74)
        patch = rectangle(-side / 2, -0.42 * side, side, 0.84 * side, side / 4)
        if cell in numbers:
            yield cell, _badge(numbers[cell], min(1.35 * room, 0.76), plum)
        elif cell in signs:
            size = fitting_size(signs[cell], 0.72 * side, 0.86 * side, bold=True)
            sign = Text(signs[cell], 0, 0, size, blue, bold=True)
            yield (
                cell,
                [Path(patch, blue, blue, 0.04), Path(patch.scaled(0.94), WHITE), sign],
            )
        else:
            letter = Text(letters[cell], 0, 0, min(1.15 * room, 0.7), ink, bold=True)
            disc = Path(circle(0, 0, min(0.56 * room, 0.36)), WHITE)
            yield cell, [disc, letter] if cell in covered else [letter]


def label_shapes(layout: Layout, walk: Collection[int] = ()) -> list[Shape]:
    """Return the labels in their places, above any walk."""
    covered = {*map(int, walk)} if layout.maze.labels else set()
    return [
        Group(shapes, *layout.centres(cell).tolist())
        for cell, shapes in marks(layout, covered, layout.plain)
    ]


def with_footer(
    drawing: Drawing, layout: Layout, route: Sequence[int] | None
) -> Drawing:
    """Add a quiz's questions, and boxes for the message; a `route` fills them in."""
    if not (labels := layout.maze.labels):
        return drawing
    ink, solved = BLACK if layout.plain else INK, route is not None
    parts = [_questions(labels, layout.plain, solved)] if labels.questions else []
    if labels.message:
        text = labels.message if route is None else secret_of(layout.maze, route)
        parts.append(blanks(text, ink, solved))
    return above(drawing, parts)


def _badge(number: int, side: float, colour: Colour) -> list[Shape]:
    label = Text(str(number), 0, 0, 0.66 * side, WHITE, bold=True)
    return [Path(circle(0, 0, side / 2), colour), label]


def _questions(labels: Labels, plain: bool, solved: bool) -> Drawing:
    """List the questions in columns: as many as their length allows."""
    longest = max(len(question.text) for question in labels.questions)
    across = 2 if labels.tagged or longest > 24 else 3 if longest > 9 else 4
    whole = 44 if across < 4 else 36  # In font sizes.
    pitch, ink = (whole - 2) / across, BLACK if plain else INK
    shapes: list[Shape] = []
    top = 1.0
    for first in range(0, len(labels.questions), across):
        tallest = 0
        for col, question in enumerate(labels.questions[first : first + across]):
            x, width, text = 1.8 + col * pitch, pitch - 2.2, question.text
            choices = labels.choices(question)
            if solved:
                answer = dict(question.answers)[question.right]
                tag = f"{labels.signs(question)[question.right]}) " * labels.tagged
                text, choices = f"{text} → {tag}{answer}", []
            lines = [(line, True) for line in wrap_within(text, 1, width, True)]
            if (
                len(joined := "\N{NO-BREAK SPACE}\N{NO-BREAK SPACE} ".join(choices))
                < 40
            ):
                choices = [joined]
            for choice in choices:
                lines += [
                    (line, False) for line in wrap_within(choice, 1, width, False)
                ]
            badge = _badge(first + col + 1, 1.4, BLACK if plain else PLUM)
            shapes.append(Group(badge, x, top))
            shapes += [
                Text(line, x + 1.1, top + _LEADING * row, 1, ink, "start", bold)
                for row, (line, bold) in enumerate(lines)
            ]
            tallest = max(tallest, len(lines))
        top += _LEADING * tallest + 0.5
    return Drawing(whole, top - 0.5, shapes)
