"""Text files of boards: rows, IDs, and the headers that give rules to rows."""

import re
from collections.abc import Sequence
from itertools import dropwhile, groupby

from damier.core.language import _
from damier.core.rows import SEPARATORS, Line, clean_lines
from damier.core.source import Source
from damier.pipes.formats.rows import is_drawn, read_rows, unseparated
from damier.pipes.formats.tatham import HEAD, read_id, to_id
from damier.pipes.model import Board, hex_rows

_HEADER = re.compile(
    r"(?P<key>rules|wrap)(?:\s*[:=]\s*|[\s,;]+(?=\w+$)|$)(?P<value>.*)|(?P<bare>net|loop)"
)
_SWITCH = {"": True, "yes": True, "true": True, "no": False, "false": False}
_HEX_WITH_DIGIT = re.compile("[A-Fa-f]*[0-9][0-9A-Fa-f]*")
_NOT_HEX_LETTER = re.compile(r"[^\W\d_A-Fa-f]")


def read_text(source: Source) -> list[Board]:
    """Return the boards of a text file."""
    lines = clean_lines(source.text)
    filled = (line for line in lines if line.bare)
    title, below = next(filled, None), next(filled, None)
    if title and below and not _id(title) and _is_title(title, below):
        lines.remove(title)
    boards, rules, wrap, rows = [], "loop", False, _rows(lines)
    for are_rows, group in groupby(lines, lambda line: line.number in rows):
        if are_rows:
            boards.append(Board(read_rows([*group]), rules, wrap))
        for line in () if are_rows else group:
            if head := _id(line):
                boards.append(read_id(line, head))
            else:
                rules, wrap = _obeying(line, rules, wrap)
    if len(rows) == len(boards) > 1 and len({board.cols for board in boards}) == 1:
        _refuse_double_spacing([*dropwhile(lambda line: not line.bare, lines)])
    return boards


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


def _id(line: Line) -> re.Match[str] | None:
    return HEAD.match(line.text + line.comment[:1])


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


def _refuse_double_spacing(lines: Sequence[Line]) -> None:
    """Refuse boards of one row that may be one board, unless a comment parts them."""
    if not any(_id(line) or (line.comment and not line.bare) for line in lines):
        cause = _(
            "blank lines part these rows: remove them for one board,"
            " or put a # line between boards"
        )
        raise lines[1].error(cause)


def _is_title(line: Line, below: Line) -> bool:
    """Tell words from a row with a slip in it or words after it, and from a header."""
    text, width = unseparated(line.text), len(unseparated(below.text))
    if _HEX_WITH_DIGIT.fullmatch(text[:width]) or _HEADER.fullmatch(line.bare.lower()):
        return False
    letters = len(_NOT_HEX_LETTER.findall(text))
    return letters >= max(2, len(text) / 4) and len(text) != width
