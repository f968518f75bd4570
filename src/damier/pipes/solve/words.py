"""Deductions and refutations in words. People count rows and columns from 1."""

from typing import Any

from damier.core.language import Phrase, _
from damier.core.options import DIFFICULTY
from damier.pipes.model import Board
from damier.pipes.solve.deduction import KINDS
from damier.pipes.solve.propagation import CUT_OFF, CYCLE_CLOSED, MISFIT, Cells
from damier.pipes.tiles import BLANK, CORNER, CROSS, END, SHAPES, SIDES, STRAIGHT, TEE

GRADE_NAMES = {
    **DIFFICULTY.labels,
    "guesswork": _("Needs guessing"),
    "unsolvable": _("No solution"),
}
KIND_NAMES = {
    "fixed": _("Blank or cross"),
    "border": _("By the border"),
    "neighbours": _("By the neighbours"),
    "ends": _("Two ends"),
    "shared-side": _("Shared side"),
    "cycle": _("No cycle"),
    "isolation": _("Nothing cut off"),
    "lookahead": _("Looking ahead"),
    "guess": _("Guess"),
}
_NAMES = {
    BLANK: _("the blank"),
    END: _("the end"),
    CORNER: _("the corner"),
    STRAIGHT: _("the straight"),
    TEE: _("the tee"),
    CROSS: _("the cross"),
}
_WAYS = (_("upwards"), _("to the left"), _("downwards"), _("to the right"))
_CAUSES = {
    "border": _("Only one rotation keeps clear of the border"),
    "neighbours": _("Only one rotation fits its neighbours"),
    "ends": _("Two ends joined together would be cut off"),
    "shared-side": _("All the rotations that fit agree on this"),
    "cycle": _("Anything else would close a cycle"),
    "isolation": _("Anything else would cut off part of the network"),
    "guess": _("No deduction is left, so this is a choice that works"),
}
_BARRED = _("Only one rotation keeps clear of the barriers and the border")


def deduction(board: Board, step: Any) -> Phrase:
    """Tell a step that the reasoner recorded."""
    cell, kind = int(step["cell"]), KINDS[step["kind"]]
    tile = _tile_at(board, cell)
    if kind == "fixed":
        return _("Turning changes nothing for {tile}.", tile=tile)
    claim = _claim(step)
    if kind == "lookahead":
        return _(
            "Suppose that {tile} points {ways}. A few steps later, {fault}."
            " So the first tile {claim}.",
            tile=tile,
            ways=_ways(int(step["tried"])),
            fault=contradiction(board, int(step["culprit"]), int(step["fault"])),
            claim=claim,
        )
    barred = board.barriers is not None and board.barriers.flat[cell]
    cause = _BARRED if kind == "border" and barred else _CAUSES[kind]
    return _("{cause}: {tile} {claim}.", cause=cause, tile=tile, claim=claim)


def brief_lookahead(step: Any) -> Phrase:
    """Tell a lookahead where its two tiles are shown, and need no naming."""
    return _(
        "Pointing {ways} would lead to a contradiction: this tile {claim}.",
        ways=_ways(int(step["tried"])),
        claim=_claim(step),
    )


def contradiction(board: Board, cell: int, fault: int) -> Phrase:
    """Tell what goes wrong at a tile."""
    tile = _tile_at(board, cell)
    return {
        MISFIT: _("no rotation fits {tile}", tile=tile),
        CYCLE_CLOSED: _("{tile} has to close a cycle", tile=tile),
        CUT_OFF: _("{tile} has to cut off part of the network", tile=tile),
    }[fault]


def not_tree_sized(tiles: int, connectors: int) -> Phrase:
    """Tell that a net has too many connectors, or too few."""
    return _(
        "one network without a cycle has {needed} connectors on {tiles} tiles,"
        " but this board has {found}",
        tiles=tiles,
        needed=2 * (tiles - 1),
        found=connectors,
    )


def odd(board: Board, cells: Cells, connectors: int) -> Phrase:
    """Tell that a component's connectors are odd in number."""
    return _(
        "{part} have {found} connectors left to pair, an odd number",
        part=_component(board, cells),
        found=connectors,
    )


def unbalanced(board: Board, cells: Cells, black: int, white: int) -> Phrase:
    """Tell that a component's connectors differ between a chessboard's colours."""
    return _(
        "on a chessboard each link joins a black cell to a white one, but {part}"
        " have {black} connectors left on black and {white} on white",
        part=_component(board, cells),
        black=black,
        white=white,
    )


def crowded(board: Board, cell: int) -> Phrase:
    """Tell that the connectors around a tile outnumber their possible partners."""
    return _(
        "in the region of {tile}, the black and white cells of a chessboard differ in"
        " connectors by more than the ways out of it can make up",
        tile=_tile_at(board, cell),
    )


def exhausted(board: Board, cells: Cells) -> Phrase:
    """Tell that search has refuted a component."""
    return _("{part} fail however they are turned", part=_component(board, cells))


def _claim(step: Any) -> Phrase:
    """Tell a placed tile's connectors, or else the sides that a step decided."""
    after = int(step["after"])
    placed = (after | after >> 4) & CROSS == CROSS
    facts = after & CROSS if placed else after & ~int(step["before"])
    opened, closed = facts & CROSS, facts >> 4
    if not closed:
        return _("points {ways}", ways=_ways(opened))
    others = _ways(closed, either=True)
    if not opened:
        return _("cannot point {ways}", ways=others)
    return _("points {ways}, not {others}", ways=_ways(opened), others=others)


def _component(board: Board, cells: Cells) -> Phrase:
    row, column = divmod(int(cells[0]), board.cols)
    return _(
        "the {count} undecided tiles that start at row {row}, column {column}",
        count=len(cells),
        row=row + 1,
        column=column + 1,
    )


def _tile_at(board: Board, cell: int) -> Phrase:
    row, column = divmod(int(cell), board.cols)
    name = _NAMES[int(SHAPES[board.tiles[row, column]])]
    place = {"row": row + 1, "column": column + 1}
    return _("{name} at row {row}, column {column}", name=name, **place)


def _ways(sides: int, either: bool = False) -> Phrase:
    *others, phrase = [_WAYS[n] for n, side in enumerate(SIDES) if sides & side]
    if others and either:
        phrase = _("{first} or {second}", first=others.pop(), second=phrase)
    elif others:
        phrase = _("{first} and {second}", first=others.pop(), second=phrase)
    while others:
        phrase = _("{first}, {second}", first=others.pop(), second=phrase)
    return phrase
