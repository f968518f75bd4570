"""Each puzzle of a book as files of its own."""

import re
from pathlib import Path

from damier.book.model import Book
from damier.core.errors import OutputError
from damier.core.language import _
from damier.core.progress import task
from damier.picture.svg import to_svg

_EXPORTED = re.compile(r"\d{3,}(-answer)?\.(json|svg)")


def check_folder(folder: Path) -> None:
    """Refuse a folder that cannot be made, or in which two books would be mixed."""
    if folder.exists() and not folder.is_dir():
        raise OutputError(_("this is a file, not a folder"), str(folder))
    if not folder.parent.is_dir():
        raise OutputError(_("its folder does not exist"), str(folder))
    if any(_EXPORTED.fullmatch(path.name) for path in folder.glob("*")):
        cause = _(
            "this folder holds numbered puzzles already: empty it, or name another"
        )
        raise OutputError(cause, str(folder))


def export_files(book: Book, folder: Path) -> dict[Path, bytes]:
    """Return `001.json`, `001.svg` and `001-answer.svg`, and so on."""
    files: dict[Path, bytes] = {}
    digits = max(3, len(str(book.count)))
    with task(_("Drawing"), book.count) as work:
        for number, (section, entry) in enumerate(work.track([*book]), 1):
            name = f"{number:0{digits}}"
            alone = [(entry.puzzle, None)]
            files |= section.kind.files(
                folder / f"{name}.json", alone, entry.draw_options
            )
            for end, figure in (("", entry.question), ("-answer", entry.answer)):
                files[folder / f"{name}{end}.svg"] = to_svg(figure.drawing).encode()
    return files
