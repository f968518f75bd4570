"""Algorithms shown step by step, several side by side."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, cast

from damier import maze, pipes, slide
from damier.core.errors import InputError
from damier.core.language import _
from damier.kinds import Kind
from damier.maze import watch as maze_watch
from damier.maze.options.solve import CompareOptions, unused_options
from damier.picture.svg import to_elements
from damier.pipes import watch as pipes_watch
from damier.play.animation import Animation, shared_legend
from damier.play.timeline import natural_speed
from damier.slide import watch as slide_watch
from damier.studio.cache import Cache
from damier.studio.commands import command_for
from damier.studio.groups import COMPARISON, Group, groups_of
from damier.studio.jobs import Answer
from damier.studio.making import describe_origin, parcel
from damier.studio.painting import Painter
from damier.studio.playing import say_facts
from damier.studio.requests import Request

_MAX_OPEN = 4


class Panel(NamedTuple):
    """An animation, and what one page has been shown of it."""

    animation: Animation
    painter: Painter


def watch_groups(kind: Kind) -> list[Group]:
    """Return the groups of options that decide what is watched."""
    groups = groups_of(kind)
    puzzle = [groups.new, groups.file, groups.read]
    if kind.name != "maze":
        return [*puzzle, groups.draw_options] if kind.name == "slide" else puzzle
    walking = replace(
        groups.solve,
        options=CompareOptions,
        when={},
        without=("method", "diagonal", "max_steps"),
    )
    return [COMPARISON, *puzzle, walking]


class OpenAnimations:
    """The animations that pages have open."""

    def __init__(self) -> None:
        self._cache: Cache[Sequence[Panel]] = Cache(_MAX_OPEN)

    def start(self, request: Request) -> Answer:
        """Run the algorithms, and return their backgrounds and lengths."""
        if request.kind.name not in STAGERS:
            raise InputError(_("there is nothing to watch here"))
        animations, command = STAGERS[request.kind.name](request)
        panels = [Panel(animation, Painter()) for animation in animations]
        return describe_origin(request.origin) | {
            "playback": self._cache.put(secrets.token_hex(8), panels),
            "panels": [
                {
                    "title": request.say(animation.title),
                    "steps": animation.steps,
                    "board": painter.update((), animation.background),
                }
                for animation, painter in panels
            ],
            "legend": shared_legend(animations, request.lang),
            "speed": natural_speed(animations),
            "command": command,
        }

    def frame(self, request: Request) -> Answer:
        """Return what each panel of a `playback` shows at a `step`."""
        step, frames = max(0, request.details.get("step", int)), []
        for animation, painter in self._cache.get(request.details.get("playback", str)):
            frame = animation.at(step)
            shapes = {"shapes": to_elements(frame.shapes)}
            frames.append(
                {
                    "board": painter.update(frame.pieces) | shapes,
                    "caption": request.say(frame.caption),
                    "facts": say_facts(request, frame.facts),
                }
            )
        return {"frames": frames}

    def gif(self, request: Request) -> Answer:
        """Return a `playback` as a GIF."""
        from damier.play.gif import animation_gif

        panels = self._cache.get(request.details.get("playback", str))
        path = Path(f"{request.kind.name}.gif")
        gif = animation_gif([panel.animation for panel in panels], request.lang)
        return parcel({path: gif}, path)


Staged = tuple[list[Animation], str]
"""Animations, and the command that shows them."""


def _stage_maze(request: Request) -> Staged:
    origin, asked = request.origin, request.options(COMPARISON)
    if asked.carving and not origin.source:
        carving = maze_watch.watch_carving(cast(maze.NewOptions, origin.options))
        return [carving], command_for(origin, "show", ["--watch"])
    puzzle, group = origin.puzzle(), watch_groups(request.kind)[-1]
    walking = request.options(group)
    if "seed" in unused_options(asked.methods):
        walking = replace(walking, seed=None)
    with group.blaming():
        puzzle = maze.with_ends(puzzle, walking.from_, walking.to)
        results = maze.compare(puzzle, asked.methods, **walking.changed())
    methods = [word for name in asked.methods for word in ("--method", name)]
    command = command_for(origin, "solve", [*methods, walking, "--watch"])
    return [maze_watch.watch_solving(puzzle, result) for result in results], command


def _stage_slide(request: Request) -> Staged:
    draw_options = request.options(request.groups.draw_options)
    animation = slide_watch.watch_solving(
        slide.solve(request.origin.puzzle()), draw_options
    )
    return [animation], command_for(request.origin, "solve", [draw_options, "--watch"])


def _stage_pipes(request: Request) -> Staged:
    result = pipes.solve(request.origin.puzzle())
    command = command_for(request.origin, "solve", ["--watch"])
    return [pipes_watch.watch_solving(result)], command


STAGERS = {"maze": _stage_maze, "slide": _stage_slide, "pipes": _stage_pipes}
