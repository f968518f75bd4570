"""Drawing the pages of puzzles, and of answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from damier.book.entries import Entry
from damier.book.furniture import (
    RULE,
    accent,
    footer,
    heading,
    heading_rule,
    placed,
    writing_line,
)
from damier.book.layout import HEADING_HEIGHT, NAME_HEIGHT, Grid, Layout
from damier.book.legibility import scale_in, thickened
from damier.book.lettering import GREY, paragraph
from damier.book.section import Section
from damier.core.language import _
from damier.core.levels import LEVELS
from damier.core.options import DIFFICULTY
from damier.picture.box import Box
from damier.picture.drawing import Group, Path, Shape, Text
from damier.picture.fonts import fitting_size, text_width
from damier.picture.outline import circle, join, rectangle
from damier.picture.pages import Page
from damier.picture.palette import BLACK, WHITE

_MAX_LABEL_WIDTH = 165
_MIN_HEADLINE, _MIN_ONE_LINE = 12.5, 10


@dataclass(frozen=True)
class Sheet:
    """The puzzles of a section that share a page or, with no section, the answers."""

    entries: Sequence[Entry]
    first_number: int
    grid: Grid
    section: Section | None = None


def draw_sheet(sheet: Sheet, layout: Layout, page: int) -> Page:
    """Draw the page of that number."""
    options, section = layout.options, sheet.section
    running = options.title
    if not section:
        numbers = sheet.first_number, sheet.first_number + len(sheet.entries) - 1
        aside = "–".join(map(str, dict.fromkeys(numbers)))
        shapes = heading(_("Answers").render(options.lang), layout, page, aside)
    elif layout.label_height(sheet.grid):
        title = section.title or options.title
        running = running if section.title else ""
        shapes = heading(title or section.kind.title.render(options.lang), layout, page)
    else:
        running = "  ·  ".join(filter(None, [options.title, section.title]))
        shapes = _number_heading(sheet, layout, page)
    if section:
        shapes += _instructions(sheet, section, layout, page)
    shapes += _entries(sheet, layout, page)
    return Page(*layout.paper, shapes + footer(running, layout, page))


def _number_heading(sheet: Sheet, layout: Layout, page: int) -> list[Shape]:
    """Return a lone puzzle's number on the left, and its level on the right."""
    block, entry, zoom = layout.text_block(page), sheet.entries[0], 1.15
    badge, _width = _badge(sheet.first_number, entry, layout)
    shapes: list[Shape] = [Group(badge, block.x, block.y + 11.5, zoom)]
    if not layout.options.no_level:
        level, width = _level(entry, layout)
        x = block.x + block.width - zoom * width
        shapes.append(Group(level, x, block.y + 13, zoom))
    rule = heading_rule(block._replace(y=block.y + 2), _colour(entry, layout))
    return [*shapes, rule]


def _instructions(
    sheet: Sheet, section: Section, layout: Layout, page: int
) -> list[Shape]:
    """Return what stands between the heading and the puzzles."""
    lang, shapes = layout.options.lang, list[Shape]()
    below = layout.text_block(page).trimmed(HEADING_HEIGHT + 2)
    if layout.options.name_line:
        shapes += _name_line(below._replace(height=NAME_HEIGHT - 8), lang)
        below = below.trimmed(NAME_HEIGHT)
    room = below._replace(height=sheet.grid.rules_height - 4 * sheet.grid.example)
    if sheet.grid.example and (worksheet := section.kind.worksheet):
        first = sheet.entries[0]
        strip = worksheet.example(first.puzzle, first.draw_options).strip()
        width = room.height * strip.width
        corner = room._replace(x=room.x + room.width - width, width=width)
        shapes.append(placed(strip, corner))
        room = room._replace(width=room.width - width - 10)
    alone = not (layout.label_height(sheet.grid) or sheet.grid.example)
    rules = _rules(sheet, lang)
    alone = alone and fitting_size(rules, 20, room.width, bold=True) >= _MIN_HEADLINE
    size = 0.999 * fitting_size(rules, 20 if alone else 13, room.width, alone)
    size = size if size >= _MIN_ONE_LINE else 13  # It takes two lines or more.
    return paragraph(rules, room, size, bold=alone, centred=alone) + shapes


def _rules(sheet: Sheet, lang: str) -> str:
    """Return the page's rule or, if its puzzles differ, each after its numbers."""
    numbers: dict[str, list[str]] = {}
    for number, entry in enumerate(sheet.entries, sheet.first_number):
        numbers.setdefault(entry.instruction.render(lang), []).append(str(number))
    if len(numbers) == 1:
        return next(iter(numbers))
    return " ".join(f"({', '.join(some)}) {rule}" for rule, some in numbers.items())


def _name_line(box: Box, lang: str) -> list[Shape]:
    shapes: list[Shape] = []
    for label, start, stop in ((_("Name:"), 0, 0.64), (_("Date:"), 0.68, 1)):
        text, left = label.render(lang), box.x + start * box.width
        shapes.append(Text(text, left, box.y + box.height - 4, 11, BLACK, "start"))
        left += text_width(f"{text} ", 11)
        line = box._replace(x=left, width=box.x + stop * box.width - left)
        shapes.append(writing_line(line))
    return shapes


def _entries(sheet: Sheet, layout: Layout, page: int) -> Iterator[Shape]:
    """Yield each drawing as large as its place allows, under its label."""
    grid = sheet.grid
    room, label = layout.room(grid), layout.label_height(grid)
    drawings = [
        (entry.answer if grid.answers else entry.question).drawing
        for entry in sheet.entries
    ]
    tallest = max(scale_in(each, room) * each.height for each in drawings)
    drop = (0.3 if label else 0.45) * (room[1] - tallest)
    places = layout.places(grid, page)
    for at, (drawing, place) in enumerate(zip(drawings, places, strict=False)):
        entry, scale = sheet.entries[at], scale_in(drawing, room)
        left, top = place.middle - scale * drawing.width / 2, place.y + drop
        if label:
            shapes, width = _badge(sheet.first_number + at, entry, layout)
            x = place.x
            if not grid.answers:
                x = max(x, min(left, place.x + place.width - _MAX_LABEL_WIDTH))
            if not (grid.answers or layout.options.no_level):
                shapes.append(Group(_level(entry, layout)[0], width + 8))
            yield Group(shapes, x, top + 12)
        top += label + (tallest - scale * drawing.height) / 2 * grid.answers
        yield thickened(Group(drawing.shapes, left, top, scale))


def _badge(number: int, entry: Entry, layout: Layout) -> tuple[list[Shape], float]:
    """Return a puzzle's number, from the origin rightwards, and its width."""
    width = max(22, text_width(str(number), 12, bold=True) + 12)
    pill = Path(rectangle(0, -11, width, 22, 11), _colour(entry, layout))
    return [pill, Text(str(number), width / 2, 0, 12, WHITE, bold=True)], width


def _level(entry: Entry, layout: Layout) -> tuple[list[Shape], float]:
    """Return a dot for each level, filled up to the puzzle's; or for each grade."""
    if level := entry.stats.level:
        count, filled, name = len(LEVELS), level, _("Level {level}", level=level)
    else:
        count, filled, name = 3, entry.stars, DIFFICULTY.labels[entry.stats.difficulty]
    text, colour = name.render(layout.options.lang), _colour(entry, layout)
    left = 8 + text_width(text, 10)
    dots = [circle(left + 7.5 * place, 0, 2.4) for place in range(count)]
    shapes: list[Shape] = [
        Text(text, 0, 0, 10, GREY, "start"),
        Path(join(dots), stroke=colour, width=RULE),
        Path(join(dots[:filled]), colour),
    ]
    return shapes, left + 7.5 * count - 4.5


def _colour(entry: Entry, layout: Layout) -> str:
    return accent(layout, None if layout.options.no_level else entry.stats.level)
