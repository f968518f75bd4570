"""Boards as text, for a file or a terminal."""

from collections.abc import Sequence

from damier.slide.model import DEFAULT_GOAL, Board
from damier.slide.result import Result


def to_text(items: Sequence[tuple[Board, Result | None]]) -> str:
    """Return rows of numbers that read back the same; answers are comments."""
    blocks, goal = [], DEFAULT_GOAL
    for board, result in items:
        lines = [f"# goal: {board.goal}"] * (board.goal != goal)
        goal = board.goal
        lines += [" ".join(row) for row in _cells(board, "0")]
        if result:
            lines.append(f"# {result.reason or result.tally}")
        if result and result.moves:
            lines.append(f"# {result.notation}: {result.spelled}")
        blocks.append("\n".join(lines) + "\n")
    return "\n".join(blocks)


def to_terminal(board: Board, result: Result | None = None) -> str:
    """Return the board in a frame, then its moves."""
    rows = [" " + "  ".join(row) + " " for row in _cells(board, "·")]
    rule = "─" * len(rows[0])
    lines = [f"# goal: {board.goal}"] * (board.goal != DEFAULT_GOAL)
    lines += [f"╭{rule}╮", *(f"│{row}│" for row in rows), f"╰{rule}╯"]
    return "\n".join([*lines, result.spelled] if result and result.moves else lines)


def _cells(board: Board, blank: str) -> list[list[str]]:
    width = len(str(board.tiles.size - 1))
    rows = board.tiles.tolist()
    return [[f"{tile or blank:>{width}}" for tile in row] for row in rows]
