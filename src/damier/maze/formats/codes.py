"""A maze as an array of codes, which is what most files are first read into.

A code is a sum of `WALL`, `START`, `EXIT` and `WALKER`. A thin-walled maze of R rows
and C columns is 2R+1 by 2C+1 codes: cells at the odd places, walls between them.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from damier.core.errors import InputError, OutputError
from damier.core.language import Phrase, _
from damier.core.limits import check_limit
from damier.grid.lattice import MAX_CELLS, SOLID, Sides
from damier.grid.shapes import Grid, new_grid
from damier.maze.model import Gate, Maze, Position

EMPTY, WALL, START, EXIT, WALKER = 0, 1, 2, 4, 8
MAX_CODE = WALL + START + EXIT + WALKER

Codes = NDArray[np.uint8]
Blame = Callable[[Phrase, int, int], InputError]
"""Makes the error for a cause at a row and a column of codes."""

_SIDE_STEPS = ((-1, 0), (0, -1), (1, 0), (0, 1))


def blame_cell(cause: Phrase, row: int, col: int) -> InputError:
    """Return an error that points at a cell, where there is no file."""
    return InputError(_("at {row},{col}: {cause}", row=row, col=col, cause=cause))


def block_maze(codes: Codes, blame: Blame = blame_cell) -> Maze:
    """Return the block grid that codes describe."""
    start, exits, walker = _marks(codes, blame)
    return Maze.from_blocks(codes & WALL, start, exits, walker)


def thin_maze(codes: Codes, blame: Blame = blame_cell) -> Maze:
    """Return the thin-walled maze that codes describe."""
    grid = new_grid("square", codes.shape[0] // 2, codes.shape[1] // 2)
    free = np.equal(codes & WALL, 0).view(np.uint8)
    present = _beside(free, 0, 0).astype(np.bool_)
    opened: Sides = np.zeros(present.shape, np.uint8)
    for side, step in enumerate(_SIDE_STEPS):
        opened |= _beside(free, *step) << side
    opened = (opened * present).ravel()
    links = grid.links(None if present.all() else present)
    outward = opened & ~links
    gates = [
        Gate(cell, side)
        for cell in np.flatnonzero(outward).tolist()
        for side in range(4)
        if outward[cell] >> side & 1
    ]

    def cell_at(block: int) -> int:
        row, col = divmod(block, codes.shape[1])
        return min(row // 2, grid.rows - 1) * grid.cols + min(col // 2, grid.cols - 1)

    start, exits, walker = _marks(codes, blame)
    return Maze(
        grid,
        (opened | np.uint8(SOLID)) & links,
        None if start is None else cell_at(start),
        tuple(map(cell_at, exits)),
        tuple(gates),
        None if walker is None else cell_at(walker),
        trusted=True,
    )


def check_codable(grid: Grid, blocks: bool = False, woven: bool = False) -> None:
    """Refuse a maze that codes cannot hold, or that could not be read back."""
    if grid.shape != "square":
        raise OutputError(_("only a square maze fits a grid: save this one as .json"))
    if woven:
        raise OutputError(_("a grid cannot hold bridges: save this maze as .json"))
    if not blocks:
        count = (2 * grid.rows + 1) * (2 * grid.cols + 1)
        check_limit(count, MAX_CELLS, _("blocks"))


def to_codes(maze: Maze) -> Codes:
    """Return the codes of a square maze. A start or an exit stands in its gate."""
    check_codable(maze.grid, maze.blocks, maze.woven)
    if maze.blocks:
        codes = maze.solid.astype(np.uint8)
    else:
        cells = maze.cells.reshape(maze.rows, maze.cols)
        codes = np.full((2 * maze.rows + 1, 2 * maze.cols + 1), WALL, np.uint8)
        _beside(codes, 0, 0)[:] = cells == SOLID
        for side, step in enumerate(_SIDE_STEPS[:2]):
            _beside(codes, *step)[:] = ~cells >> side & 1
    doors: dict[int, list[Position]] = {}
    for gate in maze.gates:
        (row, col), (down, along) = block_of(maze, gate.cell), _SIDE_STEPS[gate.side]
        doors.setdefault(gate.cell, []).append((row + down, col + along))
        codes[row + down, col + along] = EMPTY
    if maze.start_cell is not None:
        codes[min(doors.get(maze.start_cell, [block_of(maze, maze.start_cell)]))] |= (
            START
        )
    for cell in maze.exit_cells:
        codes[max(doors.get(cell, [block_of(maze, cell)]))] |= EXIT
    if maze.walker_cell is not None:
        codes[block_of(maze, maze.walker_cell)] |= WALKER
    return codes


def block_of(maze: Maze, cell: int) -> Position:
    """Return where a cell lies among its maze's codes."""
    row, col = maze.position(cell)
    return (row, col) if maze.blocks else (2 * row + 1, 2 * col + 1)


def _beside(codes: Codes, down: int, along: int) -> Codes:
    """Return a view of the code next to each cell of a thin-walled maze."""
    rows, cols = codes.shape
    return codes[1 + down : rows - 1 + down : 2, 1 + along : cols - 1 + along : 2]


def _marks(codes: Codes, blame: Blame) -> tuple[int | None, list[int], int | None]:
    """Return the start, the exits and the walker, as flat indices of codes."""
    marked = np.flatnonzero(codes > WALL)
    if not len(marked):
        gaps = outer_gaps(codes)
        return (gaps[0][0], gaps[1], None) if len(gaps) == 2 else (None, [], None)
    found = codes.ravel()[marked]

    def refuse(faults: NDArray[np.intp], cause: Phrase) -> None:
        if len(faults):
            raise blame(cause, *divmod(int(faults[0]), codes.shape[1]))

    def having(bits: int) -> NDArray[np.intp]:
        return marked.compress(found & bits == bits)

    refuse(having(WALL | START), _("the start is inside a wall"))
    refuse(having(WALL | EXIT), _("an exit is inside a wall"))
    refuse(having(WALL | WALKER), _("the walker is inside a wall"))
    refuse(having(START)[1:], _("two starts: a maze has only one"))
    refuse(having(WALKER)[1:], _("two walkers: a maze has only one"))
    start, walker = (next(map(int, having(bit)), None) for bit in (START, WALKER))
    return start, having(EXIT).tolist(), walker


def outer_gaps(codes: Codes) -> list[list[int]]:
    """Return the blocks of each gap in the outer wall, all in reading order."""
    rows, cols = codes.shape
    if min(rows, cols) < 2:
        return []
    along, down = np.arange(cols - 1), np.arange(rows - 1) * cols
    half = np.concatenate([along, down + cols - 1])
    border = np.concatenate([half, codes.size - 1 - half])  # Clockwise.
    walls = codes.ravel()[border] == WALL
    if 2 * np.count_nonzero(walls) < len(walls):
        return []  # There is no outer wall to speak of.
    border, walls = (np.roll(ring, -walls.argmax()) for ring in (border, walls))
    runs = np.split(border, np.flatnonzero(np.diff(walls)) + 1)
    return sorted(sorted(gap.tolist()) for gap in runs[1::2])
