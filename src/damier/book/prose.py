"""A user's own pages of text."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from unicodedata import normalize

from damier.book.furniture import footer, heading
from damier.book.layout import Layout, Leaf
from damier.book.lettering import lines_of
from damier.book.options import BookOptions
from damier.book.printers import GUTTERS
from damier.core.errors import InputError, located
from damier.core.language import _
from damier.core.limits import check_limit
from damier.core.source import Source
from damier.picture.drawing import Shape, Text
from damier.picture.fonts import check_characters
from damier.picture.pages import Page
from damier.picture.palette import BLACK

_SIZE, _LINE_HEIGHT = 13, 19
_MAX_CHARACTERS = 200_000


@lru_cache(maxsize=4)
def prose_pages(options: BookOptions, name: str) -> Sequence[Leaf]:
    """Return the pages of the file that an option names. Each heading starts one."""
    if not (source := vars(options)[name]):
        return []
    # Lines are broken for the widest gutter, so that their count is known early.
    body, leaves = Layout(options, GUTTERS[None]).body(), list[Leaf]()
    rows = int(body.height // _LINE_HEIGHT)
    for title, text in _parts(source):
        lines = lines_of(text, _SIZE, body.width)
        for start in range(0, max(1, len(lines)), rows):
            share = lines[start : start + rows]
            leaves.append(partial(_page, "" if start else title, share))
    return leaves


def _parts(source: Source) -> Iterator[tuple[str, str]]:
    """Yield each heading and its text. A line in lower case goes on from the last."""
    check_limit(len(source.text), _MAX_CHARACTERS, _("characters"), source.name)
    text = normalize("NFC", source.text).expandtabs(1)
    if not text.strip():
        raise InputError(_("there is no text in this file"), source.name)
    for number, line in enumerate(text.split("\n"), 1):
        with located(source.name, number):
            check_characters(line)
    title = ""
    for at, part in enumerate(re.split(r"(?m)^ *#+ (.{1,120})$", text)):
        if at % 2:
            title = part.strip()
        elif title or part.strip():
            yield title, re.sub(r"(?<=\S) *\n *(?=[a-zß-ÿœ])", " ", part.strip())


def _page(title: str, lines: Sequence[str], layout: Layout, page: int) -> Page:
    body = layout.body(page)
    shapes: list[Shape] = heading(title, layout, page) if title else []
    shapes += [
        Text(line, body.x, body.y + (row + 0.5) * _LINE_HEIGHT, _SIZE, BLACK, "start")
        for row, line in enumerate(lines)
        if line
    ]
    return Page(*layout.paper, shapes + footer(layout.options.title, layout, page))
