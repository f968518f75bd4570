"""Text files of boards: rows, IDs, and the headers that give rules to rows."""

import re
from collections.abc import Callable, Sequence
from itertools import chain, groupby, islice, takewhile

from damier.core.errors import InputError
from damier.core.headers import size_header
from damier.core.language import _
from damier.core.literals import grids_in
from damier.core.notices import collecting_notices, notify
from damier.core.rows import SEPARATORS, Line, clean_lines
from damier.core.source import Source
from damier.core.tatham import is_id, unsaved
from damier.pipes.formats.doubt import are_solvable
from damier.pipes.formats.phineloops import read_phineloops
from damier.pipes.formats.rows import is_drawn, read_rows, unseparated
from damier.pipes.formats.tatham import from_id, to_id
from damier.pipes.model import Board, hex_rows
from damier.pipes.options import ReadOptions
from damier.pipes.tiles import Tiles

_HEADER = re.compile(
    r"(?P<key>rules|wrap)(?:\s*[:=]\s*|[\s,;]+(?=\w+$)|$)(?P<value>.*)|(?P<bare>net|loop)"
)
_SWITCH = {"": True, "yes": True, "true": True, "no": False, "false": False}
_SIZE = re.compile(r"[0-9]+[ ,;xX×]+[0-9]+")
_MAX_TITLES = 5
_MAX_HALF = 2500  # The cells of a board worth solving to see if it is half of one.
_HEX_WITH_DIGIT = re.compile("[A-Fa-f]*[0-9][0-9A-Fa-f]*")
_NOT_HEX_LETTER = re.compile(r"[^\W\d_A-Fa-f]")


def read_text(source: Source, options: ReadOptions) -> list[Board]:
    """Return the boards of a text file."""
    if board := read_phineloops(source.text, options):
        return [board]
    lines = _without_titles(clean_lines(unsaved(source.text)))
    if grids := "[" in source.text and grids_in(source.text):
        lines = [
            line
            for line in lines
            if not line.bare and line.comment and line.number < grids[0][0].number
        ]
        lines += [row for grid in grids for row in (*grid, Line(0, "", "#"))]
    boards, parts, rows = list[Board](), list[list[Line]](), _rows(lines)
    rules, wrap = "loop", False

    def ruled(tiles: Tiles) -> Board:
        return options.applied(Board(tiles, rules, wrap))

    for are_rows, group in groupby(lines, lambda line: line.number in rows):
        if are_rows:
            parts.append([*group])
            continue
        for line in group:
            if (
                line.bare or line.comment
            ):  # Unlike a blank line, it surely ends a board.
                boards += _read_parts(parts, ruled)
                parts = []
            if line.bare:
                boards.append(from_id(line))
            else:
                rules, wrap = _obeying(line, rules, wrap)
    return boards + _read_parts(parts, ruled)


def to_text(boards: Sequence[Board]) -> str:
    """Return an ID for each net board, and hex rows for each loop board."""
    parts, wrap = [], False
    for number, board in enumerate(boards, 1):
        if board.rules == "net":
            parts.append(to_id(board) + "\n")
            continue
        lines = [] if len(boards) == 1 else ["\n" * (number > 1) + f"# board {number}"]
        if board.wrap or wrap:
            lines.append("# wrap" if board.wrap else "# wrap: no")
        wrap = board.wrap
        parts.append("\n".join([*lines, *hex_rows(board.tiles), ""]))
    return "".join(parts)


def _read_parts(
    parts: list[list[Line]], ruled: Callable[[Tiles], Board]
) -> list[Board]:
    """Read runs of rows. Blank lines part boards, unless they are slips in one."""
    if len(parts) > 1 and len(parts[0]) == 1 and _SIZE.fullmatch(parts[0][0].bare):
        sized = parts[0] + parts[1]
        if size_header(sized, [unseparated(line.text) for line in sized])[0]:
            parts = [sized, *parts[2:]]
    try:
        with collecting_notices() as notices:
            boards = [read_rows(part, ruled) for part in parts]
    except InputError:
        if parts[1:] and (joined := _joined(parts, ruled)):
            return [joined]
        raise
    if not _are_whole(boards):
        if not are_solvable(boards) and (joined := _joined(parts, ruled)):
            return [joined]
        if any(board.rows == 1 for board in boards):
            cause = _(
                "blank lines part these rows: remove them for one board,"
                " or put a # line between boards"
            )
            raise InputError(cause, line=parts[1][0].number - 1)
    for notice in notices:
        notify(notice)
    return boards


def _are_whole(boards: Sequence[Board]) -> bool:
    """Tell boards from what may be slices of one."""
    heights = {board.rows for board in boards}
    if len(boards) < 2 or len({board.cols for board in boards}) > 1:
        return True
    is_batch = len(heights) == 1 and (
        len(boards) > 2 or boards[0].tiles.size > _MAX_HALF
    )
    return heights != {1} and (is_batch or are_solvable(boards))


def _joined(parts: list[list[Line]], ruled: Callable[[Tiles], Board]) -> Board | None:
    """Return the one board that all the rows make, if it has a solution."""
    try:
        with collecting_notices() as notices:
            whole = read_rows([*chain(*parts)], ruled)
    except InputError:
        return None
    if not are_solvable([whole]):
        return None
    notify(_("the blank lines between rows were ignored: this is one board"))
    for notice in notices:
        notify(notice)
    return whole


def _without_titles(lines: list[Line]) -> list[Line]:
    """Drop the lines of words above the first board."""
    filled = [*islice((line for line in lines if line.bare), _MAX_TITLES)]
    titles = {
        line.number
        for line in takewhile(lambda line: _is_title(line, filled[-1]), filled[:-1])
    }
    return [line for line in lines if line.number not in titles] if titles else lines


def _id(line: Line) -> bool:
    return is_id(line.text + line.comment)


def _rows(lines: Sequence[Line]) -> set[int]:
    """Return the rows' line numbers. Beside a drawn row, as many spaces are one."""
    rows = {line.number for line in lines if line.bare and not _id(line)}
    for length, group in groupby(lines, lambda line: len(line.text)):
        alike = [*group]
        if length and any(is_drawn(line.text) for line in alike):
            rows.update(line.number for line in alike if line.bare or not line.comment)
    return rows


def _obeying(line: Line, rules: str, wrap: bool) -> tuple[str, bool]:
    """Return the rules and the wrap that hold below a line, which may be a header."""
    header = _HEADER.fullmatch(line.comment.strip("#" + SEPARATORS).lower())
    if not header:
        return rules, wrap
    value = header["bare"] or header["value"]
    if header["key"] == "wrap" and value in _SWITCH:
        return rules, _SWITCH[value]
    if header["key"] != "wrap" and value in ("loop", "net"):
        return value, wrap
    raise line.error(
        _('expected "# rules: loop", "# rules: net", "# wrap" or "# wrap: no"')
    )


def _is_title(line: Line, below: Line) -> bool:
    """Tell words from a row with a slip in it or words after it, and from a header."""
    if _id(line):
        return False
    text, width = unseparated(line.text), len(unseparated(below.text))
    if _HEX_WITH_DIGIT.fullmatch(text[:width]) or _HEADER.fullmatch(line.bare.lower()):
        return False
    letters = len(_NOT_HEX_LETTER.findall(text))
    return letters >= max(2, len(text) / 4) and (
        len(text) != width or letters > len(text) / 2 > 1
    )
