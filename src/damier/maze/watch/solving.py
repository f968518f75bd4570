"""A method at work: a walker and its trail, a search spreading, dead ends filling."""

from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from damier.core.language import Phrase, _, plural, verbatim
from damier.core.status import Status
from damier.grid.distances import WAY_BACK, flood
from damier.grid.lattice import SIDE_COUNT
from damier.grid.shapes.base import Cells
from damier.maze.draw import Layout
from damier.maze.draw.verdict import fault_point
from damier.maze.model import Maze
from damier.maze.options import METHOD
from damier.maze.solve import Result, with_ends
from damier.maze.solve.result import Trace
from damier.maze.solve.walk import exit_marks
from damier.maze.watch.overlays import check_watchable, covers, strokes, tint
from damier.maze.watch.walker import badge, body, headings, traveller, walker_size
from damier.picture.drawing import Path, Shape, Text
from damier.picture.fonts import drawable
from damier.picture.palette import BLUE, CORAL, GOLD, INK, MIST, WHITE, Colour, blend
from damier.play.animation import Animation, Fact, Frame
from damier.play.pieces import Piece, Sprite
from damier.puzzle.replay import fault_mark

Legend = Sequence[tuple[Colour, Phrase]]

_REACHED = blend(BLUE, WHITE, 0.74)
_GIVEN_UP = blend(MIST, BLUE, 0.12)
_WITH_STRAIGHT_LINES = ("square", "hex")
_TURN_DEGREES = {"square": 90, "hex": 60, "triangle": 60}
_TAIL = 9
_FADED = 0.62
_PACE = 5
_MARKED = blend(GOLD, WHITE, 0.55)
_MAX_MARKS_WRITTEN = 1000
_REPEATS_SHOWN = 60
_STEPS_TO_WARN = 12


def watch_solving(maze: Maze, result: Result) -> Animation:
    """Return the animation of a result."""
    maze.require_cells()
    check_watchable(maze.grid)
    first, last = result.path[[0, -1]].tolist()
    elsewhere = (
        result.status == Status.SOLVED and maze.cell(last) not in maze.exit_cells
    )
    maze = with_ends(maze, first, last if elsewhere else None)
    show: _Walking
    if result.trace:
        show = _Steered(maze, result, result.trace)
    elif result.filled is not None:
        show = _Filling(maze, result)
    elif result.method == "shortest" and not isinstance(result.length, float):
        show = _Searching(maze, result)
    elif result.turned is not None:
        show = _Following(maze, result)
    else:
        show = (_Marking if result.method == "tremaux" else _Walking)(maze, result)
    background = show.layout.drawing([*show.layout.floor(), *show.fixtures])
    title = verbatim(result.method) if result.trace else METHOD.labels[result.method]
    return Animation(
        title, background, show.steps, show.frame, _PACE, show.legend, show.last_number
    )


class _Walking:
    """A walker that leaves a pale trail, bright over its last few steps."""

    legend: Legend = ()
    walks = True
    last_number: int | None = None

    def __init__(self, maze: Maze, result: Result) -> None:
        self.maze, self.result, self.layout = (
            maze,
            result,
            Layout(maze, moving=self.walks),
        )
        self.ends = self.layout.ends()
        self.fixtures = [*self.layout.walls(), *self.ends]
        self.walk = maze.cells_at(result.path)
        self.moves = np.stack([self.walk[:-1], self.walk[1:]], axis=1)
        self.steps = len(self.moves)
        # The moves of a wall follower that follow no wall.
        self.straight = np.zeros(self.steps, bool)
        if result.touching is not None:
            self.straight = ~result.touching[1:]
        self.size = walker_size(self.layout)
        self.width = min(
            0.22 * self.size, 0.9 if maze.blocks else 0.4 if maze.woven else 0.6
        )
        self.angles = headings(self.layout, self.walk, result)
        # However long the walk, its trail has each passage only once each way.
        keys = self.moves @ np.array([maze.grid.size, 1])
        self.fresh = np.sort(np.unique(keys, return_index=True)[1])

    def frame(self, step: int) -> Frame:
        if step == len(self.moves):
            caption = self.ending
        else:
            caption = self.caption(step) if step else _("at the start")
        trail = self.trail(step)
        # The walker glides here from the step before or, going back, the one after.
        bridges = covers(self.layout, self.moves[max(0, step - 1) : step + 1], trail)
        pieces = [*self.walker(step), *bridges]
        return Frame(caption, [*trail, *self.ends], pieces, self.facts(step))

    @property
    def ending(self) -> Phrase:
        moves = len(self.moves)
        match self.result.status:
            case Status.SOLVED:
                return plural("out in {count} step", "out in {count} steps", moves)
            case Status.UNSOLVABLE:
                return _("there is no way out")
            case Status.GAVE_UP:
                return _("still inside: giving up")
            case Status.STUCK if self.result.method == "bounce":
                return _("stuck: no straight run will ever meet the exit")
        return _("stuck: going round in circles")

    def caption(self, step: int) -> Phrase:
        if self.result.method == "random":
            return _("choosing at random")
        if self.result.method != "bounce":
            return _("taking the shortest route")
        if self.maze.shape not in _WITH_STRAIGHT_LINES:
            return _("going as straight as it can, until blocked")
        turning = abs(self.angles[step + 1] - self.angles[step]) > 1
        return _("blocked: choosing at random") if turning else _("going straight on")

    def facts(self, step: int) -> list[Fact]:
        return []

    def walker(self, step: int) -> list[Piece]:
        x, y = self.layout.centres(self.walk[step])
        if sprite := traveller(self.maze.theme, self.size):
            return [Piece("walker", sprite, x, y)]
        return [Piece("walker", body(self.size), x, y, self.angles[step])]

    def trail(self, step: int) -> list[Path]:
        older = self.fresh[: np.searchsorted(self.fresh, step)]
        straight = self.straight[older]
        shapes = self.lines(older[~straight], CORAL, _FADED)
        shapes += self.lines(older[straight], BLUE, _FADED)
        for move in range(max(0, step - _TAIL), step):
            colour = BLUE if self.straight[move] else CORAL
            fading = _FADED * (step - 1 - move) / _TAIL
            shapes += self.lines(np.array([move]), colour, fading)
        return shapes

    def lines(self, moves: Cells, colour: Colour, fading: float = 0) -> list[Path]:
        faded = blend(colour, WHITE, fading)
        return strokes(self.layout, self.moves[moves], faded, self.width)


class _Following(_Walking):
    """A walker whose hand is on the wall or at its side, and Pledge's counter."""

    legend = ((BLUE, _("going straight on")), (CORAL, _("following the wall")))

    def __init__(self, maze: Maze, result: Result) -> None:
        super().__init__(maze, result)
        assert result.turned is not None and result.touching is not None
        self.turned, self.touching = result.turned, result.touching
        self.pledge = result.method.startswith("pledge")
        self.hand = -1 if result.method.endswith("left") else 1

    def caption(self, step: int) -> Phrase:
        if self.touching[step]:
            return _("following the wall")
        if self.touching[step - 1] and self.maze.shape in _WITH_STRAIGHT_LINES:
            return _("the counter is back to 0: letting go of the wall")
        return _("going straight on")

    def counter(self, step: int) -> str:
        """Return the sum of turns: in the shape's own turns, or else in degrees."""
        unit = _TURN_DEGREES.get(self.maze.shape)
        turns = round(float(self.turned[step]) / (unit or 1))
        text = f"{turns:+}".replace("-", "−") if turns else "0"
        return text if unit else f"{text}°"

    def facts(self, step: int) -> list[Fact]:
        return [(_("counter"), verbatim(self.counter(step)))] if self.pledge else []

    def walker(self, step: int) -> list[Piece]:
        x, y = self.layout.centres(self.walk[step])
        rider = traveller(self.maze.theme, 0.7 * self.size)
        size = 1.2 * self.size if rider else self.size
        sprite = body(size, self.hand, bool(self.touching[step]), bool(rider))
        pieces = [Piece("walker", sprite, x, y, self.angles[step])]
        if rider:
            pieces.append(Piece("traveller", rider, x, y, layer=1))
            x, y, size = x + 0.4 * size, y - 0.4 * size, 0.65 * size
        if self.pledge and self.maze.shape in _TURN_DEGREES:
            number = badge(size, self.counter(step), bool(rider))
            pieces.append(Piece("counter", number, x, y, layer=1))
        return pieces


class _Marking(_Walking):
    """Trémaux's marks. The passages marked once always lead back to the start."""

    legend = ((GOLD, _("marked once")), (_GIVEN_UP, _("marked twice")))

    def __init__(self, maze: Maze, result: Result) -> None:
        super().__init__(maze, result)
        keys = np.sort(self.moves, axis=1) @ np.array([maze.grid.size, 1])
        firsts, passages = np.unique(keys, return_index=True, return_inverse=True)[1:]
        self.first_marked = firsts[passages]
        self.returning = self.first_marked < np.arange(len(keys))

    def caption(self, step: int) -> Phrase:
        if not self.returning[step]:
            return _("taking an unmarked passage")
        if self.first_marked[step] != step - 1:
            return _("every passage here is marked: going back")
        if SIDE_COUNT[self.maze.cells[self.walk[step]]] == 1:
            return _("a dead end: turning back")
        return _("already been here: turning back")

    def trail(self, step: int) -> list[Path]:
        twice = self.first_marked[:step][self.returning[:step]]
        once = ~self.returning[:step]
        once[twice] = False
        return [*self.lines(twice, _GIVEN_UP), *self.lines(np.flatnonzero(once), GOLD)]


class _Steered(_Walking):
    """A pupil's robot, with its marks and variables; then one step for its fault."""

    def __init__(self, maze: Maze, result: Result, trace: Trace) -> None:
        super().__init__(maze, result)
        self.trace = trace
        if trace.marks:
            self.legend = ((_MARKED, _("marked")),)
        self.marks = np.array([each[:2] for each in trace.marks], int).reshape(-1, 2)
        if result.status in (Status.GAVE_UP, Status.UNSOLVABLE):
            # An endless walk is cut short once it has stopped finding passages.
            self.steps = min(
                self.steps, int(self.fresh.max(initial=0)) + _REPEATS_SHOWN
            )
            self.last_number = len(self.moves)
        self.steps += result.reason is not None

    def frame(self, step: int) -> Frame:
        reason = self.result.reason if step == self.steps else None
        step = len(self.moves) if reason else step
        frame = super().frame(step)
        pieces, cell = [*frame.pieces], int(self.walk[step])
        if reason and (side := self.trace.facing) is not None:
            x, y = fault_point(self.layout, (cell, side))
            along, down = np.subtract((x, y), self.layout.centres(cell))
            turn = np.degrees(np.arctan2(along, -down)) - self.angles[step]
            angle = self.angles[step] + (turn + 180) % 360 - 180
            if not self.maze.theme:
                pieces[0] = pieces[0]._replace(angle=angle)
            if self.trace.bumped:
                cross = Sprite(fault_mark(0, 0, self.size), self.size, self.size)
                pieces.append(Piece("fault", cross, x, y, layer=9, instant=True))
        under, over = self.marks_at(step)
        shapes = [*under, *frame.shapes, *over]
        return Frame(reason or frame.caption, shapes, pieces, frame.facts)

    @property
    def ending(self) -> Phrase:
        return self.caption(0) if self.result.reason else super().ending

    def caption(self, step: int) -> Phrase:
        if len(self.moves) > self.steps and step >= self.steps - _STEPS_TO_WARN:
            return _("no new passage from here on: skipping to the end")
        return _("following its program")

    def facts(self, step: int) -> list[Fact]:
        at = bisect_right(self.trace.shown, step, key=lambda each: each[0])
        shown = self.trace.shown[at - 1][1] if at else {}
        return [
            (verbatim(drawable(k)), verbatim(drawable(v))) for k, v in shown.items()
        ]

    def marks_at(self, step: int) -> tuple[list[Shape], list[Shape]]:
        """Return the marked cells, tinted; and the texts of the marks."""
        count = int(np.searchsorted(self.marks[:, 0], step, "right"))
        cells, latest = np.unique(self.marks[:count, 1][::-1], return_index=True)
        texts = (self.trace.marks[count - 1 - at][2] for at in latest)
        marks = {c: t for c, t in zip(cells, texts, strict=True) if t is not None}
        if not marks:
            return [], []
        tints = tint(self.layout, np.array([*marks]), _MARKED)
        written: list[Shape] = []
        for cell, text in marks.items() if len(marks) <= _MAX_MARKS_WRITTEN else ():
            if text:
                x, y = self.layout.centres(cell)
                size = min(0.45, 1.3 / len(text))
                written.append(Text(drawable(text), x, y, size, INK, bold=True))
        return [*tints, *self.fixtures], written


class _Searching(_Walking):
    """The cells at each distance from the start, until an exit is among them."""

    legend = ((_REACHED, _("reached")),)
    walks = False

    def __init__(self, maze: Maze, result: Result) -> None:
        super().__init__(maze, result)
        marks, queue = exit_marks(maze), np.empty(maze.grid.size, np.int32)
        count = flood(maze.lattice, maze.cells, int(self.walk[0]), marks, queue)
        self.order = queue[:count]
        ranks = np.empty(maze.grid.size, np.int64)
        ranks[self.order] = np.arange(count)
        later = self.order[1:]
        parents = ranks[maze.grid.across(later, marks[later] & WAY_BACK)]
        # Each wave is the children of the waves before it.
        self.waves = [0, 1]
        while self.waves[-1] < count:
            self.waves.append(1 + int(np.searchsorted(parents, self.waves[-1])))
        self.steps = len(self.waves) - 2

    def frame(self, step: int) -> Frame:
        first, last = self.waves[step : step + 2]
        shapes: list[Shape] = [*tint(self.layout, self.order[:last], _REACHED)]
        facts = [(_("cells reached"), verbatim(str(last)))]
        if step < self.steps:
            shapes += tint(self.layout, self.order[first:last], BLUE)
            caption = plural(
                "trying every cell {count} step away",
                "trying every cell {count} steps away",
                step,
            )
            return Frame(caption, shapes + self.fixtures, (), facts)
        shapes += self.layout.walk(self.walk)
        return Frame(self.ending, shapes + self.fixtures, (), facts)


class _Filling(_Walking):
    """Dead ends filling one cell at a time, then a walker through the rest."""

    legend = ((MIST, _("filled")),)

    def __init__(self, maze: Maze, result: Result) -> None:
        super().__init__(maze, result)
        assert result.filled is not None
        self.filled = maze.cells_at(result.filled)
        self.steps += len(self.filled)

    def trail(self, step: int) -> list[Path]:
        return self.lines(np.arange(step), CORAL)

    def frame(self, step: int) -> Frame:
        filled, walked = self.filled[:step], step - len(self.filled)
        shapes: list[Shape] = [*tint(self.layout, filled, MIST)]
        facts = [(_("cells filled"), verbatim(str(len(filled))))]
        if walked < 0:
            shapes += tint(self.layout, filled[-1:], GOLD)
            return Frame(_("filling dead ends"), shapes + self.fixtures, (), facts)
        frame = super().frame(walked)
        shapes += [*self.trail(walked), *self.fixtures]
        setting_off = not walked and self.moves.size
        caption = _("no dead end is left") if setting_off else frame.caption
        return Frame(caption, shapes, frame.pieces, facts)
