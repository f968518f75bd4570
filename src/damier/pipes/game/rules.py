"""The rules of the pipes game.

A move is a cell and its clockwise quarter turns, 1 or -1. With 0 turns it locks
or unlocks the cell, which costs nothing.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from damier import pipes
from damier.core.documents import Document
from damier.core.language import Phrase, _, plural, verbatim
from damier.core.limits import check_limit
from damier.core.status import Status
from damier.picture.palette import GREEN, WHITE, blend
from damier.pipes.draw import MARGIN, centre, centres, draw_background
from damier.pipes.game import sprites
from damier.pipes.links import is_solved, joined_sides, lit, source
from damier.pipes.model import Board, Position
from damier.pipes.tiles import BLANK, STEPS, turned, turns_between
from damier.play.animation import Fact
from damier.play.game import (
    ARROWS,
    Action,
    Event,
    Game,
    Key,
    Move,
    Plan,
    Pointer,
    no_plan,
    saved_puzzle,
)
from damier.play.pieces import Piece, PieceId, Sprite

MAX_CELLS = 100_000

_GOALS = {
    "loop": _("Turn the tiles until every pipe meets another."),
    "net": _("Turn the tiles until all are joined in one network, with no loop."),
}
_BUTTON_TURNS = {"left": 1, "right": -1, "middle": 0}
_KEY_TURNS = {"space": 1, "enter": 1, "d": 1, "a": -1, "l": 0}


class PipesGame(Game):
    """A cell's pipe has the cell for id, and the plate beneath it has `~cell`."""

    kind = "pipes"
    title = _("Pipes")
    controls = (
        (_("Left, right click"), _("turn a tile one way or the other")),
        (_("Middle click, L"), _("lock a tile that is right")),
        (_("Arrow keys"), _("choose a tile")),
        (_("Space bar, A, D"), _("turn the chosen tile")),
    )
    sprites = sprites.CHANGING
    least_zoom = 10
    pace = 8

    def __init__(self, board: Board) -> None:
        super().__init__()
        check_limit(board.tiles.size, MAX_CELLS, _("cells in a game"))
        self.board, self.goal = board, _GOALS[board.rules]
        if board.wrap:
            self.goal = _("{goal} Opposite borders touch.", goal=self.goal)
        self.background = self._ground = draw_background(board)
        self._won_ground = replace(self._ground, background=blend(GREEN, WHITE, 0.7))
        self.tiles = board.tiles.flatten()
        self.locked: set[int] = set()
        self._first: list[int] = self.tiles.tolist()
        self._turns = [0] * board.tiles.size
        self._places = centres(np.ones_like(board.tiles, bool)).tolist()
        self._walls = board.walls().ravel()
        self._loose = int(np.bitwise_count(board.tiles ^ joined_sides(board)).sum())
        self._won = is_solved(board)
        self._shown_lit = self._lit
        self._marks: dict[int, Sprite] = {}
        self._cursor = self._cell(source(board))
        self._cursor_shown = self._locking = False
        self._only_solution: Board | None = None
        self._fixtures = {piece.id: piece for piece in sprites.fixtures(board)}

    @property
    def won(self) -> bool:
        """Whether the tiles obey the rules; any solution will do."""
        return self._won

    def piece_ids(self) -> Iterable[PieceId]:
        """Yield the pipes, the plates, the cursor and the fixtures."""
        plates = (~cell for cell in {*self.locked, *self._marks})
        return [*range(len(self.tiles)), *plates, "cursor", *self._fixtures]

    def piece(self, name: Any) -> Piece:
        """Return a pipe, a plate, the cursor or a fixture."""
        if name == "cursor":
            shown = self._cursor_shown and not self._won
            x, y = self._places[self._cursor]
            return Piece(name, sprites.CURSOR if shown else None, x, y, layer=2)
        if isinstance(name, str):
            return self._fixtures[name]
        if name < 0:
            plate = sprites.LOCK if ~name in self.locked and not self._won else None
            x, y = self._places[~name]
            return Piece(name, self._marks.get(~name, plate), x, y, layer=-1)
        x, y = self._places[name]
        sprite = sprites.PIPES[self._lit.item(name)][self._first[name]]
        return Piece(name, sprite, x, y, 90 * self._turns[name])

    def changed_ids(self) -> list[PieceId]:
        """Return what was touched, then the pipes that lit up or went dark."""
        relit: list[PieceId] = []
        if self._shown_lit is not self._lit:
            relit += np.flatnonzero(self._shown_lit != self._lit).tolist()
            self._shown_lit = self._lit
        return [*super().changed_ids(), *relit]

    def actions(self) -> Sequence[Action]:
        """Offer the check, and a way to lock for a finger."""
        return Action("c", _("Check")), Action("m", _("Lock mode"), lit=self._locking)

    def respond(self, event: Event) -> Iterator[Move]:
        """Turn or lock the tile that was clicked, or the one under the cursor."""
        turns = self._typed(event) if isinstance(event, Key) else self._clicked(event)
        if turns is not None and self.allows((self._cursor, turns)):
            yield self._cursor, turns
        elif turns and self._cursor in self.locked:
            self.message = _("This tile is locked.")

    def allows(self, move: Move) -> bool:
        """Say whether a move locks a pipe, or turns one that is not locked."""
        if len(move) != 2 or not 0 <= move[0] < len(self.tiles):
            return False
        cell, turns = move
        free = turns in (1, -1) and cell not in self.locked
        return self._first[cell] != BLANK and (free or turns == 0)

    def apply(self, move: Move) -> None:
        """Turn, lock or unlock a tile."""
        cell, turns = move
        # A mistake stays marked until its own tile turns.
        self._mark(
            {
                at: mark
                for at, mark in self._marks.items()
                if at != cell and mark is sprites.MISTAKE
            }
        )
        self.focus = centre(self._position(cell))
        if not turns:
            self.locked ^= {cell}
            self.touched.add(~cell)
            return
        self._loose -= self._loose_ends(cell)
        self.tiles[cell] = turned(self.tiles[cell], turns)
        self._loose += self._loose_ends(cell)
        self._turns[cell] += turns
        vars(self).pop("_lit", None)
        self.touched.add(cell)
        if self._won != (not self._loose and is_solved(self._present())):
            self._won = not self._won
            self.background = self._won_ground if self._won else self._ground
            self.touched.update(["cursor", *(~cell for cell in self.locked)])

    def revert(self, move: Move) -> None:
        """Turn a tile back, or undo its lock."""
        self.apply((move[0], -move[1]))

    def cost(self, move: Move) -> int:
        """Count turns, but not locks."""
        return abs(move[1])

    def planner(self) -> Callable[[], Plan]:
        """Return a job that puts the tiles right, from the source outwards."""
        present, locked = self._present(), set(self.locked)

        def plan() -> Plan:
            result = pipes.solve(self.board)
            if not result.solution:
                return no_plan(result.reason)
            pipes.hint(self.board, present.tiles)  # The next call will be quick.
            turns = turns_between(present.tiles, result.solution.tiles)
            middle, moves = source(present), list[Move]()
            wrong = np.argwhere(turns).tolist()
            for row, col in sorted(wrong, key=lambda place: math.dist(place, middle)):
                cell, count = self._cell((row, col)), int(turns[row, col])
                moves += [(cell, 0)] * (cell in locked)
                moves += [(cell, -1)] if count == 3 else [(cell, 1)] * count
            return Plan(moves)

        return plan

    def point_out(self, moves: Sequence[Move]) -> Phrase:
        """Mark the wrong tile that is simplest to reason out, and give the reason."""
        deduction = pipes.hint(self.board, self._present().tiles)
        assert deduction, "a board with a plan has a wrong tile"
        self._mark({self._cell(deduction.position): sprites.HINT})
        self._choose(deduction.position, self._cursor_shown)
        return deduction.words

    def study(self) -> None:
        """Find out whether there is just one solution, against which to check."""
        result = pipes.solve(self.board, count=2, time_limit=10)
        if result.status == Status.SOLVED and result.solutions == 1:
            self._only_solution = result.solution

    def facts(self) -> Sequence[Fact]:
        """Return how many tiles are lit."""
        counts = np.count_nonzero(self._lit), np.count_nonzero(self.tiles)
        return [(_("Lit up"), verbatim("{}/{}".format(*counts)))]

    def recipe(self) -> dict[str, Any]:
        """Return the size and the rules."""
        board = self.board
        return {"size": board.tiles.shape, "rules": board.rules, "wrap": board.wrap}

    def to_json(self) -> dict[str, Any]:
        """Return the board."""
        return {"puzzle": pipes.to_json(self.board)}

    def _typed(self, key: Key) -> int | None:
        if key.name in ARROWS:
            (row, col), (right, down) = self._position(self._cursor), ARROWS[key.name]
            place = (row + down) % self.board.rows, (col + right) % self.board.cols
            self._choose(place, shown=True)
        elif key.name == "m":
            self._locking = not self._locking
        elif key.name == "c":
            self._check()
        elif key.name in _KEY_TURNS:
            self._choose(self._position(self._cursor), shown=True)
            return -_KEY_TURNS[key.name] if key.shift else _KEY_TURNS[key.name]
        return None

    def _clicked(self, click: Pointer) -> int | None:
        row, col = math.floor(click.y - MARGIN), math.floor(click.x - MARGIN)
        inside = 0 <= row < self.board.rows and 0 <= col < self.board.cols
        if click.phase != "press" or not inside:
            return None
        self._choose((row, col), shown=False)
        return 0 if self._locking else _BUTTON_TURNS[click.button]

    def _check(self) -> None:
        """Mark the turned or locked tiles that are wrong, or else the loose ends."""
        present = self._present()
        if not self._only_solution:
            loose = np.flatnonzero(joined_sides(present) != present.tiles).tolist()
            self._mark(dict.fromkeys(loose, sprites.LOOSE))
            self.message = plural(
                "{count} tile has a loose end.",
                "{count} tiles have a loose end.",
                len(loose),
            )
            return
        wrong = np.flatnonzero(present.tiles != self._only_solution.tiles).tolist()
        mistakes = [cell for cell in wrong if self._turns[cell] or cell in self.locked]
        self._mark(dict.fromkeys(mistakes, sprites.MISTAKE))
        self.message = _("No mistakes among the tiles that you turned or locked.")
        if mistakes:
            self.message = plural(
                "{count} mistake is marked.",
                "{count} mistakes are marked.",
                len(mistakes),
            )

    def _loose_ends(self, cell: int) -> int:
        """Count the connectors, on either side of a cell's borders, that meet none."""
        (row, col), tile, count = self._position(cell), self.tiles[cell], 0
        for side, (down, right) in STEPS.items():
            other = (row + down) % self.board.rows, (col + right) % self.board.cols
            ours = bool(tile & side)
            theirs = bool(self.tiles[self._cell(other)] & turned(side, 2))
            if self._walls[cell] & side:
                count += ours
            elif ours != theirs and (self._cell(other) != cell or ours):
                count += 1
        return count

    def _choose(self, position: Position, shown: bool) -> None:
        self._cursor, self._cursor_shown = self._cell(position), shown
        self.focus = centre(position)
        self.touched.add("cursor")

    def _mark(self, marks: dict[int, Sprite]) -> None:
        self.touched.update(~cell for cell in {*self._marks, *marks})
        self._marks = marks

    @cached_property
    def _lit(self) -> NDArray[np.bool_]:
        """Which tiles are lit: worked out once, however many moves were made."""
        return lit(self._present()).ravel()

    def _present(self) -> Board:
        return self.board.with_tiles(self.tiles.reshape(self.board.tiles.shape))

    def _cell(self, position: Position) -> int:
        return position[0] * self.board.cols + position[1]

    def _position(self, cell: int) -> Position:
        return divmod(cell, self.board.cols)


def start(puzzle: Board, draw_options: object = None) -> PipesGame:
    """Set up a game."""
    return PipesGame(puzzle)


def restore(saved: Document) -> PipesGame:
    """Set up a saved game again, unplayed."""
    return start(pipes.load(saved_puzzle(saved)))
