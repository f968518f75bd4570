"""A maze as a prompt: drawn in characters if it is of flat squares, or else listed."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from damier.core.language import _
from damier.grid.lattice import BOTTOM, RIGHT, SOLID, Sides
from damier.maze.answers import SIDES
from damier.maze.model import Maze
from damier.maze.rules import MazeRules
from damier.puzzle.columns import Batch, Row
from damier.puzzle.prompts import Bulk, Paragraph, Prompting, compose

Characters = NDArray[np.uint8]

_DRAWN = _(
    "Find a way through this maze, from S to E. Each cell is drawn as a dot, or as S"
    " or E; a # is not part of the maze. Between two neighbouring cells, | or - is a"
    " wall and a space is a passage; + is a corner. A move goes to the next cell up"
    " (U), down (D), left (L) or right (R), and never through a wall."
)
_BLOCKS = _(
    "Find a way through this maze, from S to E. Each character is a cell: # is a wall,"
    " and all others are free. A move goes to the next cell up (U), down (D), left (L)"
    " or right (R), and never into a wall or off the grid."
)
_AS_MOVES = _(
    "Give the moves in order, with spaces between them, such as: R R L. Any way that"
    " ends on an exit is correct, and a shortest one is best."
)
_AS_CELLS = _(
    "Give every cell on the way in order, the start and the exit included, such as:"
    " (2,5) (2,6) (1,3). Any way that ends on an exit is correct, and a shortest one"
    " is best."
)
_ACROSS, _ALONG = np.frombuffer(b"| ", np.uint8), np.frombuffer(b"- ", np.uint8)
_FLOOR = np.frombuffer(b".#", np.uint8)


def is_flat_squares(maze: Maze) -> bool:
    """Say whether a maze can be drawn in characters."""
    return (
        maze.shape == "square"
        and not maze.woven
        and maze.start_cell not in maze.exit_cells
    )


def characters(cells: Sides, starts: NDArray[Any], exits: NDArray[Any]) -> Characters:
    """Draw `[maze, row, column]` cells, with a character for each wall and corner.

    `exits` is `[maze, exit]`. Each line has its line end.
    """
    count, rows, cols = cells.shape
    drawn = np.full((count, 2 * rows + 1, 2 * cols + 2), ord("+"), np.uint8)
    drawn[:, 0, 1::2], drawn[:, 1::2, 0], drawn[..., -1] = b"-|\n"
    drawn[:, 1::2, 1:-1:2] = _FLOOR.take(cells // SOLID)
    drawn[:, 1::2, 2::2] = _ACROSS.take(cells >> RIGHT & 1)
    drawn[:, 2::2, 1:-1:2] = _ALONG.take(cells >> BOTTOM & 1)
    for mark, places in ((b"S", starts[:, None]), (b"E", exits)):
        row, col = np.divmod(places, cols)
        drawn[np.arange(count)[:, None], 2 * row + 1, 2 * col + 1] = ord(mark)
    return drawn


def characters_of(maze: Maze) -> Characters:
    """Draw one maze, without line ends."""
    cells = maze.cells.reshape(1, maze.rows, maze.cols)
    return characters(cells, np.array([maze.start_cell]), np.array([maze.exit_cells]))[
        0, :, :-1
    ]


def _paragraphs(maze: Maze) -> Iterator[Paragraph]:
    if is_flat_squares(maze):
        drawn = characters_of(maze)
        yield _BLOCKS if maze.blocks else _DRAWN
        lines = drawn[1::2, 1::2] if maze.blocks else drawn
        yield b"\n".join(line.tobytes() for line in lines).decode()
        yield _AS_MOVES
        return
    assert maze.start_cell is not None
    ends = {
        "start": _place(maze, maze.start_cell),
        "exits": " / ".join(_place(maze, cell) for cell in maze.exit_cells),
    }
    if maze.shape in SIDES:
        yield _(
            "Find a way through this maze, from {start} to {exits}. Each line gives a"
            " cell as (row,column), then every move that can be made from it: its name,"
            " and the cell that it leads to.",
            **ends,
        )
    else:
        yield _(
            "Find a way through this round maze, from {start} to {exits}. Each line"
            " gives a cell as (ring,place), then every cell that it opens onto.",
            **ends,
        )
    yield "\n".join(_listing(maze))
    yield _AS_MOVES if maze.shape in SIDES else _AS_CELLS


def _place(maze: Maze, cell: int) -> str:
    return "({},{})".format(*divmod(cell, maze.cols))


def _moves(rules: MazeRules, cell: int) -> Iterator[tuple[str, int]]:
    """Yield the name of each open side, which a circle lacks, and the cell across."""
    named = SIDES.get(rules.puzzle.shape)
    if not named:
        yield from (("", other) for other in rules.neighbours(cell))
        return
    for name, side in named.items():
        if rules.is_open(cell, side):
            yield name, rules.across(cell, side)


def _listing(maze: Maze) -> Iterator[str]:
    rules = MazeRules(maze)
    for cell in np.flatnonzero(maze.cells != SOLID).tolist():
        moves = (f"{name} {_place(maze, to)}" for name, to in _moves(rules, cell))
        yield f"{_place(maze, cell)}: {', '.join(map(str.lstrip, moves))}"


def _answer(maze: Maze, row: Row) -> str:
    route, rules = np.asarray(row["solution"]).tolist(), MazeRules(maze)
    if maze.shape not in SIDES:
        return " ".join(_place(maze, cell) for cell in route)
    return " ".join(
        next(name for name, to in _moves(rules, cell) if to == following)
        for cell, following in pairwise(route)
    )


def _bulk_for(options: Mapping[str, Any]) -> Bulk | None:
    return _bulk if options["shape"] == "square" and not options["weave"] else None


def _bulk(batch: Batch, lang: str) -> tuple[NDArray[Any], NDArray[Any]] | None:
    """Return the prompts and answers of flat square mazes of one size."""
    columns: Mapping[str, Any] = batch
    if (columns["start"] == columns["exit"]).any():  # One mark would hide the other.
        return None
    count, cols = len(columns["cols"]), int(columns["cols"][0])
    cells = columns["cells"].reshape(count, -1, cols)
    drawn = characters(cells, columns["start"], columns["exit"][:, None])
    texts = compose([_DRAWN, "\0", _AS_MOVES], lang).encode().split(b"\0")
    head, tail = (np.tile(np.frombuffer(text, np.uint8), (count, 1)) for text in texts)
    prompts = np.hstack([head, drawn.reshape(count, -1)[:, :-1], tail])
    routes, lengths = columns["solution"]
    return _as_text(prompts), _as_text(_letters(routes, lengths, cols))


def _letters(routes: NDArray[Any], lengths: NDArray[Any], cols: int) -> Characters:
    """Spell routes that lie end to end, a row each, padded with zeros."""
    by_step = np.zeros(2 * cols + 1, "<u2")
    by_step[[-1, 1, -cols, cols]] = np.frombuffer(b" L R U D", "<u2")
    steps = np.diff(routes, prepend=routes[:1])
    steps[(lengths.cumsum() - lengths)[lengths > 0]] = 0
    letters = np.zeros((len(lengths), max(2, lengths.max())), "<u2")
    letters[np.arange(letters.shape[1]) < lengths[:, None]] = by_step[steps]
    return letters.view(np.uint8)[:, 3:]  # The start is no move, and needs no space.


def _as_text(rows: Characters) -> NDArray[np.bytes_]:
    return np.ascontiguousarray(rows).view(f"S{rows.shape[1]}")[:, 0]


PROMPTING = Prompting(_paragraphs, _answer, _bulk_for)
