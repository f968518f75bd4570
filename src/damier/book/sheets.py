"""Drawing a book's pages, in black and grey."""

from collections.abc import Sequence
from dataclasses import dataclass

from damier.book.entries import Entry
from damier.book.layout import (
    HEADING_HEIGHT,
    LABEL_HEIGHT,
    NAME_HEIGHT,
    RULES_HEIGHT,
    Box,
    Layout,
)
from damier.book.legibility import SMALLEST_TEXT, scale_in, thickened
from damier.book.recipe import Section
from damier.core.language import _, plural
from damier.core.options import DIFFICULTY
from damier.picture.drawing import Path, Shape, Text
from damier.picture.fonts import fitting_size, text_width, wrap
from damier.picture.outline import circle, join, rectangle, segments
from damier.picture.pages import Page
from damier.picture.palette import BLACK, WHITE

_GREY = "#555555"
_RULE = 0.8


@dataclass(frozen=True)
class Sheet:
    """The puzzles, or the answers, that share a page."""

    section: Section
    entries: Sequence[Entry]
    first_number: int
    per_page: int
    answers: bool


def draw_sheet(sheet: Sheet, layout: Layout, page: int) -> Page:
    """Draw the page of that number."""
    block, lang = layout.text_block(page), layout.options.lang
    shapes = _heading(sheet, layout, block) + _footer(sheet, layout, block, page)
    if not sheet.answers:
        below = block.trimmed(HEADING_HEIGHT)
        if layout.options.name_line:
            shapes += _name_line(below, lang)
            below = below.trimmed(NAME_HEIGHT)
        rules = sheet.section.package.instructions(sheet.entries[0].puzzle)
        shapes += _fitted(rules.render(lang), below, RULES_HEIGHT / 2, 11, _GREY)
    places = layout.places(sheet.per_page, sheet.answers, page)
    for offset, (entry, place) in enumerate(zip(sheet.entries, places, strict=False)):
        shapes += _entry(entry, sheet.first_number + offset, place, sheet, lang)
    return Page(*layout.paper, shapes)


def draw_title_page(layout: Layout, count: int) -> Page:
    """Draw the first page of a bound book."""
    block, options = layout.text_block(), layout.options
    middle, words = block.x + block.width / 2, options.title.split()
    size = min(fitting_size(word, 34, block.width, True) for word in words)
    size = max(SMALLEST_TEXT, size if len(options.title) < 60 else min(size, 22))
    lines = wrap(options.title, size, block.width, bold=True)
    y = block.y + 0.3 * block.height
    shapes: list[Shape] = [
        Text(line, middle, y - (len(lines) - row) * 1.15 * size, size, BLACK, bold=True)
        for row, line in enumerate(lines)
    ]
    squares = [(middle - 25 + 10 * n, y - 10 + 10 * (n % 2)) for n in range(5)]
    shapes.append(Path(rectangle(0, 0, 10, 10).repeated(squares), BLACK))
    subtitle = plural(
        "{count} puzzle with its answer", "{count} puzzles with answers", count
    )
    shapes.append(Text(subtitle.render(options.lang), middle, y + 36, 14, _GREY))
    return Page(*layout.paper, shapes)


def _heading(sheet: Sheet, layout: Layout, block: Box) -> list[Shape]:
    """Return the title on the left and what the page holds on the right."""
    options, section = layout.options, sheet.section
    kind = section.kind.title.render(options.lang)
    title = section.title or options.title or kind
    aside = _("Answers").render(options.lang) if sheet.answers else ""
    right, rule = block.x + block.width, block.y + HEADING_HEIGHT - 6
    room = block._replace(width=block.width - text_width(f"  {aside}", 12, bold=True))
    shapes = _fitted(title, room, 13, 19, BLACK, bold=True)
    if aside:
        shapes.append(Text(aside, right, block.y + 15, 12, _GREY, "end", bold=True))
    line = segments([block.x, rule, right, rule])
    return [*shapes, Path(line, stroke=BLACK, width=1.5, cap="butt")]


def _footer(sheet: Sheet, layout: Layout, block: Box, page: int) -> list[Shape]:
    y = block.y + block.height - 9
    # Where a section's title heads the page, the book's own goes here.
    title = layout.options.title if sheet.section.title else ""
    if layout.options.bound and page % 2 == 0:
        number, room = Text(str(page), block.x, y, 10, _GREY, "start"), block.x + 30
    else:
        number, room = (
            Text(str(page), block.x + block.width, y, 10, _GREY, "end"),
            block.x,
        )
    return [number, *_fitted(title, Box(room, y, block.width - 30, 0), 0, 9, _GREY)]


def _name_line(box: Box, lang: str) -> list[Shape]:
    shapes: list[Shape] = []
    y = box.y + NAME_HEIGHT - 8
    for label, start, stop in ((_("Name:"), 0, 0.64), (_("Date:"), 0.68, 1)):
        text, left = label.render(lang), box.x + start * box.width
        line = [left + text_width(f"{text} ", 11), y, box.x + stop * box.width, y]
        shapes.append(Text(text, left, y - 4, 11, BLACK, "start"))
        shapes.append(Path(segments(line), stroke=_GREY, width=_RULE, cap="butt"))
    return shapes


def _fitted(
    text: str, box: Box, drop: float, size: float, colour: str, bold: bool = False
) -> list[Shape]:
    """Return a line that is shrunk to a box or, if that is too small, wrapped."""
    size = max(SMALLEST_TEXT + 0.1, fitting_size(text, size, box.width - 0.01, bold))
    lines = wrap(text, size, box.width, bold)
    top = box.y + drop - (len(lines) - 1) * size * 0.6
    return [
        Text(line, box.x, top + row * size * 1.2, size, colour, "start", bold)
        for row, line in enumerate(lines)
    ]


def _entry(
    entry: Entry, number: int, place: Box, sheet: Sheet, lang: str
) -> list[Shape]:
    """Return a drawing under its label, the two centred in their place."""
    drawing = entry.answer if sheet.answers else entry.question
    scale = scale_in(drawing, place.trimmed(LABEL_HEIGHT))
    width, height = drawing.width * scale, drawing.height * scale
    top = place.y + (place.height - LABEL_HEIGHT - height) * 0.35
    placed = drawing.fitted(place.x, top + LABEL_HEIGHT, place.width, height)
    span = min(place.width, max(width, 130))
    label = Box(place.x + (place.width - span) / 2, top, span, LABEL_HEIGHT)
    shapes = [*_badge(number, label), thickened(placed)]
    return shapes if sheet.answers else shapes + _grade(entry, label, lang)


def _badge(number: int, label: Box) -> list[Shape]:
    width = max(22, text_width(str(number), 12, bold=True) + 12)
    return [
        Path(rectangle(label.x, label.y + 1, width, 22, 11), BLACK),
        Text(str(number), label.x + width / 2, label.y + 12, 12, WHITE, bold=True),
    ]


def _grade(entry: Entry, label: Box, lang: str) -> list[Shape]:
    right, y = label.x + label.width, label.y + 12
    dots = [circle(right - 26 + 11 * place, y, 3.5) for place in range(3)]
    name = DIFFICULTY.labels[entry.stats.difficulty].render(lang)
    return [
        Text(name, right - 36, y, 10, _GREY, "end"),
        Path(join(dots), stroke=BLACK, width=_RULE),
        Path(join(dots[: entry.stars]), BLACK),
    ]
