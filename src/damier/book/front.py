"""The pages that open a book."""

import math
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from damier.book.furniture import (
    RULE,
    accent,
    footer,
    heading,
    picture_row,
    writing_line,
)
from damier.book.how_to_play import KINDS_A_PAGE, how_to_play
from damier.book.layout import Layout, Leaf
from damier.book.lettering import GREY, paragraph
from damier.book.model import Book
from damier.book.prose import prose_pages
from damier.book.recipe import Recipe
from damier.core.language import _
from damier.picture.box import Box
from damier.picture.drawing import Path, Shape, Text
from damier.picture.outline import rectangle, segments
from damier.picture.pages import Page
from damier.picture.palette import BLACK

Contents = Sequence[tuple[str, int]]
"""Titles, each with its first page."""

_CONTENTS_LINES, _LINE_HEIGHT = 18, 24


def opening(book: Book, contents: Contents) -> list[Leaf]:
    """Return the pages before the first puzzle."""
    draw: dict[str, Callable[..., Page]] = {
        "title": _title_page,
        "copyright": _copyright,
        "belongs-to": _belongs_to,
        "contents": partial(_contents, contents),
        "how-to-play": how_to_play,
        "blank": lambda _book, _rank, layout, _page: layout.blank_page(),
    }
    preface = prose_pages(book.recipe.options, "preface")
    return [
        preface[rank] if name == "preface" else partial(draw[name], book, rank)
        for name, rank in _plan(book.recipe)
    ]


def opening_length(recipe: Recipe) -> int:
    """Return how many pages come before the first puzzle."""
    return len(_plan(recipe))


def _plan(recipe: Recipe) -> list[tuple[str, int]]:
    """Return what each opening page is, and its rank among its like."""
    options, sections = recipe.options, recipe.sections
    lines = len(sections) + 1 if len(sections) > 1 else 0
    kinds = {section.kind for section in sections}
    with recipe.blaming():
        prose_pages(options, "afterword")  # So that a fault in it is met early.
        counts = {
            "title": int(bool(options.title)),
            "copyright": int(bool(options.author or options.isbn or options.title)),
            "belongs-to": 1,
            "contents": math.ceil(lines / _CONTENTS_LINES),
            "preface": len(prose_pages(options, "preface")),
            "how-to-play": math.ceil(len(kinds) / KINDS_A_PAGE),
        }
    shown = counts.keys() - {*(options.without or ())}
    pages = [
        (name, rank)
        for name, count in counts.items()
        if name in (shown if options.has_front_matter else {"preface"})
        for rank in range(count)
    ]
    if options.bound and len(pages) % 2:  # Puzzles start on the right.
        pages.insert(min(3, len(pages)), ("blank", 0))
    return pages


def _title_page(book: Book, _rank: int, layout: Layout, page: int) -> Page:
    block, options = layout.text_block(page).trimmed(sides=12), layout.options
    size, lang = block.width / 8, options.lang
    centred = partial(paragraph, centred=True)
    shapes = centred(options.title, block.band(0.1, 0.36), size, accent(layout), True)
    shapes += centred(options.subtitle, block.band(0.36, 0.45), size / 3)
    characters = book.characters(3, not options.colour)
    middle = block.band(0.5, 0.67)
    shapes += picture_row([pictures[0] for pictures in characters], middle)
    if not characters:
        y = middle.y + middle.height / 3
        squares = [(middle.middle - 42 + 12 * n, y + 12 * (n % 2)) for n in range(7)]
        shapes.append(Path(rectangle(0, 0, 12, 12).repeated(squares), accent(layout)))
    facts = (each.render(lang) for each in (book.summary, book.levels) if each)
    shapes += centred("  ·  ".join(facts), block.band(0.7, 0.75), 16, GREY)
    shapes += centred(options.author, block.band(0.84, 0.92), size / 2.8, bold=True)
    return Page(*layout.paper, shapes)


def _copyright(_book: Book, _rank: int, layout: Layout, page: int) -> Page:
    options = layout.options
    lines = [
        options.title,
        options.subtitle,
        "",
        f"© {options.year or date.today().year} {options.author}",
        _("All rights reserved.").render(options.lang),
        f"\nISBN {options.isbn}" if options.isbn else "",
    ]
    lines = lines if options.subtitle else [lines[0], *lines[2:]]
    box = layout.text_block(page).band(0.74, 1)
    shapes = paragraph("\n".join(lines), box, 10, centred=True, leading=1.4)
    return Page(*layout.paper, shapes)


def _belongs_to(book: Book, _rank: int, layout: Layout, page: int) -> Page:
    block, options = layout.text_block(page), layout.options
    plate = block.band(0.3, 0.62).trimmed(sides=0.06 * block.width)
    inner, words = plate.trimmed(7, 7, 7), plate.trimmed(sides=0.1 * plate.width)
    text = _("This book belongs to").render(options.lang)
    shapes: list[Shape] = [
        Path(rectangle(*plate, 22), stroke=accent(layout), width=3),
        Path(rectangle(*inner, 16), stroke=accent(layout), width=1.6, dash=(0.01, 5)),
        *paragraph(text, words.band(0.14, 0.42), 32, bold=True, centred=True),
        writing_line(words.band(0, 0.76)),
    ]
    characters = book.characters(6, not options.colour)[-3:]
    shapes += picture_row([each[0] for each in characters], block.band(0.15, 0.29))
    goals = [each[-1] for each in characters if len(each) > 1]
    return Page(*layout.paper, shapes + picture_row(goals, block.band(0.65, 0.76)))


def _contents(
    contents: Contents, _book: Book, rank: int, layout: Layout, page: int
) -> Page:
    body = layout.body(page)
    shapes = heading(_("Contents").render(layout.options.lang), layout, page)
    right = body.x + body.width
    lines = contents[rank * _CONTENTS_LINES :][:_CONTENTS_LINES]
    for row, (title, number) in enumerate(lines):
        top = body.y + row * _LINE_HEIGHT
        bottom = top + _LINE_HEIGHT
        shapes += paragraph(title, Box(body.x, top, body.width - 40, 23), 13)
        shapes.append(Text(str(number), right, top + 11.5, 13, BLACK, "end", bold=True))
        rule = segments([body.x, bottom, right, bottom])
        shapes.append(Path(rule, stroke=GREY, width=RULE, cap="butt", dash=(1, 3)))
    return Page(*layout.paper, shapes + footer(layout.options.title, layout, page))
