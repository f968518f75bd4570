"""Useful pages that bring a book to its length."""

import math
from functools import partial

from damier.book.furniture import (
    RULE,
    accent,
    footer,
    heading,
    picture_row,
    writing_line,
)
from damier.book.layout import Layout, Leaf
from damier.book.lettering import GREY, paragraph
from damier.book.model import Book
from damier.core.language import Phrase, _
from damier.picture.drawing import Path, Shape, Text
from damier.picture.outline import circle, rectangle
from damier.picture.pages import Page

_MAX_ON_A_CHART = 150
_DOT_PITCHES = (36, 28, 20)


def extra_pages(book: Book, count: int) -> list[Leaf]:
    """Return a chart of progress, grids to draw on, and a certificate to end with."""
    charted = count > 1 and book.count <= _MAX_ON_A_CHART
    first: list[Leaf] = [partial(_chart, book)] * charted
    last: list[Leaf] = [partial(_certificate, book)] * min(count, 1)
    grids = count - len(first) - len(last)
    pitches = [_DOT_PITCHES[at * len(_DOT_PITCHES) // grids] for at in range(grids)]
    return [*first, *(partial(_dot_grid, pitch) for pitch in pitches), *last]


def _chart(book: Book, layout: Layout, page: int) -> Page:
    advice = _("Colour in each puzzle’s circle once you have solved it.")
    body = layout.body(page).trimmed(34)
    cols = max(4, math.ceil(math.sqrt(book.count * body.width / body.height)))
    pitch = min(body.width / cols, body.height / math.ceil(book.count / cols))
    left, shapes = body.middle - pitch * cols / 2, list[Shape]()
    for at, (_section, entry) in enumerate(book):
        x, y = left + pitch * (at % cols + 0.5), body.y + pitch * (at // cols + 0.5)
        colour = accent(layout, entry.stats.level)
        shapes.append(Path(circle(x, y, 0.42 * pitch), stroke=colour, width=1.5))
        shapes.append(Text(str(at + 1), x, y, 0.32 * pitch, GREY, bold=True))
    return _page(_("My progress"), advice, shapes, layout, page)


def _dot_grid(pitch: int, layout: Layout, page: int) -> Page:
    advice = _("Join the dots to draw a puzzle of your own, then give it to a friend.")
    body = layout.body(page).trimmed(40, 6, 3)
    cols, rows = int(body.width // pitch), int(body.height // pitch)
    left = body.middle - pitch * cols / 2
    dots = [
        (left + pitch * col, body.y + pitch * row)
        for row in range(rows + 1)
        for col in range(cols + 1)
    ]
    grid = Path(circle(0, 0, 1.4).repeated(dots), GREY)
    return _page(_("Make your own"), advice, [grid], layout, page)


def _certificate(book: Book, layout: Layout, page: int) -> Page:
    options, frame = layout.options, layout.text_block(page).trimmed(3, 3, 3)
    block, colour = frame.trimmed(sides=0.12 * frame.width), accent(layout)

    def words(text: Phrase, top: float, size: float, bold: bool = False) -> list[Shape]:
        box = block.band(top, top + 0.1)
        return paragraph(text.render(options.lang), box, size, bold=bold, centred=True)

    characters = [each[0] for each in book.characters(3, not options.colour)]
    shapes: list[Shape] = [
        Path(rectangle(*frame, 18), stroke=colour, width=4),
        Path(rectangle(*frame.trimmed(9, 9, 9), 11), stroke=colour, width=RULE),
        *words(_("Well done!"), 0.1, 60, bold=True),
        *picture_row(characters, block.band(0.24, 0.38)),
        *words(_("This is to certify that"), 0.4, 20),
        writing_line(block.band(0, 0.58)),
        *words(_("has solved every puzzle in this book."), 0.6, 20),
        writing_line(block.band(0, 0.84).trimmed(sides=block.width / 4)),
        *words(_("Date"), 0.815, 12),
    ]
    return Page(*layout.paper, shapes)


def _page(
    title: Phrase, advice: Phrase, shapes: list[Shape], layout: Layout, page: int
) -> Page:
    lang, room = layout.options.lang, layout.body(page)._replace(height=26)
    words = heading(title.render(lang), layout, page)
    words += paragraph(advice.render(lang), room, 13)
    return Page(
        *layout.paper, words + shapes + footer(layout.options.title, layout, page)
    )
