"""Judging a walk, which is given as directions or as positions."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import repeat

from damier.core.errors import InputError
from damier.core.language import Phrase, _
from damier.grid.distances import shortest_route
from damier.grid.lattice import BOTTOM, LEFT, RIGHT, TOP
from damier.grid.shapes import hexagon
from damier.maze.model import Maze, Position
from damier.maze.rules import MazeRules
from damier.play.rules import Move
from damier.puzzle.checking import Checking
from damier.puzzle.directions import Run, read_directions, whole_numbers
from damier.puzzle.verdict import Verdict, place_name

_SQUARE_SIDES = {"U": TOP, "L": LEFT, "D": BOTTOM, "R": RIGHT}
SIDES = {
    "square": _SQUARE_SIDES,
    "triangle": _SQUARE_SIDES,
    "hex": {
        "UL": hexagon.UP_LEFT,
        "L": hexagon.LEFT,
        "DL": hexagon.DOWN_LEFT,
        "DR": hexagon.DOWN_RIGHT,
        "R": hexagon.RIGHT,
        "UR": hexagon.UP_RIGHT,
    },
}
_WHERE = {
    "U": _("at the top"),
    "D": _("at the bottom"),
    "L": _("on the left"),
    "R": _("on the right"),
    "UL": _("on the upper left"),
    "UR": _("on the upper right"),
    "DL": _("on the lower left"),
    "DR": _("on the lower right"),
}


def judge(maze: Maze, text: str, _options: object = None) -> Verdict:
    """Walk an answer through a maze that has a start and an exit."""
    runs = read_directions(text)
    if runs is None:
        return _judge_positions(maze, whole_numbers(text))
    if maze.shape not in SIDES:
        raise InputError(_("a round maze takes positions, as ring and column"))
    runs = [*_slanted(runs)] if maze.shape == "hex" else runs
    sides = SIDES[maze.shape]
    steps = (side for way, count in runs for side in repeat(sides[way], count))
    verdict = _walk(maze, steps, sum(count for _way, count in runs))
    bridge_over = MazeRules(maze).bridge_over
    if verdict.reason and any(bridge_over(*move) for move in verdict.moves):
        reason = _("{cause} (one move passes under a bridge)", cause=verdict.reason)
        return replace(verdict, reason=reason)
    return verdict


def bounds(verdict: Verdict) -> tuple[int, int]:
    """Return the length of a shortest route, twice."""
    return _fewest(verdict.puzzle), _fewest(verdict.puzzle)


CHECKING = Checking(judge, "path", bounds=bounds, require=Maze.require_cells)


@lru_cache(maxsize=64)
def _fewest(maze: Maze) -> int:
    assert maze.start_cell is not None
    route = shortest_route(maze.lattice, maze.cells, maze.start_cell, maze.exit_cells)
    assert route is not None, "a right answer is a route"
    return len(route) - 1


def _slanted(runs: list[Run]) -> Iterator[Run]:
    """Join each up or down to the left or right that follows it."""
    remaining = iter(runs)
    for way, count in remaining:
        if way in "UD":
            aside, times = next(remaining, ("", 1))
            if aside not in ("L", "R") or 1 not in (count, times):
                raise InputError(_("between hexagons, go L, R, UL, UR, DL or DR"))
            way, count = way + aside, count * times
        yield way, count


def _judge_positions(maze: Maze, numbers: list[int]) -> Verdict:
    if not numbers and maze.start_cell not in maze.exit_cells:
        raise InputError(_("the answer is empty"))
    if len(numbers) % 2:
        raise InputError(_("each position needs a row and a column"))
    assert maze.start_cell is not None
    row, col = maze.position(maze.start_cell)
    shift = int(numbers[:2] == [row + 1, col + 1])  # The start tells how they count.
    rows, cols = ([each - shift for each in numbers[at::2]] for at in (0, 1))
    first, *others = [*zip(rows, cols, strict=True)] or [(row, col)]
    if first != (row, col):
        reason = _(
            "the positions begin at {first}, but the start is at {start}",
            first="{},{}".format(*first),
            start=f"{row},{col}",
        )
        return Verdict(maze, len(others), reason, 1, fault=(maze.start_cell,))
    if maze.woven:
        others = _without_bridges_overhead(maze, [first, *others])[1:]
    return _walk(maze, others, len(others))


def _without_bridges_overhead(maze: Maze, places: list[Position]) -> list[Position]:
    """Drop each bridge that is listed between the two mouths of its tunnel."""
    rules = MazeRules(maze)

    def overhead(before: Position, place: Position, after: Position) -> bool:
        if not all(_inside(maze, each) for each in (before, place, after)):
            return False
        here, middle, there = map(maze.cell, (before, place, after))
        joined = there in rules.neighbours(here)
        return joined and rules.bridge_over(here, there) == middle

    ways = zip(places[:1] + places, places, places[1:] + places[-1:], strict=False)
    return [way[1] for way in ways if not overhead(*way)]


def _inside(maze: Maze, position: Position) -> bool:
    return 0 <= position[0] < maze.rows and 0 <= position[1] < maze.cols


def _walk(maze: Maze, steps: Iterable[int | Position], length: int) -> Verdict:
    """Take each step, which is a side to leave by or a position to go to."""
    rules, moves = MazeRules(maze), list[Move]()
    for number, step in enumerate(steps, 1):
        cell = rules.state
        side = step if isinstance(step, int) else _side_towards(rules, step)
        if side is not None and rules.is_open(cell, side):
            moves.append((cell, rules.across(cell, side)))
            rules.apply(moves[-1])
        elif rules.won and number == length and (cell, side) in maze.gates:
            return Verdict(maze, length - 1, moves=moves)  # A last step, out of doors.
        else:
            fault = (cell,) if side is None else (cell, side)
            reason = _obstacle(maze, number, cell, side)
            return Verdict(maze, length, reason, number, moves, fault)
    if rules.won:
        return Verdict(maze, length, moves=moves)
    place = place_name(rules.state, maze.cols)
    reason = _("the walk ends at {place}, which is not an exit", place=place)
    return Verdict(maze, length, reason, length + 1, moves, (rules.state,))


def _side_towards(rules: MazeRules, position: Position) -> int | None:
    """Return the side that a position lies across, if it is next to the walker."""
    maze, cell, (row, col) = rules.puzzle, rules.state, position
    if not _inside(maze, position):
        return None
    target, sides = row * maze.cols + col, range(maze.grid.side_count)
    for side in sides:
        if rules.is_open(cell, side) and rules.across(cell, side) == target:
            return side
    facing = [side for side in sides if rules.across(cell, side) == target]
    links = int(maze.grid.links()[cell])
    return next((side for side in facing if links >> side & 1), None)


def _obstacle(maze: Maze, step: int, cell: int, side: int | None) -> Phrase:
    facts = {"step": step, "place": place_name(cell, maze.cols)}
    if side is None:
        return _("move {step} does not go to a cell next to {place}", **facts)
    if (cell, side) in maze.gates:
        return _("move {step} leaves the maze at {place}", **facts)
    if maze.shape not in SIDES:
        return _("move {step} goes through a wall of {place}", **facts)
    where = next(_WHERE[way] for way, at in SIDES[maze.shape].items() if at == side)
    if not int(maze.grid.own_sides(cell)) >> side & 1:
        cause = _(
            "move {step} cannot be made: the triangle at {place} has no side {where}"
        )
        return Phrase(cause.template, facts | {"where": where})
    return _(
        "move {step} goes through the wall {where} of {place}", where=where, **facts
    )
