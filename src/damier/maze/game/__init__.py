"""The maze as a game."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice, pairwise
from typing import Any

import numpy as np

from damier.core.errors import InputError
from damier.core.language import Phrase, _, plural, verbatim
from damier.core.limits import check_limit
from damier.grid.distances import flood, shortest_route
from damier.maze.draw import Layout, with_label_rules
from damier.maze.draw.labels import marks, secret_of
from damier.maze.draw.verdict import fault_point
from damier.maze.formats.document import from_document, to_document
from damier.maze.game import sprites
from damier.maze.game.steering import Steering
from damier.maze.labels import Labels
from damier.maze.model import Maze
from damier.maze.rules import MazeRules
from damier.maze.theming import options_for
from damier.picture.drawing import Drawing, Path
from damier.picture.outline import circle
from damier.picture.palette import BLUE, CORAL, GREEN, TEAL, WHITE, Colour, blend
from damier.play.game import ARROWS, Event, Game, Plan, Pointer
from damier.play.pieces import Piece, PieceId, Sprite
from damier.play.rules import Move

_HINT_STEPS = 8
_CHARTED_FROM = 45
_UNDER_BRIDGES, _BRIDGES, _HINTS, _PLAYER = range(2, 6)
"""The layers above those of the trail."""


class MazeGame(Game):
    """A player who leaves a trail: bright, or faint where it was walked back.

    The piece of a passage has a number made of its two cells for id. A bridge
    that has been passed under is a piece too, whose id is minus its cell.
    """

    puzzle: Maze
    rules: MazeRules
    kind = "maze"
    MAX_CELLS = 5_000_000
    encode, decode = staticmethod(to_document), staticmethod(from_document)
    title = _("Maze")
    goal = _("Find the way to the exit: the red arrow, or a star.")
    sprites: Sequence[Sprite] = (*sprites.FACES.values(), sprites.HINT, *sprites.LINKS)
    touch_controls = (
        (_("Drag or tap"), _("lead the player there")),
        (_("Two fingers"), _("scroll and zoom")),
    )
    drags = "anywhere"
    least_zoom = 10
    pace = 12

    def __init__(self, maze: Maze, draw_options: object = None) -> None:
        check_limit(len(maze.cells), self.MAX_CELLS, _("cells in a game"))
        super().__init__(maze)
        # A large maze is played close up.
        self._layout = Layout(self.rules.puzzle, close_up=True, moving=True)
        self.steering = Steering(self.rules, self._layout)
        self._crossings: Counter[int] = Counter()
        self._behind: list[int | None] = [None]
        self._facing = (0, 0)
        self._bridges: set[int] = set()
        self._beneath = False
        self._hint: list[int] = []
        self._poses = sprites.poses(maze.theme) if maze.theme else None
        self._leftwards = False
        if maze.theme:
            self.goal = maze.theme.instruction
        self.labels: dict[str, Piece] = {}
        """Letters and answers, as pieces, so that the trail does not hide them."""
        self.prompts: dict[int, str] = {}
        """The question to show at each junction that has one."""
        if maze.labels:
            self._add_labels(maze.labels)
        if self._poses:
            self.sprites = (*self._poses, *self.sprites)
            self.least_zoom = max(self.least_zoom, 15)
        self.focus = self.steering.centre(self.rules.state)
        self.controls = [
            (_("Arrow keys"), _("take a step")),
            (_("Space bar"), _("run on to the next junction")),
            (_("Drag or click"), _("lead the player there")),
        ]
        if maze.shape in ("hex", "circle"):
            fork = _("Shift + arrow"), _("take the other way, of two")
            self.controls.insert(1, fork)

    def _add_labels(self, labels: Labels) -> None:
        maze = self.rules.puzzle
        self.goal, self.least_zoom = with_label_rules(maze, self.goal), 20
        self.secret = secret_of(maze, [to for _from, to in self.plan(self.rules).moves])
        for cell, shapes in marks(self._layout, {*labels.cells()}, plain=False):
            name, place = f"label {cell}", self.steering.centre(cell)
            self.labels[name] = Piece(name, Sprite(shapes), *place, layer=_BRIDGES)
        for number, each in enumerate(labels.questions, 1):
            parts = [f"({number}) {each.text}", *labels.choices(each)]
            self.prompts[each.cell] = " · ".join(parts)

    def rules_for(self, maze: Maze) -> MazeRules:
        """Mark a start if there is none, and an exit: at worst the farthest cell."""
        start = maze.walker_cell if maze.start_cell is None else maze.start_cell
        if start is None:
            if maze.solid.all():
                raise InputError(_("this maze is all wall"))
            start = int(maze.solid.argmin())
        exits = maze.exit_cells
        if not exits:
            marks = np.zeros_like(maze.cells)
            queue = np.empty(len(maze.cells), np.int32)
            reached = flood(maze.lattice, maze.cells, start, marks, queue)
            exits = (int(queue[reached - 1]),)
        marked = replace(
            maze, start_cell=start, exit_cells=exits, walker_cell=None, trusted=True
        )
        return MazeRules(marked)

    def draw_background(self) -> Drawing:
        """Draw the floor, the walls and the ends."""
        tint = blend(GREEN, WHITE, 0.7) if self.won else blend(BLUE, WHITE, 0.84)
        return replace(self._walls, background=tint)

    @cached_property
    def _walls(self) -> Drawing:
        layout = self._layout
        return layout.drawing([*layout.floor(), *layout.walls(), *layout.ends()])

    @cached_property
    def chart(self) -> Drawing | None:
        """A large maze's floor, with no walls, and ends that show however small."""
        layout, maze = self._layout, self.rules.puzzle
        if (side := max(layout.width, layout.height)) <= _CHARTED_FROM:
            return None
        dot = circle(0, 0, side / 45)
        ends = [
            Path(dot.repeated(layout.centres(np.ravel(cells))), colour)
            for cells, colour in (
                (maze.start_cell or 0, TEAL),
                (maze.exit_cells, CORAL),
            )
        ]
        floor = layout.floor(roads=False)
        return Drawing(layout.width, layout.height, [*floor, *ends], None)

    def piece_ids(self) -> Iterable[PieceId]:
        """Yield the trail, bridges, the dots of a hint and the player."""
        bridges = (-cell for cell in self._bridges)
        dots = map(str, range(_HINT_STEPS))
        return [*self._crossings, *bridges, *self.labels, *dots, "player"]

    def piece(self, name: Any) -> Piece:
        """Return a stretch of trail, a dot or the player."""
        centre = self.steering.centre
        if name == "player":
            face = sprites.WINNER if self.won else sprites.FACES[self._facing]
            if self._poses:
                face = self._poses[2 if self.won else self._leftwards]
            layer = _UNDER_BRIDGES if self._beneath else _PLAYER
            return Piece(name, face, *centre(self.rules.state), layer=layer)
        if name in self.labels:
            return self.labels[name]
        if isinstance(name, str):
            if int(name) >= len(self._hint):
                return Piece(name, None)
            place = centre(self._hint[int(name)])
            return Piece(name, sprites.HINT, *place, layer=_HINTS, instant=True)
        if name < 0:
            return self._bridge(-name)
        if not (crossings := self._crossings[name]):
            return Piece(name, None)
        (x, y), (far_x, far_y) = map(centre, divmod(name, len(self.puzzle.cells)))
        style = self._trail(crossings)
        sprite = sprites.link(round(far_x - x, 2), round(far_y - y, 2), *style)
        middle = (x + far_x) / 2, (y + far_y) / 2
        return Piece(name, sprite, *middle, layer=crossings % 2)

    def _trail(self, crossings: int) -> tuple[Colour, float]:
        bright = sprites.WINNING if self.won else sprites.TRAIL
        return bright if crossings % 2 else sprites.ABANDONED

    def _bridge(self, cell: int) -> Piece:
        """Return a bridge, with the part of the trail that goes over it."""
        trail, roads = [], self._layout.roads
        row, col = self.puzzle.position(cell)
        for other in self.rules.neighbours(cell):
            if crossings := self._crossings[self._passage(cell, other)]:
                far_row, far_col = self.puzzle.position(other)
                trail.append((far_col - col, far_row - row, *self._trail(crossings)))
        assert roads
        trail.sort(key=lambda stub: stub[-1])  # The bright one is wider, and on top.
        return Piece(-cell, *roads.cover(cell, trail), layer=_BRIDGES)

    def _passage(self, *cells: int) -> int:
        return min(cells) * len(self.puzzle.cells) + max(cells)

    def respond(self, event: Event) -> Iterator[Move]:
        """Step for an arrow, run for the space bar, and follow a pointer."""
        steering, here, cells = self.steering, self.rules.state, list[int]()
        if isinstance(event, Pointer):
            if event.button == "left" and event.phase != "release":
                cells += steering.drawn_to(here, (event.x, event.y))
        elif event.name in ARROWS:
            ways = steering.towards(here, *ARROWS[event.name])
            cells = ways[-1:] if event.shift else ways[:1]
        elif event.name in ("space", "enter"):
            cells += steering.corridor(self._behind[-1], here)
        return pairwise([here, *cells])

    def plan(self, position: MazeRules) -> Plan:
        """Find the shortest way out."""
        maze = position.puzzle
        route = shortest_route(
            maze.lattice, maze.cells, position.state, maze.exit_cells
        )
        if route is None:
            return Plan((), _("No way leads to the exit."))
        return Plan([*pairwise(route.tolist())])

    def locate(self, fault: tuple[int, ...]) -> tuple[float, float]:
        """Return the middle of a cell, or of its wall."""
        return fault_point(self._layout, fault)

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
        self.fewest = len(self.plan(MazeRules(self.rules.puzzle)).moves) or None

    def recipe(self) -> dict[str, Any]:
        """Return the shape, the size in cells, and the theme."""
        maze = self.puzzle
        rows, cols = maze.rows, maze.rows if maze.shape == "circle" else maze.cols
        if maze.blocks:
            rows, cols = max(2, rows // 2), max(2, cols // 2)
        weave = {"weave": maze.style.weave or 0.5} if maze.woven else {}
        return {"size": (rows, cols), "shape": maze.shape, **weave, **options_for(maze)}

    def show(self, move: Move, undo: bool) -> None:
        """Lengthen the trail, or leave no trace of a step that is taken back."""
        passage, bridge = self._passage(*move), self.rules.bridge_over(*move)
        self._beneath = bridge is not None
        if bridge is not None:
            self._bridges.add(bridge)
        self.touched.update(-cell for cell in self._bridges & {*move, bridge})
        self._crossings[passage] += -1 if undo else 1
        if undo:
            self._behind.pop()
            move = move[::-1]
        else:
            self._behind.append(move[0])
        (x, y), self.focus = map(self.steering.centre, move)
        way = complex(*self.focus) - complex(x, y)
        self._facing = round(way.real / abs(way)), round(way.imag / abs(way))
        if abs(way.real) > 0.3 * abs(way):
            self._leftwards = way.real < 0
        self.touched.update([passage, "player"])
        if prompt := self.prompts.get(self.rules.state):
            self.message = verbatim(prompt)
        if self._hint:
            self._show_hint(self._hint[1:] if self._hint[0] == self.rules.state else [])

    def _show_hint(self, cells: list[int]) -> None:
        self._hint = cells
        self.touched.update(map(str, range(_HINT_STEPS)))


start = MazeGame.start
