"""The page that explains each kind of puzzle in a book, with a worked example."""

from damier.book.entries import Entry
from damier.book.furniture import accent, footer, heading, placed
from damier.book.layout import Layout
from damier.book.lettering import paragraph
from damier.book.model import Book
from damier.book.section import Section
from damier.core.language import _
from damier.picture.box import Box
from damier.picture.drawing import Shape
from damier.picture.pages import Page
from damier.puzzle.worksheet import Example

KINDS_A_PAGE = 3


def how_to_play(book: Book, rank: int, layout: Layout, page: int) -> Page:
    """Draw the first such page, or a later one."""
    options, body = layout.options, layout.body(page)
    firsts: dict[str, tuple[Section, Entry]] = {}
    for section, entry in book:
        firsts.setdefault(section.kind.name, (section, entry))
    shown = [*firsts.values()][rank * KINDS_A_PAGE :][:KINDS_A_PAGE]
    shapes = heading(_("How to play").render(options.lang), layout, page)
    closing = []
    if book.levels:
        closing.append(_("The dots show each puzzle’s level: the more, the harder."))
    closing.append(_("Use a pencil, so that you can try again. Have fun!"))
    end = 0.9 if len(shown) > 1 else 0.86
    text = "\n".join(each.render(options.lang) for each in closing)
    size = 11 if len(shown) > 1 else 13
    shapes += paragraph(
        text, body.band(end, end + 0.1), size, centred=True, leading=1.4
    )
    for at, (section, entry) in enumerate(shown):
        box = body.band(end * at / len(shown), end * (at + 1) / len(shown))
        shapes += _lesson(section, entry, box, layout, alone=len(shown) == 1)
    return Page(*layout.paper, shapes + footer(options.title, layout, page))


def _lesson(
    section: Section, entry: Entry, box: Box, layout: Layout, alone: bool
) -> list[Shape]:
    kind, lang = section.kind, layout.options.lang
    if kind.worksheet:
        example = kind.worksheet.example(entry.puzzle, entry.draw_options)
    else:
        example = Example(
            entry.question.drawing, entry.answer.drawing, [entry.instruction]
        )
    lines = [each.render(lang) for each in example.explanation]
    if alone:
        text = "\n\n".join(lines)
        words = box.band(0.6, 0.96).trimmed(sides=0.08 * box.width)
        return [
            placed(example.strip(), box.band(0.02, 0.58)),
            *paragraph(text, words, 17, centred=True, leading=1.25),
        ]
    words = box._replace(width=0.42 * box.width).trimmed(6, 6)
    picture = Box(box.x + 0.45 * box.width, box.y, 0.55 * box.width, box.height)
    title = kind.title.render(lang)
    return [
        *paragraph(title, words._replace(height=20), 15, accent(layout), bold=True),
        *paragraph("\n".join(lines), words.trimmed(22), 12, leading=1.3),
        placed(example.strip(), picture.trimmed(14, 6)),
    ]
