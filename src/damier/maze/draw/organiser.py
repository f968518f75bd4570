"""The players' sheet, and the organiser's hints."""

from damier.core.language import _
from damier.maze.draw import Layout, draw, instructions
from damier.maze.draw.labels import label_shapes, secret_of
from damier.maze.model import Maze
from damier.maze.options import DrawOptions
from damier.maze.solve.result import Result
from damier.puzzle.secrecy import Handout, Hint, OrganiserKey, Secrecy


def _handout(maze: Maze, options: DrawOptions) -> Handout:
    sheet = draw(maze, **options.changed())
    return Handout([instructions(maze)], sheet, _("Add a pencil and a rubber."))


def _key(maze: Maze, result: Result, options: DrawOptions) -> OrganiserKey:
    route, layout = maze.cells_at(result.path), Layout(maze, options)
    hints = [
        Hint(_("Shade in each dead end that you find, and try from the exit too."))
    ]
    for text, thirds in (
        (_("The way starts like this."), 1),
        (_("It goes on like this."), 2),
    ):
        part = route[: 1 + len(route) * thirds // 3]
        shapes = [*layout.floor(), *layout.walk(part, False), *layout.walls()]
        shapes += [*layout.ends(), *label_shapes(layout, part)]
        hints.append(Hint(text, layout.drawing(shapes)))
    solution = draw(maze, result, **options.changed())
    return OrganiserKey(hints, solution, secret_of(maze, route.tolist()))


SECRECY = Secrecy("message", _handout, _key, ("message", "pairs", "columns", "sheet"))
