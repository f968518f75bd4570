"""Reading and writing boards."""

from typing import Any

from damier.core.documents import Document, envelope, read_documents
from damier.core.errors import DamierError, InputError
from damier.core.language import _
from damier.core.source import PathLike, Source, read_source
from damier.picture.drawing import Drawing
from damier.picture.export import Writer
from damier.slide.draw import draw_board, draw_cut_out
from damier.slide.formats.reading import read_text
from damier.slide.formats.writing import to_terminal, to_text
from damier.slide.model import DEFAULT_GOAL, Board
from damier.slide.options import DrawOptions, ReadOptions
from damier.slide.result import Result

_VERSION = 1


def load_all(file: PathLike | Source, **options: Any) -> list[Board]:
    """Read every board in a file. `size` and `goal` say what it leaves unsaid."""
    source, given = read_source(file), ReadOptions.build(options)
    if source.text.lstrip().startswith('{"') or '"format"' in source.text:
        return [from_json(document, given) for document in read_documents(source)]
    return read_text(source, given)


def load(file: PathLike | Source, **options: Any) -> Board:
    """Read the one board in a file."""
    source = read_source(file)
    first, *others = load_all(source, **options)
    if others:
        cause = _("it holds {count} boards, not one", count=len(others) + 1)
        raise InputError(cause, source.name)
    return first


def parse(text: str, **options: Any) -> Board:
    """Read a board from a string, such as `1 2 3/4 5 6/7 0 8`."""
    return load(Source("<text>", text.encode(errors="replace")), **options)


def to_json(board: Board) -> dict[str, Any]:
    """Return a board's JSON object."""
    saved = envelope("slide", _VERSION, goal=board.goal, tiles=board.tiles.tolist())
    return saved | ({"scramble": board.scramble} if board.scramble else {})


def from_json(document: Document, given: ReadOptions | None = None) -> Board:
    """Return the board in a JSON object."""
    given = given or ReadOptions()
    document.expect("slide", _VERSION)
    tiles = document.get("tiles", list)
    goal = document.get("goal", str, DEFAULT_GOAL)
    scramble = document.get("scramble", str, "")
    try:
        board = Board(tiles, goal, scramble)
    except DamierError as error:
        raise type(error)(error.cause, document.file, document.line) from error
    return Board(tiles, given.goal) if given.goal and given.goal != goal else board


def _to_drawings(
    board: Board, result: Result | None, draw_options: DrawOptions, suffix: str
) -> list[Drawing]:
    if suffix == ".pdf" and result is None:
        return [draw_cut_out(board, draw_options)]
    return [draw_board(board, result, draw_options)]


WRITER: Writer[Board, Result, DrawOptions] = Writer(
    DrawOptions, to_json, to_text, to_terminal, _to_drawings
)
save = WRITER.save
