"""The sliding puzzle as a game.

A move is the blank's cell and the cell, in the same row or column, to which it
goes. It counts as one move for each tile that slides.
"""

import base64
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate, pairwise
from threading import Lock
from typing import Any

import numpy as np

from damier import slide
from damier.core.documents import Document
from damier.core.language import Phrase, _
from damier.core.source import Source
from damier.picture.drawing import Drawing, Path
from damier.picture.outline import circle, polyline, rectangle
from damier.picture.palette import CREAM, GOLD, GREEN, INK, WHITE, blend
from damier.play.game import (
    ARROWS,
    Event,
    Game,
    Key,
    Move,
    Plan,
    file_bytes,
    no_plan,
    saved_puzzle,
)
from damier.play.pieces import Piece, PieceId, Sprite, centred, placed
from damier.slide.model import BLANK_STEPS, LONGEST_SIDE, Board
from damier.slide.options import DrawOptions, always_optimal
from damier.slide.result import why_unsolvable
from damier.slide.tiles import MARGIN, TileSet

MAX_CELLS = LONGEST_SIDE**2

_LARGEST_MODEL = 100
_NEARLY_SOLVED = 60  # Tiles this few steps from home, in all, often allow a proof.
_GOALS = {
    "blank-last": _("Slide the tiles into order, row by row, with the gap last."),
    "blank-first": _("Slide the tiles into order, row by row, with the gap first."),
    "snail": _("Slide the tiles into order, in a clockwise spiral from the top left."),
}
_WAYS = {
    0: _("upwards"),
    90: _("to the right"),
    180: _("downwards"),
    270: _("to the left"),
}
_HINT = Sprite(
    [
        Path(rectangle(-0.45, -0.45, 0.9, 0.9, 0.14), stroke=GOLD, width=0.07),
        Path(circle(0, -0.5, 0.17), GOLD),
        Path(polyline([[-0.08, -0.47], [0, -0.55], [0.08, -0.47]]), None, INK, 0.045),
    ],
    width=1.4,
    height=1.4,
)


class SlideGame(Game):
    """Tiles in a tray. The piece of a tile has its number for id."""

    kind = "slide"
    title = _("Sliding puzzle")
    controls = (
        (_("Arrow keys"), _("slide a tile that way, into the gap")),
        (_("Click"), _("slide every tile from there to the gap")),
    )
    sprites = (_HINT,)
    least_zoom = 18

    def __init__(self, board: Board, draw_options: DrawOptions) -> None:
        super().__init__()
        self.board, self.draw_options = board, replace(draw_options, plain=False)
        self.goal = _GOALS[board.goal]
        if draw_options.picture:
            self.goal = _("Slide the tiles until the picture is whole again.")
        self.tiles: list[int] = board.tiles.ravel().tolist()
        self._cells: list[int] = np.argsort(self.tiles).tolist()
        self._target: list[int] = board.target.tiles.ravel().tolist()
        self._misplaced = int((board.tiles != board.target.tiles).sum())
        self._hint: Piece | None = None
        self._solving = Lock()  # The first solver builds tables that the next uses.
        tiles = TileSet(board, self.draw_options)
        self._sprite = cache(lambda tile, won: centred(tiles.tile(tile, won)))
        self._trays = {won: _table(tiles.tray(won), won) for won in (False, True)}
        if draw_options.picture or len(self.tiles) <= _LARGEST_MODEL:
            self.model = self._model(tiles.tray())
        self._show(was_won=self.won)
        if not board.solvable:
            self.message = no_plan(why_unsolvable(board)).note

    @property
    def won(self) -> bool:
        """Whether every tile is home."""
        return not self._misplaced

    def piece_ids(self) -> Iterable[PieceId]:
        """Yield the tiles, the picture's missing piece and the hint."""
        return [*range(len(self.tiles)), "hint"]

    def piece(self, name: Any) -> Piece:
        """Return a tile, or the hint."""
        if name == "hint":
            return self._hint or Piece(name, None)
        shown = name or (self.won and self.draw_options.picture)
        sprite = self._sprite(name, self.won) if shown else None
        return Piece(name, sprite, *self._centre(self._cells[name]))

    def respond(self, event: Event) -> Iterator[Move]:
        """Slide one tile for an arrow, and a whole run for a click."""
        blank = self._cells[0]
        row, col = divmod(blank, self.board.cols)
        if isinstance(event, Key):
            right, down = ARROWS.get(event.name, (0, 0))
            row, col = row - down, col - right
        elif event.phase == "press" and event.button == "left":
            row, col = math.floor(event.y - MARGIN), math.floor(event.x - MARGIN)
        move = blank, row * self.board.cols + col
        if 0 <= col < self.board.cols and self.allows(move):
            yield move

    def allows(self, move: Move) -> bool:
        """Say whether a move takes the blank along its row or its column."""
        if len(move) != 2 or move[0] != self._cells[0]:
            return False
        (row, col), (to_row, to_col) = (divmod(cell, self.board.cols) for cell in move)
        return 0 <= to_row < self.board.rows and (row == to_row) != (col == to_col)

    def apply(self, move: Move) -> None:
        """Slide a run of tiles."""
        tiles, target, was_won = self.tiles, self._target, self.won
        for gap, cell in pairwise(self._run(move)):
            tile = tiles[cell]
            self._misplaced += (target[gap] == 0) + (target[cell] == tile)
            self._misplaced -= (target[gap] == tile) + (target[cell] == 0)
            tiles[gap], tiles[cell] = tile, 0
            self._cells[tile], self._cells[0] = gap, cell
            self.touched.add(tile)
        self._show(was_won)

    def revert(self, move: Move) -> None:
        """Slide a run back."""
        self.apply(move[::-1])

    def cost(self, move: Move) -> int:
        """Return how many tiles slide."""
        return len(self._run(move)) - 1

    def planner(self) -> Callable[[], Plan]:
        """Return a job that solves the tiles as they lie."""
        board = Board(np.reshape(self.tiles, self.board.tiles.shape), self.board.goal)
        blank = self._cells[0]
        strides = {
            letter: down * board.cols + right
            for letter, (down, right) in BLANK_STEPS.items()
        }

        def plan() -> Plan:
            if not board.solvable:
                return no_plan(why_unsolvable(board))
            with self._solving:
                letters = slide.solve(board).moves
            cells = accumulate(map(strides.__getitem__, letters), initial=blank)
            return Plan([*pairwise(cells)])

        return plan

    def point_out(self, moves: Sequence[Move]) -> Phrase:
        """Ring the tile to slide, and show its way."""
        gap, cell = moves[0]
        angle = {-self.board.cols: 0, 1: 90, self.board.cols: 180, -1: 270}[gap - cell]
        self.focus = self._centre(cell)
        self._hint = Piece("hint", _HINT, *self.focus, angle, layer=1, instant=True)
        self.touched.add("hint")
        if self.draw_options.picture and not self.draw_options.numbers:
            return _("Slide the marked tile {way}.", way=_WAYS[angle])
        return _("Slide tile {tile} {way}.", tile=self.tiles[cell], way=_WAYS[angle])

    def study(self) -> None:
        """Find the fewest moves that solve the board, where that can be proved."""
        board = self.board
        if always_optimal(board.rows, board.cols) or board.manhattan < _NEARLY_SOLVED:
            with self._solving:
                result = slide.solve(board, effort=1)
            self.fewest = result.length if result.optimal else None

    def recipe(self) -> dict[str, Any]:
        """Return the size and the goal."""
        return {"size": self.board.tiles.shape, "goal": self.board.goal}

    def to_json(self) -> dict[str, Any]:
        """Return the board, and the picture itself, whose file may go."""
        picture = self.draw_options.picture
        return {
            "puzzle": slide.WRITER.to_json(self.board),
            "picture": picture and base64.b64encode(picture.data).decode(),
            "numbers": self.draw_options.numbers,
        }

    def _model(self, tray: Drawing) -> Drawing:
        whole = bool(self.draw_options.picture)
        tiles = placed(
            Piece(tile, self._sprite(tile, whole), *self._centre(cell))
            for cell, tile in enumerate(self._target)
        )
        return replace(tray, shapes=tiles)

    def _run(self, move: Move) -> range:
        """Return the cells through which a move takes the blank."""
        gap, cell = move
        stride = self.board.cols if (cell - gap) % self.board.cols == 0 else 1
        stride = stride if cell > gap else -stride
        return range(gap, cell + stride, stride)

    def _centre(self, cell: int) -> tuple[float, float]:
        row, col = divmod(cell, self.board.cols)
        return MARGIN + col + 0.5, MARGIN + row + 0.5

    def _show(self, was_won: bool) -> None:
        self.background = self._trays[self.won]
        self.focus = self._centre(self._cells[0])
        if self._hint:
            self._hint = None
            self.touched.add("hint")
        if self.won != was_won:
            self.touched.update(self.piece_ids())


def _table(tray: Drawing, won: bool) -> Drawing:
    return replace(tray, background=blend(GREEN, WHITE, 0.82) if won else CREAM)


def start(puzzle: Board, draw_options: DrawOptions | None = None) -> SlideGame:
    """Set up a game."""
    return SlideGame(puzzle, draw_options or DrawOptions())


def restore(saved: Document) -> SlideGame:
    """Set up a saved game again, unplayed."""
    data = file_bytes(saved, "picture")
    picture = Source(saved.file or "<game>", data) if data else None
    draw_options = DrawOptions(picture=picture, numbers=saved.get("numbers", bool))
    return start(slide.load(saved_puzzle(saved)), draw_options)
