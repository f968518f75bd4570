"""The deductions that solve a board, shown one at a time."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from damier.core.language import Phrase, _, verbatim
from damier.core.limits import check_limit
from damier.core.status import verdict
from damier.picture.drawing import Path, Shape
from damier.picture.outline import circle, segments
from damier.picture.palette import BLUE, CORAL, GOLD, PLUM, TEAL, WHITE
from damier.pipes.draw import (
    LIT,
    UNLIT,
    centre,
    centres,
    draw_background,
    highlight,
    pipe_shapes,
    tile_shapes,
)
from damier.pipes.result import Result
from damier.pipes.solve.explain import Explanation, explained
from damier.pipes.solve.slices import solving
from damier.pipes.solve.words import KIND_NAMES, brief_lookahead
from damier.pipes.tiles import (
    BOTTOM,
    CROSS,
    LEFT,
    RIGHT,
    SIDES,
    STEPS,
    TOP,
    across,
    turns_between,
)
from damier.play.animation import Animation, Frame
from damier.play.pieces import Piece, Sprite

MAX_WATCHED_CELLS = 10_000
_MAX_TURNING_TILES = 900
_BADGE = circle(0, 0, 0.14)
_CROSS = segments([[-1, -1, 1, 1], [-1, 1, 1, -1]]).scaled(0.055)
_OPEN = Sprite([Path(_BADGE, BLUE, WHITE, 0.04)], 0.4, 0.4)
_CLOSED = Sprite(
    [Path(_BADGE, CORAL, WHITE, 0.04), Path(_CROSS, stroke=WHITE, width=0.04)], 0.4, 0.4
)


def watch_solving(result: Result) -> Animation:
    """Return the animation of the deductions that lead to a result."""
    board = result.board
    check_limit(board.tiles.size, MAX_WATCHED_CELLS, _("cells in an animation"))
    with solving() as budget:
        replay = _Replay(*explained(result, budget))
    legend = [
        (TEAL, _("placed")),
        (GOLD, _("this step")),
        (BLUE, _("must connect")),
        (CORAL, _("cannot connect")),
        (PLUM, _("contradiction")),
    ]
    steps = len(replay.explanation) + 1
    pace = max(1.5, steps / 120)
    return Animation(
        _("Pipes"), draw_background(board), steps, replay.frame, pace, legend
    )


class _Replay:
    """When each tile was placed and each side decided; steps count from 1."""

    def __init__(self, result: Result, explanation: Explanation) -> None:
        self.result, self.explanation = result, explanation
        self.sprite = cache(
            lambda tile, lit: Sprite(tile_shapes(tile, LIT if lit else UNLIT))
        )
        steps, placing = explanation.steps, explanation.placing
        self.placed_at = self._times(placing)
        self.final = result.board.tiles.copy()
        self.final.flat[steps["cell"][placing]] = steps["after"][placing] & CROSS
        self.turns = turns_between(result.board.tiles, self.final).astype(int)
        learnt = steps["after"] & ~steps["before"]
        self.opened_at = self._edge_times(learnt)
        self.closed_at = self._edge_times(learnt >> 4)

    def _times(self, chosen: NDArray[np.bool_]) -> NDArray[np.float64]:
        times = np.full(self.result.board.tiles.shape, np.inf)
        times.flat[self.explanation.steps["cell"][chosen]] = np.flatnonzero(chosen) + 1
        return times

    def _edge_times(self, sides: NDArray[np.uint8]) -> dict[int, NDArray[np.float64]]:
        times = {side: self._times(sides & side != 0) for side in SIDES}
        return {
            side: np.minimum(times[side], across(times[opposite], side))
            for side, opposite in ((BOTTOM, TOP), (RIGHT, LEFT))
        }

    def frame(self, step: int) -> Frame:
        """Return the board after some deductions; the step past them is the verdict."""
        tiles, placed = self.result.board.tiles, self.placed_at <= step
        caption, shapes, kind = self._commentary(step)
        pieces = []
        if tiles.size <= _MAX_TURNING_TILES:
            angles = (self.turns * placed + 1) % 4 * 90 - 90
            for cell, position in enumerate(np.ndindex(tiles.shape)):
                sprite = self.sprite(int(tiles[position]), bool(placed[position]))
                pieces.append(
                    Piece(cell, sprite, *centre(position), int(angles[position]))
                )
        else:
            shapes += pipe_shapes(tiles * ~placed, UNLIT)
            shapes += pipe_shapes(self.final * placed, LIT)
        facts = [
            (_("Tiles placed"), verbatim(f"{placed.sum()} / {tiles.size}")),
            (_("Deduction"), kind),
        ]
        return Frame(caption, shapes, [*pieces, *self._marks(step, placed)], facts)

    def _commentary(self, step: int) -> tuple[Phrase, list[Shape], Phrase]:
        """Return a step's words, the rings round the tiles concerned, and its kind."""
        result, no_kind = self.result, verbatim("–")
        if not step:
            return _("Always take the simplest deduction first."), [], no_kind
        if step > len(self.explanation):
            rings: list[Shape] = [highlight(result.place, PLUM)] if result.place else []
            return verdict(result), rings, no_kind
        deduction = self.explanation[step - 1]
        caption, rings = deduction.words, [highlight(deduction.position, GOLD)]
        if deduction.kind == "lookahead":
            record = self.explanation.steps[step - 1]
            culprit = divmod(int(record["culprit"]), result.board.cols)
            rings.insert(0, highlight(culprit, PLUM))
            caption = brief_lookahead(record)
        return caption, rings, KIND_NAMES[deduction.kind]

    def _marks(self, step: int, placed: NDArray[np.bool_]) -> Iterator[Piece]:
        """Mark what is known of the edges between tiles that are not yet placed."""
        for side in (BOTTOM, RIGHT):
            pending = ~placed & ~across(placed, side)
            shift = np.array(STEPS[side][::-1]) / 2
            for sprite, times in ((_OPEN, self.opened_at), (_CLOSED, self.closed_at)):
                for x, y in (centres(pending & (times[side] <= step)) + shift).tolist():
                    yield Piece(f"edge {x} {y}", sprite, x, y, layer=1)
