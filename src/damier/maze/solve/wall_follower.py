"""The wall follower (the left- or right-hand rule), and the Pledge algorithm.

In each cell the walker sweeps the sides from its hand round to its back, and leaves
by the first that is open. It sums its turns, those towards the hand counting as
positive. To go straight is to pass over the open sides that would make the sum
positive: the wall follower does so until it first meets a wall, and Pledge always.

The wall follower takes each passage at most once each way. Pledge may go along a
wall many times; `_repeats` ends either walk once it is proved endless.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.core.language import _
from damier.grid.distances import GOAL
from damier.grid.lattice import across, back
from damier.maze.model import Maze
from damier.maze.options import SolveOptions
from damier.maze.solve.bearings import (
    ABSENT,
    FULL_TURN,
    HALF_TURN,
    BearingTable,
    bearing_row,
)
from damier.maze.solve.walk import (
    Record,
    Walk,
    WalkInput,
    in_chunks,
    new_record,
    walk_input,
)

LEFT_HAND, RIGHT_HAND = 1, -1

_STEP = np.dtype([("cell", np.int32), ("turned", np.float32), ("touching", np.bool_)])


class _Sweep(NamedTuple):
    """`[row of bearings, side]`: the next side away from the hand, and its angle."""

    sides: NDArray[np.int64]
    angles: NDArray[np.int64]


def follow_wall(maze: Maze, options: SolveOptions, hand: int, pledge: bool) -> Walk:
    """Walk until an exit, or until the walk is proved to repeat for ever."""
    inputs = walk_input(maze, options)
    # The sweep begins behind the walker, as if it had just come in.
    turned, behind = min(
        (angle, side)
        for side, own in enumerate(inputs.bearings.of_cell(inputs.start))
        if own != ABSENT
        and (angle := hand * (own - inputs.heading) % FULL_TURN) >= HALF_TURN
    )
    walker = new_record(
        cell=inputs.start,
        behind=behind,
        turned=turned,
        pledge=pledge,
        touched=False,
        lap=-1,
        lap_turned=0,
    )
    sweep = _new_sweep(inputs.bearings, hand)
    steps = in_chunks(
        lambda chunk: _advance(inputs, sweep, walker, chunk),
        np.array([(inputs.start, 0, False)], _STEP),
    )
    reason = (
        _("the walker goes round in circles: its rule never brings it to an exit")
        if pledge
        else _("the walker goes round in circles: no exit lies along its wall")
    )
    return Walk(
        steps["cell"],
        reason,
        turned=steps["turned"] * np.float32(hand) + np.float32(0),  # Never -0.
        touching=steps["touching"].copy(),
    )


def _new_sweep(table: BearingTable, hand: int) -> _Sweep:
    bearings = table.angles
    angles = hand * (bearings[:, :, None] - bearings[:, None, :]) % FULL_TURN
    angles[(angles == 0) | (bearings[:, None, :] == ABSENT)] = FULL_TURN
    return _Sweep(angles.argmin(axis=2).astype(np.int64), angles.min(axis=2))


@kernel
def _advance(inputs: WalkInput, sweep: _Sweep, record: Record, chunk: Record) -> int:
    walker = record[0]
    for count in range(len(chunk)):
        cell = walker["cell"]
        if inputs.marks[cell] & GOAL or not inputs.cells[cell]:
            return count
        side, turned, touching = _choose(inputs, sweep, walker)
        if _repeats(inputs, walker, side, turned, touching):
            return count
        walker["cell"] = chunk[count]["cell"] = across(inputs.lattice, cell, side)
        walker["behind"] = back(inputs.lattice, cell, side)
        walker["turned"] = turned + HALF_TURN
        chunk[count]["turned"] = turned * (360 / FULL_TURN)
        chunk[count]["touching"] = touching
    return len(chunk)


@inlined
def _choose(inputs: WalkInput, sweep: _Sweep, walker: np.void) -> tuple[int, int, bool]:
    """Return the side to take, the sum of turns, and whether a wall is followed."""
    sides = inputs.cells[walker["cell"]]
    row = bearing_row(inputs.bearings, walker["cell"])
    side, turned = walker["behind"], walker["turned"]
    let_go = False
    while True:
        turned -= sweep.angles[row, side]
        side = sweep.sides[row, side]
        if not sides >> side & 1:
            walker["touched"] = True
            let_go = False
        elif turned > 0 and (walker["pledge"] or not walker["touched"]):
            let_go = True
        elif walker["pledge"]:
            return side, turned, turned < 0 and not let_go
        else:
            return side, turned, walker["touched"] != 0


@inlined
def _repeats(
    inputs: WalkInput, walker: np.void, side: int, turned: int, touching: bool
) -> bool:
    """Tell whether this step proves that the walk goes on for ever.

    Along one wall, steps can be retraced, so the first to come again is the first
    taken: `lap`. That traps a wall follower, and traps Pledge if its sum is then no
    nearer 0. Pledge may also let go and come round again; but within a turn of 0
    a step fixes the sum, so taking such a step twice repeats the whole state.
    """
    cell = walker["cell"]
    step = cell * 8 + side
    if walker["pledge"] and turned > -FULL_TURN:
        walker["lap"] = -1
        taken: bool = inputs.marks[cell] >> side & 1 != 0
        inputs.marks[cell] |= 1 << side
        return taken
    if step == walker["lap"] and not (
        walker["pledge"] and turned > walker["lap_turned"]
    ):
        return True
    if step == walker["lap"] or (touching and walker["lap"] < 0):
        walker["lap"], walker["lap_turned"] = step, turned
    return False
