"""Algorithms shown step by step, several side by side."""

import secrets
from collections.abc import Sequence
from dataclasses import make_dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from damier.core.errors import InputError
from damier.core.language import _
from damier.core.options import Options, option
from damier.core.values import Flag, Several
from damier.picture.svg import to_elements
from damier.play.animation import Animation, shared_legend
from damier.play.movie import Movie
from damier.play.painting import Painter
from damier.play.timeline import natural_speed
from damier.puzzle.kind import AnyKind
from damier.studio.cache import Cache
from damier.studio.commands import command_for
from damier.studio.file_names import file_name
from damier.studio.groups import OptionGroup, groups_of
from damier.studio.jobs import Answer
from damier.studio.making import as_download, describe_origin
from damier.studio.playing import say_facts
from damier.studio.requests import Request

_MAX_OPEN = 4


class OpenPanel(NamedTuple):
    """An animation, and what one page has been shown of it."""

    animation: Animation
    painter: Painter


class WatchGroups(NamedTuple):
    """The groups of options that decide what is watched of a puzzle."""

    watch: OptionGroup
    draw_options: OptionGroup
    solve: OptionGroup


@cache
def watch_groups(kind: AnyKind) -> WatchGroups:
    """Return a kind's groups, with a field for each thing that it can show."""
    groups, comparing, fields = groups_of(kind), kind.comparing, {}
    solving = OptionGroup(Options)
    if comparing:
        fields["methods"] = option(
            comparing.watched,
            Several(comparing.methods),
            _("Methods to compare"),
            _("The methods that run side by side."),
        )
        without = "method", *kind.form.not_in_watch
        solving = OptionGroup(comparing.options, groups.solve.prefix, without=without)
    if kind.watching and kind.watching.making:
        fields["carving"] = option(
            False,
            Flag(),
            _("Watch it being made"),
            _("Show how the puzzle is made, instead of how it is solved."),
        )
    declared = [(name, Any, field) for name, field in fields.items()]
    options = make_dataclass("WatchOptions", declared, bases=(Options,), frozen=True)
    for_paper = kind.draw_options.declared().keys() - {*kind.screen_options, "lang"}
    drawing = replace(groups.draw_options, without=tuple(for_paper))
    return WatchGroups(OptionGroup(options, "watch."), drawing, solving)


class OpenAnimations:
    """The animations that pages have open."""

    def __init__(self) -> None:
        self._cache: Cache[Sequence[OpenPanel]] = Cache(_MAX_OPEN)

    def start(self, request: Request) -> Answer:
        """Run the algorithms, and return their backgrounds and lengths."""
        animations, command = _animations(request)
        panels = [OpenPanel(animation, Painter()) for animation in animations]
        return describe_origin(request) | {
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


def gif(request: Request) -> Answer:
    """Return what is watched as a GIF, unless that would be a blur."""
    request.kind.check_outputs(request.origin.puzzle(), [".gif"])
    path = file_name(request.kind, request.lang, suffix=".gif")
    return as_download({path: Movie(_animations(request)[0], request.lang).gif}, path)


def _animations(request: Request) -> tuple[list[Animation], str]:
    """Return what a request asks to watch, and the command that shows it."""
    kind, origin, groups = request.kind, request.origin, watch_groups(request.kind)
    if not kind.watching:
        raise InputError(_("there is nothing to watch here"))
    asked, drawing, solving = map(request.options, groups)
    if kind.watching.making and asked.carving and not origin.source:
        making = kind.watching.making(origin.options)
        return [making], command_for(origin, "show", ["--watch"])
    puzzle, methods = origin.puzzle(), []
    with groups.solve.blaming():
        if kind.comparing:
            if not {*asked.methods} & {*kind.comparing.random}:
                solving = replace(solving, seed=None)  # That one is the puzzle's.
            puzzle = kind.as_solved(puzzle, solving)
            results = kind.comparing.compare(puzzle, asked.methods, **solving.changed())
            methods = [word for name in asked.methods for word in ("--method", name)]
        else:
            solving = kind.form.repeatable(puzzle, kind.solve_options())
            results = [kind.solve(puzzle, **solving.changed())]
    command = command_for(origin, "solve", [*methods, solving, drawing, "--watch"])
    return [kind.watching.solving(puzzle, each, drawing) for each in results], command
