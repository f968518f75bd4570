"""The robot that a pupil's function steers.

A marked program's process loads this file by its path: import nothing of Damier,
and nothing slow. The verdict rests on the recorded cells alone, which are checked
again in `solve.robots`, so nothing here needs guarding from the pupil.
"""

from __future__ import annotations

import reprlib
import sys
from functools import partial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, NoReturn

MAX_CALLS_IN_PLACE = 100_000
MAX_SHOWN = 8
MAX_SHOWN_LENGTH = 24
_LEFT, _AHEAD, _RIGHT = 1, 0, -1
_MAX_STOPS_IGNORED = 100


class RobotStopped(BaseException):
    """Ends a walk. It is no `Exception`, so that `except Exception` lets it by."""


class _Question(partial):  # type: ignore[type-arg]
    """A method that refuses `if robot.wall_ahead:`, which would always be true."""

    def __bool__(self) -> bool:
        self.args[0]._stop("not called")
        return False


class Robot:
    """A robot in a maze, which feels only the walls of its own cell.

    A turn takes it to the next side of the cell. Where a cell has several sides on
    one hand, as a hexagon has, a robot that has just arrived sees a wall on that hand
    only if all of them are walls, and its first turn is to the sharpest opening.
    """

    def __init__(self, world: dict[str, Any]) -> None:
        self._world, self._cells = world, world["cells"]
        self._exits = frozenset(world["exits"])
        self._views: dict[tuple[int, int], Any] = {}
        self._path = [world["start"]]
        self._marks: dict[int, object] = {}
        self._marked: list[tuple[int, int, str | None]] = []
        self._shown: dict[int, dict[str, str]] = {}
        self._stopped: RobotStopped | None = None
        self._ignored = self._calls = 0
        self._enter(world["start"], world["facing"])
        self._arrived, self._facing = False, world["facing"]
        for name, method in _QUESTIONS.items():
            vars(self)[name] = _Question(method, self)

    @property
    def position(self) -> tuple[int, int]:
        """Its row and column, from 0."""
        self._count_call()
        return divmod(self._cell, int(self._world["cols"]))

    @property
    def sides(self) -> int:
        """How many sides its cell has."""
        return len(self._around)

    def forward(self) -> None:
        """Move one cell ahead. Walking into a wall ends the walk."""
        self._count_call()
        if self._cell in self._exits:
            self._stop("out")
        side = self._side(_AHEAD)
        if side is None or not self._cells[self._cell] >> side & 1:
            self._stop("wall")
        if len(self._path) > self._world["max_steps"]:
            self._stop("steps")
        pattern = self._pattern(self._cell)
        cell = self._cell + self._world["steps"][pattern][side]
        self._enter(cell, self._world["backs"][pattern][side])
        self._path.append(cell)
        self._calls = 0

    def turn_left(self) -> None:
        """Turn to the left, on the spot."""
        self._turn(_LEFT)

    def turn_right(self) -> None:
        """Turn to the right, on the spot."""
        self._turn(_RIGHT)

    def turn_around(self) -> None:
        """Face the other way: on arriving, the side that it came in by."""
        self._count_call()
        half = 0 if self._arrived else len(self._around) // 2
        self._facing, self._arrived = self._next(half), False

    def wall_ahead(self) -> bool:
        """Say whether `forward` would walk into a wall."""
        return self._is_wall(_AHEAD)

    def wall_left(self) -> bool:
        """Say whether there is a wall on its left."""
        return self._is_wall(_LEFT)

    def wall_right(self) -> bool:
        """Say whether there is a wall on its right."""
        return self._is_wall(_RIGHT)

    def at_exit(self) -> bool:
        """Say whether it stands on an exit."""
        self._count_call()
        return self._cell in self._exits

    def mark(self, value: object = True, /) -> None:
        """Leave a mark in its cell, in the place of any other. `None` erases it."""
        self._count_call()
        if self._marks.get(self._cell) is not value:
            text = None if value is None else "" if value is True else _short(value)
            self._marked.append((len(self._path) - 1, self._cell, text))
        self._marks[self._cell] = value

    def read_mark(self) -> Any:
        """Return the mark in its cell, or `None`."""
        self._count_call()
        return self._marks.get(self._cell)

    def mark_ahead(self) -> Any:
        """Return the mark in the cell ahead; `None` if there is none, or a wall."""
        if self._is_wall(_AHEAD):
            return None
        steps = self._world["steps"][self._pattern(self._cell)]
        return self._marks.get(self._cell + steps[self._side(_AHEAD)])

    def show(self, **variables: object) -> None:
        """Put variables beside the animation: `robot.show(counter=n)`."""
        self._count_call()
        shown = next(reversed(self._shown.values()), {}).copy()
        for name, value in variables.items():
            if name in shown or len(shown) < MAX_SHOWN:
                shown[name] = _short(value)
        self._shown[len(self._path) - 1] = shown

    cotes = côtés = sides
    avancer, demi_tour = forward, turn_around
    tourner_gauche, tourner_droite = turn_left, turn_right
    mur_devant, mur_gauche, mur_droite = wall_ahead, wall_left, wall_right
    sur_sortie, marque_devant = at_exit, mark_ahead
    marquer, lire_marque, montrer = mark, read_mark, show

    def _pattern(self, cell: int) -> int:
        return int(self._world["patterns"][cell]) if self._world["patterns"] else 0

    def _enter(self, cell: int, behind: int) -> None:
        rows = self._world["bearing_rows"]
        key = rows[cell] if rows else 0, behind
        if key not in self._views:
            self._views[key] = _view(self._world["bearings"][key[0]], behind)
        self._around, self._hands = self._views[key]
        # Until it turns, `_facing` is the side behind it: there may be none ahead.
        self._cell, self._facing, self._arrived = cell, behind, True

    def _next(self, count: int) -> int:
        at = self._around.index(self._facing) + count
        return int(self._around[at % len(self._around)])

    def _side(self, hand: int) -> int | None:
        """Return the side that a hand, or the nose, points at."""
        if not self._arrived:
            return self._next(hand)
        side = None
        for side in self._hands[hand]:
            if self._cells[self._cell] >> side & 1:
                break
        return side

    def _is_wall(self, hand: int) -> bool:
        self._count_call()
        side = self._side(hand)
        return side is None or not self._cells[self._cell] >> side & 1

    def _turn(self, hand: int) -> None:
        self._count_call()
        side = self._side(hand)
        self._facing, self._arrived = self._facing if side is None else side, False

    def _count_call(self) -> None:
        self._calls += 1
        if self._stopped or self._calls > MAX_CALLS_IN_PLACE:
            self._stop("idle")

    def _stop(self, reason: str) -> NoReturn:
        if self._stopped is None:
            self._stopped = RobotStopped(reason)
            raise self._stopped
        self._ignored += 1
        if self._ignored > _MAX_STOPS_IGNORED:
            _raise_from_handler(sys._getframe())
        raise RobotStopped(reason)


_QUESTIONS = {
    name: method
    for name, method in vars(Robot).items()
    if method in (Robot.wall_ahead, Robot.wall_left, Robot.wall_right, Robot.at_exit)
    or method in (Robot.read_mark, Robot.mark_ahead)
}


class Driver:
    """A robot to hand to a function, and what it did there."""

    def __init__(self, world: dict[str, Any]) -> None:
        self.subject = Robot(world)

    @property
    def stopped(self) -> RobotStopped | None:
        """What ended the walk, even if the function caught it."""
        return self.subject._stopped

    def record(self, detailed: bool) -> dict[str, Any]:
        """Return the cells walked and, for an animation, the marks and variables."""
        robot = self.subject
        return {
            "path": robot._path[:],
            "facing": robot._side(_AHEAD),
            "marks": robot._marked[:] if detailed else [],
            "shown": [*robot._shown.items()] if detailed else [],
        }


def _view(
    bearings: list[float | None], behind: int
) -> tuple[list[int], dict[int, list[int]]]:
    """Return a cell's sides anticlockwise; and those on each hand, sharpest first."""
    back = bearings[behind] or 0
    turns = {
        side: (bearing - back) % 360 - 180
        for side, bearing in enumerate(bearings)
        if bearing is not None
    }
    around = sorted(turns, key=turns.__getitem__)
    nearest = min(around, key=lambda side: abs(turns[side]))
    ahead = [nearest] if abs(turns[nearest]) < 45 else []
    aside = [side for side in around if side not in (behind, *ahead)]
    left = [side for side in reversed(aside) if turns[side] > 0]
    right = [side for side in aside if side not in left]
    return around, {_LEFT: left, _AHEAD: ahead, _RIGHT: right}


def _short(value: object) -> str:
    text = value if isinstance(value, str) else reprlib.repr(value)
    return text if len(text) <= MAX_SHOWN_LENGTH else text[: MAX_SHOWN_LENGTH - 1] + "…"


def _raise_from_handler(frame: FrameType) -> None:
    """Leave a loop round a bare `except:`, by raising at the handler's first line."""

    def trace(_frame: FrameType, event: str, _argument: object) -> Any:
        if event == "line":
            raise RobotStopped("ignored")
        return trace

    caller: FrameType | None = frame
    while caller and caller.f_globals is globals():
        caller = caller.f_back
    while caller and not caller.f_code.co_exceptiontable:
        caller = caller.f_back
    if caller:
        sys.settrace(lambda *_call: None)
        caller.f_trace = trace
