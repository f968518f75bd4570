"""Reading and writing boards, in whichever format a file has."""

from typing import Any

from damier.core.documents import read_documents
from damier.core.errors import InputError
from damier.core.language import _
from damier.core.source import PathLike, Source, read_source
from damier.picture.export import Writer
from damier.pipes.draw import draw_for
from damier.pipes.formats.document import from_json, to_json
from damier.pipes.formats.terminal import to_terminal
from damier.pipes.formats.text import read_text, to_text
from damier.pipes.model import Board
from damier.pipes.options import DrawOptions, ReadOptions
from damier.pipes.result import Result, shown

__all__ = ["WRITER", "from_json", "load", "load_all", "save", "to_json"]

WRITER: Writer[Board, Result, DrawOptions] = Writer(
    draw_options=DrawOptions,
    to_json=to_json,
    to_text=lambda items: to_text([shown(*item) for item in items]),
    to_terminal=lambda board, result: to_terminal(shown(board, result)),
    to_drawings=lambda *request: [draw_for(*request)],
)
save = WRITER.save


def load_all(file: PathLike | Source, **options: Any) -> list[Board]:
    """Read every board in a file; `rules` and `wrap` override what it says."""
    reading, source = ReadOptions.build(options), read_source(file)
    if source.text.lstrip().startswith("{"):
        boards = [from_json(document) for document in read_documents(source)]
    else:
        boards = read_text(source)
    if not boards:
        raise InputError(_("there is no board in this file"), source.name)
    try:
        return [reading.applied(board) for board in boards]
    except InputError as error:
        raise InputError(error.cause, source.name) from error


def load(file: PathLike | Source, **options: Any) -> Board:
    """Read a file that holds one board."""
    source = read_source(file)
    board, *others = load_all(source, **options)
    if others:
        cause = _("there are several boards here: read them with load_all")
        raise InputError(cause, source.name)
    return board
