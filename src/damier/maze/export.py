"""A maze for the offline page, where `rules.js` plays it.

Each cell has a random potential, and each passage shows the XOR of its two ends'.
Any walk from the start to an exit then adds up to the same key.
"""

from itertools import chain, islice
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from damier.core.language import _, plural
from damier.grid.shapes.base import Cells
from damier.grid.shapes.woven import bridges_over
from damier.maze.game import MazeGame, sprites
from damier.maze.game.steering import Steering
from damier.play.game import ARROWS
from damier.play.offline.export import KEY_BITS, WAYS, Export, Exporting, winning_moves
from damier.play.pieces import Sprite
from damier.play.rules import Move

Offsets = NDArray[np.complex128]
"""From one centre to the other, for each step."""

_WORDS = {
    **WAYS,
    "place": _("Row {row}, column {col}. Open: {ways}."),
    "exit": _("The exit is at row {row}, column {col}."),
    "hint": plural(
        "Follow the dots: the exit is {count} step away.",
        "Follow the dots: the exit is {count} steps away.",
        0,
    ),
}


def export(game: MazeGame, hints: bool, random: Random) -> Export:
    """Return the passages, where each arrow leads, and the game's own sprites."""
    route, maze, steering = winning_moves(game), game.rules.puzzle, game.steering
    cells = range(len(maze.cells))
    ways = [game.rules.neighbours(cell) for cell in cells]
    origins = np.repeat(cells, [*map(len, ways)])
    steps = np.column_stack([origins, [*chain.from_iterable(ways)]])
    centres = steering.plan.centres(np.arange(len(cells)))
    offsets = (centres[steps[:, 1]] - centres[origins]) @ [1, 1j]
    potentials = [random.getrandbits(KEY_BITS) for _cell in cells]
    for cell in maze.exit_cells:
        potentials[cell] = potentials[maze.exit_cells[0]]
    tenths = np.rint(10 * abs(offsets)).astype(int)

    def links(colour: str, width: float) -> dict[int, Sprite]:
        lengths = range(tenths.min() - 1, tenths.max() + 2)
        return {n: sprites.link(n / 10, 0, colour, width) for n in lengths}

    data = {
        "words": _WORDS,
        "background": game.background,
        "state": game.rules.state,
        "exits": maze.exit_cells,
        "centres": centres,
        "positions": np.column_stack(np.divmod(cells, maze.cols)),
        "ways": ways,
        "shares": [
            [potentials[at] ^ potentials[to] for to in ways[at]] for at in cells
        ],
        "arrows": _all_arrows(steering, ways, offsets),
        "distances": _distances(ways, maze.exit_cells) if hints else None,
        "links": [links(*sprites.ABANDONED), links(*sprites.TRAIL)],
        "dot": sprites.HINT,
        "face": game.piece("player").sprite,
        "faces": _faces(game, steps, offsets),
        "bridges": _bridges(game, steps),
        "labels": [*game.labels.values()],
        "prompts": game.prompts,
    }
    key = potentials[game.rules.state] ^ potentials[maze.exit_cells[0]]
    for move in route:
        game.apply(move)
    prize = {
        "background": game.background,
        "face": game.piece("player").sprite,
        "links": [links(*sprites.ABANDONED), links(*sprites.WINNING)],
    }
    return Export(data, prize, str(key))


def _all_arrows(
    steering: Steering, ways: list[list[int]], offsets: Offsets
) -> list[str]:
    """Return each cell's `_arrows`, which are alike where the ways lie alike."""
    known: dict[tuple[complex, ...], str] = {}
    arrows, remaining = [], iter(offsets.round(9).tolist())
    for cell, others in enumerate(ways):
        if (pattern := tuple(islice(remaining, len(others)))) not in known:
            known[pattern] = _arrows(steering, cell, others)
        arrows.append(known[pattern])
    return arrows


def _arrows(steering: Steering, cell: int, ways: list[int]) -> str:
    """Return which of its ways each arrow takes, then with Shift; `-` is none."""
    found = (steering.towards(cell, *arrow) for arrow in ARROWS.values())
    return "".join(
        f"{ways.index(each[0])}{ways.index(each[-1])}" if each else "--"
        for each in found
    )


def _distances(ways: list[list[int]], exits: tuple[int, ...]) -> list[int | None]:
    steps, frontier = dict.fromkeys(exits, 0), [*exits]
    for cell in frontier:
        for other in ways[cell]:
            if other not in steps:
                steps[other] = steps[cell] + 1
                frontier.append(other)
    return [*map(steps.get, range(len(ways)))]


def _faces(game: MazeGame, steps: Cells, offsets: Offsets) -> dict[str, Any]:
    """Return the player's sprite for each heading that decides it."""

    def face(*moves: Move) -> Sprite | None:
        for move in moves:
            game.show(move, undo=False)
        sprite = game.piece("player").sprite
        for move in reversed(moves):
            game.show(move, undo=True)
        return sprite

    headings = np.round(offsets / abs(offsets)).tolist()
    samples = {
        f"{int(heading.real)},{int(heading.imag)}": tuple(steps[at].tolist())
        for heading, at in dict(zip(headings, range(len(steps)), strict=True)).items()
    }
    return {
        name: face(step)
        for name, step in samples.items()
        if len({face(before, step) for before in samples.values()}) == 1
    }


def _bridges(game: MazeGame, steps: Cells) -> dict[int, Any]:
    """Return each bridge, which the game shows once it has been passed under."""
    under = bridges_over(game.rules.puzzle.grid, steps) >= 0
    for step in map(tuple, steps[under & (steps[:, 0] < steps[:, 1])].tolist()):
        game.show(step, undo=False)
        game.show(step, undo=True)
    names = (name for name in game.piece_ids() if isinstance(name, int) and name < 0)
    return {-name: game.piece(name) for name in sorted(names)}


EXPORTING = Exporting(Path(__file__).with_name("rules.js"), export)
