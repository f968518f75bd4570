"""The maps of Moving AI's pathfinding benchmarks."""

import re
from collections.abc import Sequence

from damier.core.language import _
from damier.core.rows import Line
from damier.grid.shapes import new_grid
from damier.maze.formats.codes import EMPTY, WALL
from damier.maze.formats.legend import known_codes
from damier.maze.formats.symbols import Symbols
from damier.maze.model import Maze

_TERRAIN = dict.fromkeys("@OTW", WALL) | dict.fromkeys(".GS", EMPTY)
_LEGEND = _("a wall is @, O, T or W, and floor a dot, G or S")
_MAP_SIDE = re.compile(r"(?m)^(HEIGHT|WIDTH)\s+([0-9]{1,18})$")


def read_map(lines: Sequence[Line]) -> Maze | None:
    """Read a file that has a map's header. Trees and water are wall."""
    if not any(line.text.lower().split() == ["type", "octile"] for line in lines[:9]):
        return None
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
    symbols = Symbols.of(rows, [row.text for row in rows])
    return Maze.from_blocks(known_codes(symbols, _TERRAIN, _LEGEND))
