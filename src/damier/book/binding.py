"""A book's files: its pages, its key, its cover and its puzzles one by one."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from damier.book.cover import check_cover, draw_cover
from damier.book.export import check_folder, export_files
from damier.book.model import Book
from damier.book.options import COVER_OPTIONS
from damier.book.pagination import Pages, book_pages, key_pages
from damier.book.printers import page_limits
from damier.book.recipe import Recipe
from damier.book.web import book_page, check_page
from damier.core.errors import OutputError, needs_option, needs_output
from damier.core.files import check_outputs, output_format, write_files
from damier.core.language import _
from damier.core.notices import notify
from damier.core.progress import task
from damier.core.source import PathLike
from damier.picture.pages import Page

Paths = PathLike | list[Path]
"""One main file or several, such as a PDF and a web page."""


def files(
    book: Book,
    path: Paths,
    key: Path | None = None,
    cover: Path | None = None,
    export: Path | None = None,
) -> dict[Path, bytes]:
    """Return the book's PDF, with its answers at the back or in the file `key`.

    A `.html` path gives a web page instead. `export` is a folder.
    """
    made, paths = dict[Path, bytes](), _listed(path)
    if web := [each for each in paths if each.suffix.lower() == ".html"]:
        page = book_page(book.recipe, book.chapters, book.recipe.options.hints)
        made |= dict.fromkeys(web, page)
    if printed := [each for each in paths if each not in web]:
        inside = interior(book, answers=key is None)
        if cover:
            made[cover] = to_file(book, [draw_cover(book, len(inside))])
        made |= dict.fromkeys(printed, to_file(book, inside))
    if key:
        made[key] = to_file(book, key_pages(book))
    return made | (export_files(book, export) if export else {})


def check_paths(
    recipe: Recipe,
    path: Paths,
    key: Path | None = None,
    cover: Path | None = None,
    export: Path | None = None,
) -> None:
    """Refuse outputs that could not be written."""
    others = [each for each in (key, cover) if each]
    suffixes = [output_format(each, (".pdf", ".html")) for each in _listed(path)]
    if cover and ".pdf" not in suffixes:
        raise needs_output("cover", [".pdf"])
    check_page(recipe, suffixes + [output_format(each, (".pdf",)) for each in others])
    check_outputs([*_listed(path), *others], list(recipe.inputs()))
    if cover:
        check_cover(recipe)
    elif not recipe.source:  # A recipe may serve with a cover or without.
        for name in recipe.options.changed().keys() & {*COVER_OPTIONS}:
            raise needs_option(name, "cover")
    if export:
        check_folder(export)


def save(
    book: Book,
    path: Paths,
    key: PathLike | None = None,
    cover: PathLike | None = None,
    export: PathLike | None = None,
) -> None:
    """Write the files that `files` returns: all of them, or none."""
    others = [Path(each) if each else None for each in (key, cover, export)]
    check_paths(book.recipe, path, *others)
    contents, folder = files(book, path, *others), others[-1]
    if not folder or folder.is_dir():
        write_files(contents)
        return
    with suppress(OSError):  # Writing in it then says what is wrong.
        folder.mkdir()
    try:
        write_files(contents)
    except (OutputError, KeyboardInterrupt):
        with suppress(OSError):
            folder.rmdir()
        raise


def pages(book: Book, answers: bool) -> Sequence[Page]:
    """Return the pages of the puzzles alone, or of their key."""
    return key_pages(book) if answers else book_pages(book, answers=False)


def interior(book: Book, answers: bool) -> Pages:
    """Return the pages of the main file, and say so if it had to be padded."""
    inside, options = book_pages(book, answers), book.recipe.options
    if inside.added > 1 and not options.pages:
        notice = _(
            "the printer binds {least} pages or more, so {added} were added, most to"
            " draw on; --pages {least} fills the book with puzzles",
            least=page_limits(options)[0],
            added=inside.added,
        )
        notify(notice)
    return inside


def to_file(book: Book, sheets: Sequence[Page]) -> bytes:
    """Return pages as a PDF that knows the book's title and author."""
    from damier.picture.pdf import to_pdf

    options, kind = book.recipe.options, book.recipe.sections[0].kind
    title = options.title or kind.title.render(options.lang)
    with task(_("Drawing pages"), len(sheets)) as work:
        return to_pdf(work.track(sheets), title, options.author)


def _listed(path: Paths) -> list[Path]:
    return [*map(Path, path if isinstance(path, list) else [path])]
