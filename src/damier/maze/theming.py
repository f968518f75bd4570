"""Giving a maze its theme, and varying that through a book."""

import zlib
from dataclasses import replace
from typing import Any

from damier.core.arguments import check_type
from damier.core.source import Source
from damier.maze.model import Maze
from damier.maze.options import NewOptions
from damier.maze.themes import FAMILIES, ROLES, Theme
from damier.maze.themes.options import ThemeOptions
from damier.maze.themes.photos import packed
from damier.picture.drawing import Drawing

_OUTLINE_OPTIONS = {"shape", "mask", "mask_text", "mask_icon", "islands"}
"""With these, a maze has an outline of its own, or needs all of its room."""
_MIN_SIDE_FOR_AN_ICON = 12
_USUAL_ICON_SIZE = 20, 20  # About as many cells as the usual rectangle.
_ICON_LEVELS = range(3, 9)  # Below, none can be made out; above, not all fit a page.


def with_theme(maze: Maze, theme: str | None = None, **options: Any) -> Maze:
    """Return a maze with a theme. The options are those of `ThemeOptions`."""
    check_type(maze, Maze)
    return apply_theme(maze, ThemeOptions.build({"theme": theme, **options}))


def apply_theme(maze: Maze, asked: ThemeOptions) -> Maze:
    """Do as `with_theme`, with options already checked.

    A theme's name replaces all that the maze had; other options, only their part.
    Which of a theme's pairs it gets depends on its walls, and so on its seed.
    """
    if not asked.themed:
        return maze
    theme = Theme(asked.theme) if asked.theme else maze.theme or Theme()
    if asked.theme in FAMILIES:
        names = [*FAMILIES[asked.theme].pairs]
        theme = Theme(names[zlib.crc32(maze.cells.tobytes()) % len(names)])
    theme = Theme(
        theme.pair,
        packed(asked.traveller) if asked.traveller else theme.traveller,
        packed(asked.goal) if asked.goal else theme.goal,
        asked.sentence or theme.sentence,
    )
    return replace(maze, theme=theme, trusted=True)


def options_for(maze: Maze) -> dict[str, Any]:
    """Return the options that give another maze the same theme."""
    theme = maze.theme or Theme()
    return ThemeOptions(
        theme.pair,
        Source("traveller", theme.traveller) if theme.traveller else None,
        Source("goal", theme.goal) if theme.goal else None,
        theme.sentence,
    ).changed()


def vary(options: NewOptions, number: int) -> dict[str, Any]:
    """Return the pair, and perhaps the outline, of a book's maze of that number."""
    if options.theme not in FAMILIES:
        return {}
    family, place = FAMILIES[options.theme], number - 1
    names, icons = [*family.pairs], family.icons.split()
    own: dict[str, Any] = {"theme": names[place % len(names)]}
    if _OUTLINE_OPTIONS & options.changed().keys():
        return own
    if options.level:
        # An outline has fewer cells: in a set size, it might not reach the level.
        if options.size or options.level not in _ICON_LEVELS or place % 3 == 2:
            return own
        place -= place // 3
    elif not options.size:
        own["size"] = _USUAL_ICON_SIZE
    elif min(options.size) < _MIN_SIDE_FOR_AN_ICON:
        return own
    return own | {"mask_icon": icons[place % len(icons)]}


def pictures(maze: Maze, plain: bool = False) -> list[Drawing]:
    """Return the traveller and the goal, as far as the maze has them."""
    theme = maze.theme or Theme()
    return [picture for role in ROLES if (picture := theme.picture(role, plain))]
