"""Laying out animations side by side, alike in a window and in a GIF."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from damier.core.language import _
from damier.picture.box import Box
from damier.picture.drawing import Drawing, Path, Shape, Text
from damier.picture.fonts import fitting_size, text_width, wrap
from damier.picture.outline import rectangle
from damier.picture.palette import INK, SAND, SLATE, WHITE, Colour
from damier.play.animation import Animation, Frame, shared_legend

# The heights of the words above and below a board, in lines of text.
_HEAD, _FOOT = 2.5, 4.5


class Panel(NamedTuple):
    """An animation's place: its card, the board within, and the size of its text."""

    animation: Animation
    card: Box
    board: Box
    zoom: float
    text_size: float

    def words(self, frame: Frame, step: int, lang: str) -> list[Text]:
        """Return the title, the caption, the step count and the facts."""
        card, size = self.card, self.text_size
        middle, room = card.x + card.width / 2, card.width - 2 * size
        foot = card.y + card.height - _FOOT * size

        def line(text: str, y: float, scale: float, ink: Colour, bold: bool) -> Text:
            fitted = fitting_size(text, scale * size, room, bold)
            return Text(text, middle, y, fitted, ink, bold=bold)

        count = self.animation.progress(step)
        facts = [_("{name}: {value}", name=n, value=v) for n, v in frame.facts]
        figures = "   ·   ".join(each.render(lang) for each in [count, *facts])
        first, *rest = wrap(frame.caption.render(lang), size, room) or [""]
        caption = [first, " ".join(rest)] if rest else [first]
        top = foot + size * (0.9 if rest else 1.4)
        return [
            line(
                self.animation.title.render(lang), card.y + 1.4 * size, 1.2, INK, True
            ),
            *(
                line(text, top + 1.2 * size * row, 1, INK, False)
                for row, text in enumerate(caption)
            ),
            line(figures, foot + 3.4 * size, 0.9, SLATE, True),
        ]


def lay_out(
    animations: Sequence[Animation], width: int, height: int, size: float, lang: str
) -> tuple[list[Panel], Drawing]:
    """Return the panels, and all that never changes: cards, boards and legend."""
    entries, margin = shared_legend(animations, lang), round(0.6 * size)
    foot = 2 * size if entries else margin
    room = Box(margin, margin, width - 2 * margin, height - margin - foot)
    panels = arrange(animations, room, size)
    shapes = [*_legend(entries, Box(0, height - foot, width, foot), 0.85 * size)]
    for panel in panels:
        drawing = panel.animation.background
        card = Path(rectangle(*panel.card, margin), drawing.background or WHITE)
        shapes += [card, drawing.fitted(*panel.board)]
    return panels, Drawing(width, height, shapes, SAND)


def arrange(animations: Sequence[Animation], box: Box, size: float) -> list[Panel]:
    """Share a box among animations, in the grid that makes their boards largest."""
    grids = (
        [*_grid(animations, box, size, columns)]
        for columns in range(len(animations), 0, -1)
    )
    return max(grids, key=lambda panels: panels[0].zoom)


def _grid(
    animations: Sequence[Animation], box: Box, size: float, columns: int
) -> Iterator[Panel]:
    rows, gap = math.ceil(len(animations) / columns), 0.6 * size
    width = (box.width - gap * (columns - 1)) / columns
    height = (box.height - gap * (rows - 1)) / rows
    size = min(size, max(0.55 * size, min(width / 22, height / 22)))
    free = Box(size / 2, _HEAD * size, width - size, height - (_HEAD + _FOOT) * size)
    for index, animation in enumerate(animations):
        row, column = divmod(index, columns)
        x, y = box.x + column * (width + gap), box.y + row * (height + gap)
        drawing = animation.background
        zoom = min(
            max(free.width, 1) / drawing.width, max(free.height, 1) / drawing.height
        )
        board = Box(
            round(x + free.x + (free.width - drawing.width * zoom) / 2),
            round(y + free.y + (free.height - drawing.height * zoom) / 2),
            drawing.width * zoom,
            drawing.height * zoom,
        )
        yield Panel(animation, Box(x, y, width, height), board, zoom, size)


def _legend(
    entries: Sequence[tuple[Colour, str]], box: Box, size: float
) -> Iterator[Shape]:
    """Yield a swatch and a label for each entry, centred in a box."""
    widths = [text_width(label, 1) + 2.6 for _colour, label in entries]
    size = min(size, box.width / (sum(widths) or 1))
    x, y = box.x + (box.width - (sum(widths) - 1.4) * size) / 2, box.y + box.height / 2
    for (colour, label), width in zip(entries, widths, strict=True):
        yield Path(rectangle(x, y - 0.4 * size, 0.8 * size, 0.8 * size, 3), colour)
        yield Text(label, x + 1.2 * size, y, size, INK, "start")
        x += width * size
