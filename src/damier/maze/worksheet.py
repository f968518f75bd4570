"""Mazes on paper: alone, in a book, and on its pages of answers."""

from dataclasses import replace

from damier.core.language import _
from damier.maze.draw import Layout, draw, draw_pages, instructions
from damier.maze.generate import generate
from damier.maze.model import Maze
from damier.maze.options import DrawOptions
from damier.maze.solve import Result, solve
from damier.maze.stats import stats
from damier.picture.drawing import Drawing, Path
from damier.picture.palette import BLACK, CORAL, SLATE, WHITE, blend
from damier.puzzle.worksheet import Example, Question, Worksheet, under_instruction

_PALE_WALL = blend(WHITE, BLACK, 0.4)
_MIN_ROUTE, _MAX_ROUTE = 0.34, 0.62


def pages(
    maze: Maze, result: Result | None, options: DrawOptions, suffix: str
) -> list[Drawing]:
    """Return the picture for a file. A PDF, even solved, has instruction and level."""
    if suffix != ".pdf" or maze.start is None or not maze.exits:
        return draw_pages(maze, result, options, suffix)
    question = Question(draw(maze, result, **options.changed()), instructions(maze))
    level = None if maze.in_pixels else stats(maze).level
    return [under_instruction(question, options.lang, level)]


def _question(maze: Maze, _result: Result | None, options: DrawOptions) -> Question:
    return Question(draw(maze, **options.changed()), instructions(maze))


def _answer(maze: Maze, result: Result, options: DrawOptions) -> Drawing:
    """Draw a heavy route between pale walls. A theme's pictures would take its room."""
    bare = replace(maze, theme=None, trusted=True)
    if maze.labels:  # The route must leave them readable.
        return draw(bare, result, **options.changed())
    layout = Layout(bare, options)
    ground = layout.floor()
    layout.wall_colour = _PALE_WALL if options.plain else blend(WHITE, SLATE, 0.7)
    walk = maze.cells_at(result.path)
    if maze.woven:  # Its roads take the new colour, and the route passes under some.
        layout = layout.with_cells(maze.cells)
        shapes = [*layout.floor(), *layout.walk(walk), *layout.walls(), *layout.ends()]
        return layout.drawing(shapes)
    ink = BLACK if options.plain else options.route_colour or CORAL
    width = min(max(_MIN_ROUTE, max(layout.width, layout.height) / 60), _MAX_ROUTE)
    route = [
        replace(line, stroke=ink, width=width)
        for line in layout.walk(walk)
        if isinstance(line, Path)
    ]
    return layout.drawing([*ground, *layout.walls(), *route, *layout.ends()])


def _example(maze: Maze, options: DrawOptions) -> Example:
    small = generate(5, 5, seed=4, weave=1 if maze.woven else 0)
    small = replace(small, theme=maze.theme, trusted=True)
    shown = options.changed()
    marked = not {gate.cell for gate in maze.gates} >= {
        maze.start_cell,
        *maze.exit_cells,
    }
    explanation = [
        _("Start at the arrow that points in, or at the dot.")
        if marked
        else _("Start at the arrow that points in."),
        _("Draw a line along the paths. It may never cross a wall."),
        *[_("You may go over or under bridges.")] * maze.woven,
        _("At a dead end, go back and try another way."),
        _("You have won when you reach the way out, or the star.")
        if marked
        else _("You have won when you reach the arrow that points out."),
    ]
    return Example(
        draw(small, **shown), draw(small, solve(small), **shown), explanation
    )


WORKSHEET = Worksheet(_question, _answer, _example)
