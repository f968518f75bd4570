"""The sliding puzzle as a game."""

import base64
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import accumulate, pairwise
from threading import Lock
from typing import Any, Self

import numpy as np

from damier.core.documents import Document
from damier.core.language import Phrase, _
from damier.core.secrets import letters_of
from damier.core.source import Source
from damier.picture.drawing import Drawing, Path
from damier.picture.outline import circle, polyline, rectangle
from damier.picture.palette import CREAM, GOLD, GREEN, INK, WHITE, blend
from damier.play.game import ARROWS, Event, Game, Key, Plan, file_bytes, no_plan
from damier.play.pieces import Piece, PieceId, Sprite, centred, placed
from damier.play.rules import Move
from damier.slide.draw import ORDERS
from damier.slide.formats.document import from_json, to_json
from damier.slide.model import BLANK_STEPS, MAX_SIDE, Board
from damier.slide.notation import WAYS
from damier.slide.options import DrawOptions, always_optimal
from damier.slide.result import why_unsolvable
from damier.slide.rules import SlideRules
from damier.slide.solve import solve
from damier.slide.tiles import MARGIN, TileSet

_MAX_MODEL_CELLS = 100
_NEARLY_SOLVED = 60  # Tiles this few steps from home, in all, often allow a proof.
HINT = Sprite(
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

    puzzle: Board
    rules: SlideRules
    kind = "slide"
    MAX_CELLS = MAX_SIDE**2
    rules_for = SlideRules
    encode, decode = staticmethod(to_json), staticmethod(from_json)
    title = _("Sliding puzzle")
    controls = (
        (_("Arrow keys"), _("slide a tile that way, into the gap")),
        (_("Click"), _("slide every tile from there to the gap")),
    )
    touch_controls = ((_("Tap"), _("slide every tile from there to the gap")),)
    sprites = (HINT,)
    least_zoom = 18

    def __init__(self, board: Board, draw_options: DrawOptions | None = None) -> None:
        super().__init__(board, replace(draw_options or DrawOptions(), plain=False))
        self.goal = ORDERS[board.goal]
        self.secret = board.secret.message if board.secret else ""
        if self.draw_options.picture:
            self.goal = _("Slide the tiles until the picture is whole again.")
        self.focus = self._centre(self.rules.cells[0])
        self._hint: Piece | None = None
        self._solving = Lock()  # The first solver builds tables that the next uses.
        self._sprite = cache(lambda tile, won: centred(self._draw_tile(tile, won)))
        if not board.solvable:
            self.message = no_plan(why_unsolvable(board)).note

    @classmethod
    def restore(cls, saved: Document) -> Self:
        """Set up a saved game again, with its picture."""
        data = file_bytes(saved, "picture")
        picture = Source(saved.file or "<game>", data) if data else None
        numbers = saved.get("numbers", bool) and picture is not None
        secret = saved.get("secret_picture", bool, False) and picture is not None
        draw_options = DrawOptions(picture, numbers, secret)
        return cls(super().restore(saved).puzzle, draw_options)

    def draw_background(self) -> Drawing:
        """Draw the tray."""
        tint = blend(GREEN, WHITE, 0.82) if self.won else CREAM
        return replace(self._tiles.tray(self.won), background=tint)

    @cached_property
    def model(self) -> Drawing | None:
        """The picture, or the goal of a board that is small enough to read."""
        whole, goal = bool(self.draw_options.picture), self.puzzle.target.tiles
        too_large = not whole and goal.size > _MAX_MODEL_CELLS
        if too_large or self.draw_options.secret_picture:
            return None
        tiles = placed(
            Piece(tile, self._sprite(tile, whole), *self._centre(cell))
            for cell, tile in enumerate(goal.ravel().tolist())
        )
        return replace(self._tiles.tray(), shapes=tiles)

    def piece_ids(self) -> Iterable[PieceId]:
        """Yield the tiles, the picture's missing piece and the hint."""
        return [*range(len(self.rules.state)), "hint"]

    def piece(self, name: Any) -> Piece:
        """Return a tile, or the hint."""
        if name == "hint":
            return self._hint or Piece(name, None)
        shown = name or (self.won and self.draw_options.picture)
        sprite = self._sprite(name, self.won) if shown else None
        return Piece(name, sprite, *self._centre(self.rules.cells[name]))

    def respond(self, event: Event) -> Iterator[Move]:
        """Slide one tile for an arrow, and a whole run for a click."""
        blank = self.rules.cells[0]
        row, col = divmod(blank, self.puzzle.cols)
        if isinstance(event, Key):
            right, down = ARROWS.get(event.name, (0, 0))
            row, col = row - down, col - right
        elif event.phase == "press" and event.button == "left":
            row, col = math.floor(event.y - MARGIN), math.floor(event.x - MARGIN)
        move = blank, row * self.puzzle.cols + col
        if 0 <= col < self.puzzle.cols and self.rules.allows(move):
            yield move

    def show(self, move: Move, undo: bool) -> None:
        """Move the tiles of a run, and put away the hint."""
        self.touched |= {self.rules.state[cell] for cell in self.rules.run(move)} - {0}
        self.focus = self._centre(self.rules.cells[0])
        if self._hint:
            self._hint = None
            self.touched.add("hint")

    def plan(self, position: SlideRules) -> Plan:
        """Solve the tiles as they lie."""
        tiles = np.reshape(position.state, self.puzzle.tiles.shape)
        board = Board(tiles, self.puzzle.goal)
        if not board.solvable:
            return no_plan(why_unsolvable(board))
        with self._solving:
            steps = map(BLANK_STEPS.__getitem__, solve(board).moves)
        strides = (down * board.cols + right for down, right in steps)
        return Plan([*pairwise(accumulate(strides, initial=position.cells[0]))])

    def locate(self, fault: tuple[int, ...]) -> tuple[float, float]:
        """Return the corner of a cell, which leaves its number in sight."""
        x, y = self._centre(fault[0])
        return x + 0.28, y - 0.28

    def point_out(self, moves: Sequence[Move]) -> Phrase:
        """Ring the tile to slide, and show its way."""
        gap, cell = moves[0]
        tile, cols = self.rules.state[cell], self.puzzle.cols
        way = {-cols: "U", 1: "R", cols: "D", -1: "L"}[gap - cell]
        angle = 90 * "URDL".index(way)
        self.focus = self._centre(cell)
        self._hint = Piece("hint", HINT, *self.focus, angle, layer=1, instant=True)
        self.touched.add("hint")
        if self.draw_options.picture and not self.draw_options.numbers:
            return _("Slide the marked tile {way}.", way=WAYS[way])
        return _("Slide tile {tile} {way}.", tile=tile, way=WAYS[way])

    def study(self) -> None:
        """Find the fewest moves that solve the board, where that can be proved."""
        board = self.puzzle
        if always_optimal(board.rows, board.cols) or board.manhattan < _NEARLY_SOLVED:
            with self._solving:
                result = solve(board, effort=1)
            self.fewest = result.length if result.optimal else None

    def recipe(self) -> dict[str, Any]:
        """Return the size and the goal."""
        return {"size": self.puzzle.tiles.shape, "goal": self.puzzle.goal}

    def to_json(self) -> dict[str, Any]:
        """Return the board, and the picture itself, whose file may go."""
        picture = self.draw_options.picture
        return super().to_json() | {
            "picture": picture and base64.b64encode(picture.data).decode(),
            "numbers": self.draw_options.numbers,
            "secret_picture": self.draw_options.secret_picture,
        }

    def _draw_tile(self, tile: int, won: bool) -> Drawing:
        """Draw a tile. Only the win shows letters, and then those of the message."""
        secret = self.puzzle.secret
        if not (won and secret) or self.draw_options.picture:
            return self._tiles.tile(tile, won)
        letters = letters_of(secret.message).ljust(len(secret.letters))
        return TileSet(self.puzzle, self.draw_options, letters).tile(tile, won)

    @cached_property
    def _tiles(self) -> TileSet:
        return TileSet(self.puzzle, self.draw_options)

    def _centre(self, cell: int) -> tuple[float, float]:
        row, col = divmod(cell, self.puzzle.cols)
        return MARGIN + col + 0.5, MARGIN + row + 0.5


start = SlideGame.start
