"""Judging moves, which are given as directions or as the numbers on the tiles."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, repeat

from damier.core.errors import InputError
from damier.core.language import _
from damier.core.options import Options, option
from damier.core.status import Status
from damier.play.rules import Move
from damier.puzzle.directions import read_directions, whole_numbers
from damier.puzzle.exercise import Exercise
from damier.puzzle.verdict import Verdict, place_name
from damier.slide.model import OPPOSITES, Board, exits
from damier.slide.notation import WAYS
from damier.slide.options import SolveOptions
from damier.slide.rules import SlideRules
from damier.slide.solve import solve

_MAX_CELLS_SOLVED = 100


@dataclass(frozen=True)
class CheckOptions(Options):
    """How answers are written."""

    notation: str = option(*SolveOptions.declared()["notation"])


def judge(board: Board, text: str, options: CheckOptions) -> Verdict:
    """Make an answer's moves. The fault is a cell: the blank's, or a tile's."""
    runs = read_directions(text)
    tiles = whole_numbers(text) if runs is None else []
    length = len(tiles) or sum(count for _way, count in runs or ())
    if not length and not board.solved:
        raise InputError(_("the answer is empty"))
    letters = (way for way, count in runs or () for way in repeat(way, count))
    rules, moves = SlideRules(board), list[Move]()
    ways, of_blank = exits(board.rows, board.cols), options.notation == "blank"
    steps: Iterable[int | str] = tiles or letters
    for step, move in enumerate(steps, 1):
        blank = rules.cells[0]

        if isinstance(move, str):
            cell = ways[blank].get(move.translate(OPPOSITES) if of_blank else move)
        else:
            cell = rules.cells[move] if 0 < move < len(rules.cells) else None
        if cell is not None and cell in ways[blank].values():
            moves.append((blank, cell))
            rules.apply((blank, cell))
            continue
        facts = {"step": step, "place": place_name(blank, board.cols)}
        if isinstance(move, int):
            reason = _(
                "move {step} names tile {tile}, which is not beside the gap at {place}",
                tile=move,
                **facts,
            )
        elif of_blank:
            reason = _("move {step} takes the gap off the board at {place}", **facts)
        else:
            reason = _(
                "move {step} finds no tile to slide {way}, into the gap at {place}",
                way=WAYS[move],
                **facts,
            )
        fault = blank if cell is None else cell
        return Verdict(board, length, reason, step, moves, (fault,))
    if rules.won:
        return Verdict(board, length, moves=moves)
    homes = board.target.tiles.ravel().tolist()
    cell = next(at for at, tile in enumerate(rules.state) if tile not in (0, homes[at]))
    reason = _(
        "the moves end with tile {tile} out of place, at {place}",
        tile=rules.state[cell],
        place=place_name(cell, board.cols),
    )
    return Verdict(board, length, reason, length + 1, moves, (cell,))


def bounds(verdict: Verdict) -> tuple[int, int]:
    """Return what a brief search proves about the length of a shortest solution."""
    board, moves = verdict.puzzle, verdict.moves
    undone = any(first == second[::-1] for first, second in pairwise(moves))
    low, high = board.manhattan, len(moves) - 2 * undone
    if low == high or board.tiles.size > _MAX_CELLS_SOLVED:
        return low, high
    low, found = _searched(board)
    return low, min(high, found)


def status(board: Board) -> Status:
    """Say by its parity whether a board has a solution."""
    return Status.SOLVED if board.solvable else Status.UNSOLVABLE


@lru_cache(maxsize=64)
def _searched(board: Board) -> tuple[int, int]:
    result = solve(board, effort=1)
    return result.lower_bound or 0, len(result.moves)


EXERCISE = Exercise(
    ("tiles",),
    lambda board: {"tiles": board.tiles.tolist(), "goal": board.target.tiles.tolist()},
)
