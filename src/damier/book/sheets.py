"""Drawing a book's pages, in black and grey."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from damier.book.entries import Entry
from damier.book.layout import (
    FOOTER_HEIGHT,
    HEADING_HEIGHT,
    LABEL_HEIGHT,
    NAME_HEIGHT,
    RULES_HEIGHT,
    Box,
    Grid,
    Layout,
)
from damier.book.legibility import scale_in, thickened
from damier.book.lettering import GREY, paragraph
from damier.book.recipe import Section
from damier.core.language import _
from damier.core.levels import LEVELS
from damier.core.options import DIFFICULTY
from damier.picture.drawing import Group, Path, Shape, Text
from damier.picture.fonts import text_width
from damier.picture.outline import circle, join, rectangle, segments
from damier.picture.pages import Page
from damier.picture.palette import BLACK, WHITE

_RULE = 0.8
_MAX_LABEL_WIDTH = 165
_NUMBER_WIDTH = 36


@dataclass(frozen=True)
class Sheet:
    """The puzzles, or the answers, that share a page."""

    section: Section
    entries: Sequence[Entry]
    first_number: int
    grid: Grid
    answers: bool


def draw_sheet(sheet: Sheet, layout: Layout, page: int) -> Page:
    """Draw the page of that number."""
    block, options, section = layout.text_block(page), layout.options, sheet.section
    lang = options.lang
    title = section.title or options.title or section.kind.title.render(lang)
    shapes = heading(title, block, _("Answers").render(lang) if sheet.answers else "")
    # Where a section's title heads the page, the book's own goes below.
    shapes += _footer(options.title if section.title else "", layout, page)
    if not sheet.answers:
        below = block.trimmed(HEADING_HEIGHT)
        if options.name_line:
            shapes += _name_line(below, lang)
            below = below.trimmed(NAME_HEIGHT)
        room = below._replace(height=RULES_HEIGHT)
        shapes += paragraph(_rules(sheet, lang), room, 11, GREY)
    return Page(*layout.paper, [*shapes, *_entries(sheet, layout, page)])


def heading(title: str, block: Box, aside: str = "") -> list[Shape]:
    """Return a title on the left and a word on the right, over a rule."""
    right, rule = block.x + block.width, block.y + HEADING_HEIGHT - 6
    width = block.width - text_width(f"   {aside}", 12, bold=True)
    shapes = paragraph(title, Box(block.x, block.y, width, 26), 19, bold=True)
    if aside:
        shapes.append(Text(aside, right, block.y + 15, 12, GREY, "end", bold=True))
    line = segments([block.x, rule, right, rule])
    return [*shapes, Path(line, stroke=BLACK, width=1.5, cap="butt")]


def _footer(title: str, layout: Layout, page: int) -> list[Shape]:
    """Return the page's number, away from the binding, and a title beside it."""
    block = layout.text_block(page)
    band = block.trimmed(block.height - FOOTER_HEIGHT + 6)
    y, room = band.y + band.height / 2, band._replace(width=band.width - _NUMBER_WIDTH)
    if layout.options.bound and page % 2 == 0:
        number = Text(str(page), band.x, y, 10, GREY, "start")
        room = room._replace(x=band.x + _NUMBER_WIDTH)
    else:
        number = Text(str(page), band.x + band.width, y, 10, GREY, "end")
    return [number, *paragraph(title, room, 9, GREY)]


def _rules(sheet: Sheet, lang: str) -> str:
    """Return the page's rule or, if its puzzles differ, each after its numbers."""
    numbers: dict[str, list[str]] = {}
    for number, entry in enumerate(sheet.entries, sheet.first_number):
        rule = sheet.section.grading.instructions(entry.puzzle).render(lang)
        numbers.setdefault(rule, []).append(str(number))
    if len(numbers) == 1:
        return next(iter(numbers))
    return " ".join(f"({', '.join(some)}) {rule}" for rule, some in numbers.items())


def _name_line(box: Box, lang: str) -> list[Shape]:
    shapes: list[Shape] = []
    y = box.y + NAME_HEIGHT - 8
    for label, start, stop in ((_("Name:"), 0, 0.64), (_("Date:"), 0.68, 1)):
        text, left = label.render(lang), box.x + start * box.width
        line = [left + text_width(f"{text} ", 11), y, box.x + stop * box.width, y]
        shapes.append(Text(text, left, y - 4, 11, BLACK, "start"))
        shapes.append(Path(segments(line), stroke=GREY, width=_RULE, cap="butt"))
    return shapes


def _entries(sheet: Sheet, layout: Layout, page: int) -> Iterator[Shape]:
    """Yield each drawing under its label, all to one scale and in level rows."""
    drawings = [
        entry.answer if sheet.answers else entry.question for entry in sheet.entries
    ]
    width, height = layout.room(sheet.grid, sheet.answers)
    scale = scale_in(drawings, width, height)
    drop = 0.35 * (height - scale * max(drawing.height for drawing in drawings))
    places = layout.places(sheet.grid, sheet.answers, page)
    for at, (drawing, place) in enumerate(zip(drawings, places, strict=False)):
        left, top = place.x + (width - scale * drawing.width) / 2, place.y + drop
        x = max(place.x, min(left, place.x + width - _MAX_LABEL_WIDTH))
        number = str(sheet.first_number + at)
        badge = max(22, text_width(number, 12, bold=True) + 12)
        yield Path(rectangle(x, top + 1, badge, 22, 11), BLACK)
        yield Text(number, x + badge / 2, top + 12, 12, WHITE, bold=True)
        if not (sheet.answers or layout.options.no_level):
            yield from _level(sheet.entries[at], x + badge, top + 12, layout)
        yield thickened(Group(drawing.shapes, left, top + LABEL_HEIGHT, scale))


def _level(entry: Entry, x: float, y: float, layout: Layout) -> list[Shape]:
    """Return a dot for each level, filled up to the puzzle's; or for each grade."""
    if level := entry.stats.level:
        count, filled, name = len(LEVELS), level, _("Level {level}", level=level)
    else:
        count, filled, name = 3, entry.stars, DIFFICULTY.labels[entry.stats.difficulty]
    text = name.render(layout.options.lang)
    left = x + 16 + text_width(text, 10)
    dots = [circle(left + 7.5 * place, y, 2.4) for place in range(count)]
    return [
        Text(text, x + 8, y, 10, GREY, "start"),
        Path(join(dots), stroke=BLACK, width=_RULE),
        Path(join(dots[:filled]), BLACK),
    ]
