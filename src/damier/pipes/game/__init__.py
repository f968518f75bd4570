"""Pipes as a game."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from damier.core.language import Phrase, _, plural, verbatim
from damier.core.limits import check_limit
from damier.core.status import Status
from damier.picture.drawing import Drawing
from damier.picture.palette import GREEN, WHITE, blend
from damier.pipes.draw import MARGIN, centre, centres, draw_background
from damier.pipes.formats.document import from_json, to_json
from damier.pipes.game import sprites
from damier.pipes.links import joined_sides, lit, source
from damier.pipes.model import Board, Position
from damier.pipes.rules import PipesRules
from damier.pipes.solve import solve
from damier.pipes.solve.explain import hint
from damier.pipes.tiles import turns_between
from damier.play.animation import Fact
from damier.play.game import ARROWS, Action, Event, Game, Key, Plan, Pointer, no_plan
from damier.play.pieces import Piece, PieceId, Sprite
from damier.play.rules import Move

_GOALS = {
    "loop": _("Turn the tiles until every pipe meets another."),
    "net": _("Turn the tiles until all are joined in one network, with no loop."),
}
_BUTTON_TURNS = {"left": 1, "right": -1, "middle": 0}
_KEY_TURNS = {"space": 1, "enter": 1, "d": 1, "a": -1, "l": 0}


class PipesGame(Game):
    """A cell's pipe has the cell for id, and the plate beneath it has `~cell`."""

    puzzle: Board
    rules: PipesRules
    kind = "pipes"
    MAX_CELLS = 100_000
    rules_for = PipesRules
    encode, decode = staticmethod(to_json), staticmethod(from_json)
    title = _("Pipes")
    controls = (
        (_("Left, right click"), _("turn a tile one way or the other")),
        (_("Middle click, L"), _("lock a tile that is right")),
        (_("Arrow keys"), _("choose a tile")),
        (_("Space bar, A, D"), _("turn the chosen tile")),
    )
    touch_controls = (
        (_("Tap"), _("turn a tile")),
        (_("Lock mode, then tap"), _("lock a tile that is right")),
        (_("Swipe, pinch"), _("scroll and zoom")),
    )
    sprites = sprites.CHANGING
    least_zoom = 10
    pace = 8

    def __init__(self, board: Board, draw_options: object = None) -> None:
        check_limit(board.tiles.size, self.MAX_CELLS, _("cells in a game"))
        super().__init__(board)
        self.goal = _GOALS[board.rules]
        if board.wrap:
            self.goal = _("{goal} Opposite borders touch.", goal=self.goal)
        self._turns = [0] * board.tiles.size
        self._places = centres(np.ones_like(board.tiles, bool)).tolist()
        self._shown_lit = self._lit
        self._marks: dict[int, Sprite] = {}
        self._cursor = self._cell(source(board))
        self._cursor_shown = self._locking = False
        self._only_solution: Board | None = None

    def draw_background(self) -> Drawing:
        """Draw the grid."""
        ground = draw_background(self.puzzle)
        tint = blend(GREEN, WHITE, 0.7) if self.won else ground.background
        return replace(ground, background=tint)

    def piece_ids(self) -> Iterable[PieceId]:
        """Yield the pipes, the plates, the cursor and the fixtures."""
        plates = (~cell for cell in {*self.rules.locked, *self._marks})
        return [*range(len(self.rules.state)), *plates, "cursor", *self._fixtures]

    def piece(self, name: Any) -> Piece:
        """Return a pipe, a plate, the cursor or a fixture."""
        if name == "cursor":
            shown = self._cursor_shown and not self.won
            x, y = self._places[self._cursor]
            return Piece(name, sprites.CURSOR if shown else None, x, y, layer=2)
        if isinstance(name, str):
            return self._fixtures[name]
        if name < 0:
            locked = ~name in self.rules.locked and not self.won
            plate = sprites.LOCK if locked else None
            x, y = self._places[~name]
            return Piece(name, self._marks.get(~name, plate), x, y, layer=-1)
        x, y = self._places[name]
        sprite = sprites.PIPES[self._lit.item(name)][self.puzzle.tiles.item(name)]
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
        if turns is not None and self.rules.allows((self._cursor, turns)):
            yield self._cursor, turns
        elif turns and self._cursor in self.rules.locked:
            self.message = _("This tile is locked.")

    def show(self, move: Move, undo: bool) -> None:
        """Turn a pipe, or change its plate."""
        cell, turns = move
        # A mistake stays marked until its own tile turns.
        mistakes = {at for at, mark in self._marks.items() if mark is sprites.MISTAKE}
        self._mark(mistakes - {cell}, sprites.MISTAKE)
        self.focus = centre(divmod(cell, self.puzzle.cols))
        self.touched.add(cell if turns else ~cell)
        self._turns[cell] += -turns if undo else turns
        vars(self).pop("_lit", None)

    def changed_by_win(self) -> Iterable[PieceId]:
        """Yield the cursor and the locks, which a win hides."""
        return ["cursor", *(~cell for cell in self.rules.locked)]

    def plan(self, position: PipesRules) -> Plan:
        """Put the tiles right, from the source outwards."""
        present, result = position.board(), solve(self.puzzle)
        if not result.solution:
            return no_plan(result.reason)
        hint(self.puzzle, present.tiles)  # The next call will be quick.
        turns = turns_between(present.tiles, result.solution.tiles)
        middle, moves = source(present), list[Move]()
        wrong = np.argwhere(turns).tolist()
        for row, col in sorted(wrong, key=lambda place: math.dist(place, middle)):
            cell, count = self._cell((row, col)), int(turns[row, col])
            moves += [(cell, 0)] * (cell in position.locked)
            moves += [(cell, -1)] if count == 3 else [(cell, 1)] * count
        return Plan(moves)

    def locate(self, fault: tuple[int, ...]) -> tuple[float, float]:
        """Return the corner of a cell, which leaves its pipe in sight."""
        x, y = self._places[fault[0]]
        return x + 0.3, y - 0.3

    def point_out(self, moves: Sequence[Move]) -> Phrase:
        """Mark the wrong tile that is simplest to reason out, and give the reason."""
        deduction = hint(self.puzzle, self.rules.board().tiles)
        assert deduction, "a board with a plan has a wrong tile"
        self._mark([self._cell(deduction.position)], sprites.HINT)
        self._choose(deduction.position, self._cursor_shown)
        return deduction.words

    def study(self) -> None:
        """Find out whether there is just one solution, against which to check."""
        result = solve(self.puzzle, count=2, time_limit=10)
        if result.status == Status.SOLVED and result.solutions == 1:
            self._only_solution = result.solution

    def facts(self) -> Sequence[Fact]:
        """Return how many tiles are lit."""
        counts = np.count_nonzero(self._lit), np.count_nonzero(self.rules.state)
        return [(_("Lit up"), verbatim("{}/{}".format(*counts)))]

    def selection(self) -> list[int]:
        """Return the cursor, whether it shows, and whether a click locks."""
        return [self._cursor, int(self._cursor_shown), int(self._locking)]

    def select(self, selection: list[int]) -> None:
        """Put back the cursor and the mode."""
        self._cursor = selection[0] % len(self.rules.state)
        self._cursor_shown, self._locking = map(bool, selection[1:])

    def recipe(self) -> dict[str, Any]:
        """Return the size and the rules."""
        board = self.puzzle
        return {"size": board.tiles.shape, "rules": board.rules, "wrap": board.wrap}

    def _typed(self, key: Key) -> int | None:
        row, col = divmod(self._cursor, self.puzzle.cols)
        if key.name in ARROWS:
            right, down = ARROWS[key.name]
            place = (row + down) % self.puzzle.rows, (col + right) % self.puzzle.cols
            self._choose(place, shown=True)
        elif key.name == "m":
            self._locking = not self._locking
        elif key.name == "c":
            self._check()
        elif key.name in _KEY_TURNS:
            self._choose((row, col), shown=True)
            return -_KEY_TURNS[key.name] if key.shift else _KEY_TURNS[key.name]
        return None

    def _clicked(self, click: Pointer) -> int | None:
        row, col = math.floor(click.y - MARGIN), math.floor(click.x - MARGIN)
        inside = 0 <= row < self.puzzle.rows and 0 <= col < self.puzzle.cols
        if click.phase != "press" or not inside:
            return None
        self._choose((row, col), shown=False)
        return 0 if self._locking else _BUTTON_TURNS[click.button]

    def _check(self) -> None:
        """Mark the turned or locked tiles that are wrong, or else the loose ends."""
        present = self.rules.board()
        if not self._only_solution:
            loose = np.flatnonzero(joined_sides(present) != present.tiles).tolist()
            self._mark(loose, sprites.LOOSE)
            self.message = plural(
                "{count} tile has a loose end.",
                "{count} tiles have a loose end.",
                len(loose),
            )
            return
        wrong = np.flatnonzero(present.tiles != self._only_solution.tiles).tolist()
        mistakes = [at for at in wrong if self._turns[at] or at in self.rules.locked]
        self._mark(mistakes, sprites.MISTAKE)
        self.message = _("No mistakes among the tiles that you turned or locked.")
        if mistakes:
            self.message = plural(
                "{count} mistake is marked.",
                "{count} mistakes are marked.",
                len(mistakes),
            )

    def _choose(self, position: Position, shown: bool) -> None:
        self._cursor, self._cursor_shown = self._cell(position), shown
        self.focus = centre(position)
        self.touched.add("cursor")

    def _mark(self, cells: Iterable[int], sprite: Sprite) -> None:
        marks = dict.fromkeys(cells, sprite)
        self.touched.update(~cell for cell in {*self._marks, *marks})
        self._marks = marks

    @cached_property
    def _lit(self) -> NDArray[np.bool_]:
        """Which tiles are lit: worked out once, however many moves were made."""
        return lit(self.rules.board()).ravel()

    @cached_property
    def _fixtures(self) -> dict[PieceId, Piece]:
        return {piece.id: piece for piece in sprites.fixtures(self.puzzle)}

    def _cell(self, position: Position) -> int:
        return position[0] * self.puzzle.cols + position[1]


start = PipesGame.start
