"""Mazes typed one character a block, and Moving AI's maps."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from damier.core.errors import InputError
from damier.core.language import Phrase, _
from damier.core.rows import Alphabet, Line, trimmed
from damier.grid.lattice import MAX_CELLS
from damier.grid.shapes import new_grid
from damier.maze.formats.codes import EMPTY, EXIT, START, WALL, Codes, block_maze
from damier.maze.model import Maze

MARKS = dict.fromkeys("SAPsap", START) | dict.fromkeys("EGBegb", EXIT)
FLOOR = dict.fromkeys(" .\xa0", EMPTY)
BLANK = ' \t\xa0,;"'

_BLOCKS = dict.fromkeys("#%█", WALL) | FLOOR | MARKS
_TERRAIN = dict.fromkeys("@OTW", WALL) | dict.fromkeys(".GS", EMPTY)
_BLOCKS_LEGEND = _("a wall is #, the start S, an exit E, and floor a space or a dot")
_TERRAIN_LEGEND = _("a wall is @, O, T or W, and floor a dot, G or S")
_SEPARATOR = re.compile(r"[,;\t]")
_RULE = re.compile(r"(={3,}|-{3,}|`{3,}|)")
_MAP_SIDE = re.compile(r"(?m)^(HEIGHT|WIDTH)\s+([0-9]{1,18})$")
_MAX_GAPS = 2


def drawn_rows(lines: Sequence[Line]) -> Sequence[Line]:
    """Drop the blank lines and the prose above and below a drawing."""

    def is_title(line: Line) -> bool:
        is_rule = _RULE.fullmatch(line.text.strip(BLANK))
        return bool(is_rule) or line.has_word("".join(MARKS))

    return trimmed(lines, is_title)


def read_characters(lines: Sequence[Line]) -> Maze:
    """Read a character maze. Rows that an editor has trimmed end in floor."""
    rows = _without_separators(lines)
    codes, columns = to_array(rows, _BLOCKS, _BLOCKS_LEGEND), slice(0, None, 1)
    # Only a wall all round tells blank lines, margins and spacing from floor.
    filled, used = (np.flatnonzero(codes.any(axis=axis)) for axis in (1, 0))
    if len(used):
        spaced = len(set(used % 2)) == 1
        inner = slice(int(used[0]), int(used[-1]) + 1, 2 if spaced else 1)
        if _is_walled(codes[filled, inner]):
            codes, columns = codes[filled, inner], inner
            rows = [rows[row] for row in filled.tolist()]

    def blame(cause: Phrase, row: int, col: int) -> InputError:
        return rows[row].error(cause, columns.start + col * columns.step)

    return block_maze(codes, blame)


def _without_separators(rows: Sequence[Line]) -> Sequence[Line]:
    """Join the cells of a spreadsheet's rows, in which an empty one is floor."""
    found = _SEPARATOR.search(rows[0].text)
    table = [row.text.replace('"', "").split(found[0]) for row in rows] if found else []
    if not table or any(len(cell.strip()) > 1 for cells in table for cell in cells):
        return rows
    return [
        row._replace(text="".join(cell.strip() or " " for cell in cells))
        for row, cells in zip(rows, table, strict=True)
    ]


def is_map(lines: Sequence[Line]) -> bool:
    """Tell whether a file has the header of a Moving AI map."""
    return any(line.text.lower().split() == ["type", "octile"] for line in lines[:9])


def read_map(lines: Sequence[Line]) -> Maze:
    """Read a Moving AI map, where trees and water are wall."""
    lines = [Line(line.number, line.bare.upper()) for line in lines if line.bare]
    head = [line.text for line in lines[:12]]
    size = dict(_MAP_SIDE.findall("\n".join(head)))
    if "MAP" not in head or len(size) != 2:
        raise lines[0].error(_('a map begins with its "height", "width", and "map"'))
    rows = lines[head.index("MAP") + 1 :]
    grid = new_grid("square", int(size["HEIGHT"]), int(size["WIDTH"]))
    misfits = [row for row in rows if len(row.text) != grid.cols]
    if misfits or len(rows) != grid.rows:
        cause = _(
            "the header promises {rows} rows of {cols} characters",
            rows=grid.rows,
            cols=grid.cols,
        )
        raise (misfits or lines[-1:])[0].error(cause)
    return Maze.from_blocks(to_array(rows, _TERRAIN, _TERRAIN_LEGEND))


def to_array(
    rows: Sequence[Line], meanings: Mapping[str, int], legend: Phrase
) -> Codes:
    """Return the code of each character, short rows being padded with floor."""
    texts = [row.text.rstrip("\t") for row in rows]
    indents = (len(text) - len(text.lstrip("\t")) for text in texts if text)
    if shared_tabs := min(indents, default=0):
        texts = [text.replace("\t", " ", shared_tabs) for text in texts]

    def unknown(character: str) -> Phrase:
        return _(
            "unknown character {character}: {legend}",
            character=repr(character),
            legend=legend,
        )

    return Alphabet(meanings, unknown).read(rows, texts, MAX_CELLS, pad=True)


def _is_walled(codes: Codes) -> bool:
    border = [codes[0], codes[-1], codes[1:-1, 0], codes[1:-1, -1]]
    gaps = np.count_nonzero(np.concatenate(border) == EMPTY)
    return bool(min(codes.shape) > 2 and gaps <= _MAX_GAPS)
