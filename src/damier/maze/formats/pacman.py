"""The layouts of Berkeley's Pacman: `%` is wall, `P` the start, and a dot is food.

`G` and the digits 1 to 4 are ghosts, and `o` is a capsule. All of them stand on floor.
"""

from damier.core.language import _
from damier.core.notices import notify
from damier.maze.formats.codes import EMPTY, EXIT, START, WALL, block_maze
from damier.maze.formats.symbols import SPACE, Symbols
from damier.maze.model import Maze

_LEGEND = {"%": WALL, "P": START} | dict.fromkeys(" .oG1234", EMPTY)


def read_layout(symbols: Symbols, file: str) -> Maze | None:
    """Read a layout, but not a maze whose floor is dots and whose exit is `G`."""
    if "%" not in symbols.border:
        return None
    counts = symbols.counts
    has_spaces = SPACE in counts and SPACE not in symbols.border
    has_food = "." in counts and (has_spaces or counts["."] == 1)
    if counts.get("P") != 1 or not counts.keys() <= _LEGEND.keys():
        return None
    if not (has_food or file.lower().endswith(".lay")):
        return None
    if counts.get(".") == 1:
        notify(_("read as a Pacman layout: the dot is the exit, and ghosts are floor"))
        return block_maze(symbols.coded(_LEGEND | {".": EXIT}))
    notify(_("read as a Pacman layout, with no exit: food and ghosts are floor"))
    return block_maze(symbols.coded(_LEGEND))
