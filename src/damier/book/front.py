"""The pages that open a bound book."""

from collections.abc import Iterator, Sequence

from damier.book.layout import HEADING_HEIGHT, Box, Layout
from damier.book.lettering import GREY, paragraph
from damier.book.recipe import CONTENTS_LINES, Recipe
from damier.book.sheets import heading
from damier.core.language import _, plural
from damier.picture.drawing import Path, Text
from damier.picture.outline import rectangle, segments
from damier.picture.pages import Page
from damier.picture.palette import BLACK

_LINE_HEIGHT = 24


def front_pages(
    recipe: Recipe, layout: Layout, contents: Sequence[tuple[str, int]]
) -> Iterator[Page]:
    """Yield the title page, then the contents if there are several sections.

    Each has a blank back, so that the puzzles start on the right.
    """
    yield _title_page(layout, recipe.count)
    yield layout.blank_page()
    for sheet in range(recipe.front_pages // 2 - 1):
        yield _contents(layout, contents[sheet * CONTENTS_LINES :][:CONTENTS_LINES])
        yield layout.blank_page()


def _title_page(layout: Layout, count: int) -> Page:
    block, options = layout.text_block(), layout.options
    middle, y = block.x + block.width / 2, block.y + 0.42 * block.height
    room = Box(block.x, y - 170, block.width, 150)
    shapes = paragraph(options.title, room, 42, bold=True, centred=True)
    squares = [(middle - 42 + 12 * n, y + 12 * (n % 2)) for n in range(7)]
    shapes.append(Path(rectangle(0, 0, 12, 12).repeated(squares), BLACK))
    subtitle = plural(
        "{count} puzzle with its answer", "{count} puzzles with answers", count
    )
    shapes.append(Text(subtitle.render(options.lang), middle, y + 60, 16, GREY))
    return Page(*layout.paper, shapes)


def _contents(layout: Layout, lines: Sequence[tuple[str, int]]) -> Page:
    block = layout.text_block()
    shapes = heading(_("Contents").render(layout.options.lang), block)
    right = block.x + block.width
    for row, (title, page) in enumerate(lines):
        top = block.y + HEADING_HEIGHT + row * _LINE_HEIGHT
        bottom = top + _LINE_HEIGHT
        shapes += paragraph(title, Box(block.x, top, block.width - 40, 23), 13)
        shapes.append(Text(str(page), right, top + 11.5, 13, BLACK, "end", bold=True))
        rule = segments([block.x, bottom, right, bottom])
        shapes.append(Path(rule, stroke=GREY, width=0.8, cap="butt", dash=(1, 3)))
    return Page(*layout.paper, shapes)
