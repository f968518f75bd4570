"""Text files of boards: rows, IDs, and the headers that give rules to rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from damier.core.errors import InputError, LimitError
from damier.core.language import _
from damier.core.source import Source
from damier.pipes.formats.rows import SEPARATORS, Line, is_drawn, read_rows, unseparated
from damier.pipes.formats.tatham import HEAD, read_id, to_id
from damier.pipes.model import Board, hex_rows

_HEADER = re.compile(
    r"(?P<key>rules|wrap)(?:\s*[:=]\s*|[\s,;]+(?=\w+$)|$)(?P<value>.*)|(?P<bare>net|loop)"
)
_SWITCH = {"": True, "yes": True, "true": True, "no": False, "false": False}
_END_COMMENT = re.compile(r"(?<=[0-9A-Fa-fvh─-╿·])[ \t]+#.*")
_HEX_WITH_DIGIT = re.compile("[A-Fa-f]*[0-9][0-9A-Fa-f]*")
_NOT_HEX_LETTER = re.compile(r"[^\W\d_A-Fa-f]")


def read_text(source: Source) -> list[Board]:
    """Return the boards of a text file."""
    reader = _Reader()
    try:
        for line in _without_title(source.text):
            reader.take(line)
        reader.finish()
    except (InputError, LimitError) as error:
        error.file = source.name
        raise
    return reader.boards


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


@dataclass
class _Reader:
    """Gathers rows into boards. A header holds until another changes it."""

    rules: str = "loop"
    wrap: bool = False
    boards: list[Board] = field(default_factory=list)
    pending: list[Line] = field(default_factory=list)
    spaces: list[Line] = field(default_factory=list)  # They may top a drawn board.
    first_rows: list[Line] = field(default_factory=list)
    commented: bool = False

    def take(self, line: Line) -> None:
        text = line.text.strip(SEPARATORS)
        if text.startswith("#"):
            self.end_board()
            self.commented |= bool(self.boards)
            self.obey(line, text.lstrip("# \t,;").lower())
        elif head := HEAD.match(line.text):
            self.end_board()
            self.boards.append(read_id(line, head))
        elif text:
            if not self.pending and is_drawn(text):
                self.pending = [
                    each for each in self.spaces if len(each.text) == len(line.text)
                ]
            self.pending.append(line)
        elif self.is_row_of_blanks(line):
            self.pending.append(line)
        else:
            self.end_board()
        if text or not line.text or self.pending:
            self.spaces.clear()
        else:
            self.spaces.append(line)

    def is_row_of_blanks(self, line: Line) -> bool:
        """Tell whether a line of spaces goes on with a drawn board."""
        above = self.pending[-1].text if self.pending else ""
        goes_on = above.isspace() or is_drawn(above)
        return goes_on and len(line.text) == len(above)

    def obey(self, line: Line, comment: str) -> None:
        header = _HEADER.fullmatch(comment)
        if not header:
            return
        value = header["bare"] or header["value"]
        if header["key"] == "wrap" and value in _SWITCH:
            self.wrap = _SWITCH[value]
        elif header["key"] != "wrap" and value in ("loop", "net"):
            self.rules = value
        else:
            cause = _(
                'expected "# rules: loop", "# rules: net", "# wrap" or "# wrap: no"'
            )
            raise InputError(cause, line=line.number)

    def end_board(self) -> None:
        if self.pending:
            self.boards.append(Board(read_rows(self.pending), self.rules, self.wrap))
            self.first_rows.append(self.pending[0])
            self.pending = []

    def finish(self) -> None:
        """End the last board, and refuse what may be one board, double-spaced."""
        self.end_board()
        sizes = {board.tiles.shape for board in self.boards}
        several = len(self.first_rows) == len(self.boards) > 1
        if several and not self.commented and sizes == {(1, self.boards[0].cols)}:
            cause = _(
                "blank lines part these rows: remove them for one board,"
                " or put a # line between boards"
            )
            raise InputError(cause, line=self.first_rows[1].number - 1)


def _without_title(text: str) -> Iterator[Line]:
    """Yield a file's lines, without end comments, or a title that cannot be a row."""
    if "#" in text:
        text = _END_COMMENT.sub("", text)
    lines = [Line(*each) for each in enumerate(text.split("\n"), 1)]
    filled = (line for line in lines if line.text.strip(SEPARATORS)[:1] not in "#")
    title, below = next(filled, None), next(filled, None)
    if title and below and _is_title(title.text, below.text):
        del lines[title.number - 1]
    return iter(lines)


def _is_title(text: str, below: str) -> bool:
    if HEAD.match(text) or _HEADER.fullmatch(text.strip(SEPARATORS).lower()):
        return False
    text, width = unseparated(text), len(unseparated(below))
    if _HEX_WITH_DIGIT.fullmatch(text[:width]):  # A row, with words after it.
        return False
    letters = len(_NOT_HEX_LETTER.findall(text))
    return letters >= max(2, len(text) / 4) and len(text) != width
