"""Drawing a maze, and a walk through it."""

from dataclasses import replace
from typing import Any

import numpy as np

from damier.core.arguments import check_type
from damier.core.errors import OptionError
from damier.core.language import Phrase, _
from damier.core.status import Status
from damier.maze.draw.labels import label_shapes, with_footer
from damier.maze.draw.layout import Layout
from damier.maze.draw.overlay import draw_on_picture
from damier.maze.draw.verdict import draw_verdict
from damier.maze.draw.walk import without_loops
from damier.maze.formats.pictures import attachment_for
from damier.maze.model import Maze
from damier.maze.options import DrawOptions
from damier.maze.solve.result import Result
from damier.picture.drawing import Drawing
from damier.picture.pages import under_sentence
from damier.picture.palette import BLACK, INK
from damier.puzzle.verdict import Verdict

__all__ = ["Layout", "draw", "draw_pages", "instructions"]


def instructions(maze: Maze) -> Phrase:
    """Return the rule in one line, naming the marks that the drawing shows."""
    check_type(maze, Maze)
    return with_label_rules(maze, _task(maze))


def with_label_rules(maze: Maze, task: Phrase) -> Phrase:
    """Add to an instruction what to do with the maze's questions and letters."""
    if maze.labels and maze.labels.questions:
        quiz = _("At each number, take the way of the right answer.")
        task = _("{first} {second}", first=task, second=quiz)
    if maze.labels and maze.labels.message:
        message = _("What you pass on the right way spells a secret.")
        if maze.labels.questions:
            message = _("On that way, what has no frame spells a secret.")
        task = _("{first} {second}", first=task, second=message)
    return task


def _task(maze: Maze) -> Phrase:
    if maze.theme:
        return maze.theme.instruction
    if maze.woven:
        return _("{rule} You may go over or under bridges.", rule=_rule(maze))
    return _rule(maze)


def _rule(maze: Maze) -> Phrase:
    if maze.labels:  # More is to follow.
        return _("Find the way through the maze.")
    gated = {gate.cell for gate in maze.gates}
    if gated.issuperset(maze.exit_cells):
        if maze.start_cell in gated:
            return _(
                "Find the way from one arrow to the other, without crossing a wall."
            )
        return _(
            "Find the way out, from the dot to the arrow, without crossing a wall."
        )
    if maze.start_cell in gated:
        return _("Find the way from the arrow to the star, without crossing a wall.")
    return _("Find the way from the dot to the star, without crossing a wall.")


def draw(maze: Maze, result: Result | Verdict | None = None, **options: Any) -> Drawing:
    """Draw a maze, with the walk of a result or a verdict. See `DrawOptions`."""
    check_type(maze, Maze)
    chosen = DrawOptions.build(options)
    if maze.blocks and "wall_width" in chosen.changed():
        raise OptionError("wall_width", _("a block grid’s walls are a block thick"))
    if isinstance(result, Verdict):
        check_type(result.puzzle, Maze)
        return draw_verdict(result, chosen)
    if result is None and maze.backdrop and maze.in_pixels:
        return draw_on_picture(maze, maze.backdrop, None, chosen.plain)
    if result is None:
        layout = Layout(maze, chosen)
        shapes = [*layout.floor(), *layout.walls(), *layout.ends()]
        return with_footer(layout.drawing(shapes + label_shapes(layout)), layout, None)
    check_type(result, Result)
    walk, solved = maze.cells_at(result.path), result.status == Status.SOLVED
    # Whoever asks for a look wants the maze redrawn.
    restyled = maze.theme or _restyles(chosen)
    if maze.backdrop and (maze.in_pixels or (solved and not restyled)):
        return draw_on_picture(maze, maze.backdrop, result.path, chosen.plain)
    layout = Layout(_as_walked(maze, result), chosen)
    shapes = layout.floor()
    if result.filled is not None:
        shapes += layout.shading(maze.cells_at(result.filled))
    shapes += [*layout.walk(walk, solved), *layout.walls(), *layout.ends()]
    if not solved and len(walk) > 1:
        shapes += layout.cross(walk[-1])
    route = (
        without_loops(walk.astype(np.int64)).tolist()
        if solved and maze.labels
        else None
    )
    return with_footer(
        layout.drawing(shapes + label_shapes(layout, walk)), layout, route
    )


def _restyles(options: DrawOptions) -> bool:
    return bool(options.changed().keys() - {"paper", "lang"})


def _as_walked(maze: Maze, result: Result) -> Maze:
    """Return a maze with the ends of a walk, which may have been given others."""
    first, last = maze.cells_at(result.path[[0, -1]])
    elsewhere = result.status == Status.SOLVED and last not in maze.exit_cells
    exits = (last,) if elsewhere else maze.exit_cells
    return replace(maze, start_cell=first, exit_cells=exits, trusted=True)


def draw_pages(
    maze: Maze, result: Result | None, options: DrawOptions, suffix: str
) -> list[Drawing]:
    """Return the picture for a file: a themed maze stands under its sentence."""
    drawing = draw(maze, result, **options.changed())
    if suffix == ".png":
        shown = _as_walked(maze, result) if isinstance(result, Result) else maze
        drawing = replace(drawing, attachment=attachment_for(shown, _restyles(options)))
    if not (maze.theme or maze.labels):
        return [drawing]
    sentence = instructions(maze).render(options.lang)
    return [under_sentence(drawing, sentence, BLACK if options.plain else INK)]
