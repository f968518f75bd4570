"""Mazes typed one character a block, and Moving AI's maps."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from damier.core.errors import InputError
from damier.core.language import Phrase, _
from damier.grid.shapes import new_grid
from damier.maze.formats.codes import EMPTY, EXIT, START, WALL, Codes, block_maze
from damier.maze.formats.lines import Line, without_titles
from damier.maze.model import Maze

MARKS = dict.fromkeys("SAPsap", START) | dict.fromkeys("EGBegb", EXIT)
FLOOR = dict.fromkeys(" .\xa0", EMPTY)

_BLOCKS = dict.fromkeys("#%█", WALL) | FLOOR | MARKS
_TERRAIN = dict.fromkeys("@OTW", WALL) | dict.fromkeys(".GS", EMPTY)
_BLOCKS_LEGEND = _("a wall is #, the start S, an exit E, and floor a space or a dot")
_TERRAIN_LEGEND = _("a wall is @, O, T or W, and floor a dot, G or S")
_SEPARATOR = re.compile(r"[,;\t]")
_MAX_GAPS = 2


def read_characters(lines: Sequence[Line]) -> Maze:
    """Read a character maze. Rows that an editor has trimmed end in floor."""
    rows = _without_separators(without_titles(lines))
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
    lines = [line._replace(text=line.text.strip().upper()) for line in lines]
    lines = [line for line in lines if line.text]
    size: dict[str, int] = {}
    for index, line in enumerate(lines[:12]):
        if found := re.fullmatch(r"(HEIGHT|WIDTH)\s+([0-9]{1,18})", line.text):
            size[found[1]] = int(found[2])
        elif line.text == "MAP" and len(size) == 2:
            rows = lines[index + 1 :]
            break
    else:
        raise lines[0].error(_('a map begins with its "height", "width", and "map"'))
    grid = new_grid("square", size["HEIGHT"], size["WIDTH"])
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
    grid = new_grid("square", len(texts), max(map(len, texts), default=0))
    table = {ord(character): code for character, code in meanings.items()}
    stranger = re.compile(f"[^{re.escape(''.join(meanings))}]")
    codes = np.zeros((grid.rows, grid.cols), np.uint8)
    for row, text, target in zip(rows, texts, codes, strict=True):
        if found := stranger.search(text):
            cause = _(
                "unknown character {character}: {legend}",
                character=repr(found[0]),
                legend=legend,
            )
            raise row.error(cause, found.start())
        target[: len(text)] = np.frombuffer(text.translate(table).encode(), np.uint8)
    return codes


def _is_walled(codes: Codes) -> bool:
    border = [codes[0], codes[-1], codes[1:-1, 0], codes[1:-1, -1]]
    gaps = np.count_nonzero(np.concatenate(border) == EMPTY)
    return bool(min(codes.shape) > 2 and gaps <= _MAX_GAPS)
