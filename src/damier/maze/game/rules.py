"""The rules of the maze game. A move is the cell left and the cell entered."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import Any

import numpy as np

from damier.core.documents import Document
from damier.core.errors import InputError
from damier.core.language import Phrase, _, plural
from damier.core.limits import check_limit
from damier.grid.distances import flood, shortest_route
from damier.maze import WRITER, load
from damier.maze.draw import Layout
from damier.maze.game import sprites
from damier.maze.game.steering import Steering
from damier.maze.model import Maze
from damier.picture.drawing import Drawing, Path
from damier.picture.outline import circle
from damier.picture.palette import BLUE, CORAL, GREEN, TEAL, WHITE, blend
from damier.play.game import ARROWS, Event, Game, Move, Plan, Pointer, saved_puzzle
from damier.play.pieces import Piece, PieceId

MAX_CELLS = 5_000_000

_HINT_STEPS = 8
_CHARTED_FROM = 45


class MazeGame(Game):
    """A player who leaves a trail: bright, or faint where it was walked back.

    The piece of a passage has a number made of its two cells for id.
    """

    kind = "maze"
    title = _("Maze")
    goal = _("Find the way to the exit: the red arrow, or a star.")
    least_zoom = 10
    pace = 12

    def __init__(self, maze: Maze) -> None:
        super().__init__()
        check_limit(len(maze.cells), MAX_CELLS, _("cells in a game"))
        self.maze, marked = maze, _with_ends(maze)
        assert marked.start is not None
        self.cell = self._start = marked.start
        self._exits = frozenset(marked.exits)
        plan = Layout(marked, max_mark=2)  # A large maze is played close up.
        self._steering = Steering(marked, plan)
        if max(plan.width, plan.height) > _CHARTED_FROM:
            self.chart = _chart(plan)
        self._crossings: Counter[int] = Counter()
        self._behind: list[int | None] = [None]
        self._facing = (0, 0)
        self._hint: list[int] = []
        drawing = plan.drawing([*plan.floor(), *plan.walls(), *plan.ends()])
        self._grounds = {
            False: replace(drawing, background=blend(BLUE, WHITE, 0.84)),
            True: replace(drawing, background=blend(GREEN, WHITE, 0.7)),
        }
        self.background = self._grounds[self.won]
        self.focus = self._steering.centre(self.cell)
        self.sprites = [
            *sprites.FACES.values(),
            sprites.HINT,
            *(
                sprites.link(*way, *style)
                for way in ((1, 0), (0, 1))
                for style in (sprites.TRAIL, sprites.ABANDONED)
            ),
        ]
        self.controls = [
            (_("Arrow keys"), _("take a step")),
            (_("Space bar"), _("run on to the next junction")),
            (_("Drag or click"), _("lead the player there")),
        ]
        if maze.shape in ("hex", "circle"):
            fork = _("Shift + arrow"), _("take the other way, of two")
            self.controls.insert(1, fork)

    @property
    def won(self) -> bool:
        """Whether the player stands on an exit."""
        return self.cell in self._exits

    def piece_ids(self) -> Iterable[PieceId]:
        """Yield the trail, the dots of a hint and the player."""
        return [*self._crossings, *map(str, range(_HINT_STEPS)), "player"]

    def piece(self, name: Any) -> Piece:
        """Return a stretch of trail, a dot or the player."""
        centre = self._steering.centre
        if name == "player":
            face = sprites.WINNER if self.won else sprites.FACES[self._facing]
            return Piece(name, face, *centre(self.cell), layer=3)
        if isinstance(name, str):
            if int(name) >= len(self._hint):
                return Piece(name, None)
            place = centre(self._hint[int(name)])
            return Piece(name, sprites.HINT, *place, layer=2, instant=True)
        if not (crossings := self._crossings[name]):
            return Piece(name, None)
        (x, y), (far_x, far_y) = map(centre, divmod(name, len(self.maze.cells)))
        bright = sprites.WINNING if self.won else sprites.TRAIL
        style = bright if crossings % 2 else sprites.ABANDONED
        sprite = sprites.link(round(far_x - x, 2), round(far_y - y, 2), *style)
        return Piece(
            name, sprite, (x + far_x) / 2, (y + far_y) / 2, layer=crossings % 2
        )

    def respond(self, event: Event) -> Iterator[Move]:
        """Step for an arrow, run for the space bar, and follow a pointer."""
        steering, cells = self._steering, list[int]()
        if isinstance(event, Pointer):
            if event.button == "left" and event.phase != "release":
                cells += steering.drawn_to(self.cell, (event.x, event.y))
        elif event.name in ARROWS:
            ways = steering.towards(self.cell, *ARROWS[event.name])
            cells = ways[-1:] if event.shift else ways[:1]
        elif event.name in ("space", "enter"):
            cells += steering.corridor(self._behind[-1], self.cell)
        return pairwise([self.cell, *cells])

    def allows(self, move: Move) -> bool:
        """Say whether a move leaves the player's cell by an open side."""
        return move in [(self.cell, to) for to in self._steering.neighbours(self.cell)]

    def apply(self, move: Move) -> None:
        """Take a step."""
        self._behind.append(self.cell)
        self._walk(move, crossings=1)

    def revert(self, move: Move) -> None:
        """Take a step back, and leave no trace of it."""
        self._behind.pop()
        self._walk(move[::-1], crossings=-1)

    def planner(self) -> Callable[[], Plan]:
        """Return a job that finds the shortest way out from here."""
        cell = self.cell

        def plan() -> Plan:
            if (route := self._route(cell)) is None:
                return Plan((), _("No way leads to the exit."))
            return Plan([*pairwise(route)])

        return plan

    def point_out(self, moves: Sequence[Move]) -> Phrase:
        """Lay dots along the next few steps."""
        self._show_hint([to for _from, to in islice(moves, _HINT_STEPS)])
        return plural(
            "Follow the dots: the exit is {count} step away.",
            "Follow the dots: the exit is {count} steps away.",
            len(moves),
        )

    def study(self) -> None:
        """Find the length of the shortest way out."""
        if route := self._route(self._start):
            self.fewest = len(route) - 1

    def recipe(self) -> dict[str, Any]:
        """Return the shape, and the size in cells."""
        maze = self.maze
        rows, cols = maze.rows, maze.rows if maze.shape == "circle" else maze.cols
        if maze.blocks:
            rows, cols = max(2, rows // 2), max(2, cols // 2)
        return {"size": (rows, cols), "shape": maze.shape}

    def to_json(self) -> dict[str, Any]:
        """Return the maze."""
        return {"puzzle": WRITER.to_json(self.maze)}

    def _route(self, cell: int) -> list[int] | None:
        route = shortest_route(
            self.maze.lattice, self.maze.cells, cell, (*self._exits,)
        )
        return None if route is None else route.tolist()

    def _walk(self, move: Move, crossings: int) -> None:
        was_won, passage = self.won, min(move) * len(self.maze.cells) + max(move)
        self._crossings[passage] += crossings
        self.cell = move[1]
        (x, y), self.focus = map(self._steering.centre, move)
        stride = math.dist((x, y), self.focus)
        self._facing = (
            round((self.focus[0] - x) / stride),
            round((self.focus[1] - y) / stride),
        )
        self.touched.update([passage, "player"])
        if self._hint:
            self._show_hint(self._hint[1:] if self._hint[0] == self.cell else [])
        if self.won != was_won:
            self.background = self._grounds[self.won]
            self.touched.update(self._crossings)

    def _show_hint(self, cells: list[int]) -> None:
        self._hint = cells
        self.touched.update(map(str, range(_HINT_STEPS)))


def _chart(plan: Layout) -> Drawing:
    """Draw the floor, with no walls, and ends that show however small it is."""
    dot = circle(0, 0, max(plan.width, plan.height) / 45)
    ends = [
        Path(dot.repeated(plan.centres(np.ravel(cells))), colour)
        for cells, colour in ((plan.maze.start or 0, TEAL), (plan.maze.exits, CORAL))
    ]
    return Drawing(plan.width, plan.height, [*plan.floor(), *ends], None)


def _with_ends(maze: Maze) -> Maze:
    """Return the maze with a start, and an exit that is at worst the farthest cell."""
    start = maze.walker if maze.start is None else maze.start
    if start is None:
        if maze.solid.all():
            raise InputError(_("this maze is all wall"))
        start = int(maze.solid.argmin())
    exits = maze.exits
    if not exits:
        marks, queue = np.zeros_like(maze.cells), np.empty(len(maze.cells), np.int32)
        exits = (int(queue[flood(maze.lattice, maze.cells, start, marks, queue) - 1]),)
    return replace(maze, start=start, exits=exits, walker=None, trusted=True)


def start(puzzle: Maze, draw_options: object = None) -> MazeGame:
    """Set up a game."""
    return MazeGame(puzzle)


def restore(saved: Document) -> MazeGame:
    """Set up a saved game again, unplayed."""
    return start(load(saved_puzzle(saved)))
