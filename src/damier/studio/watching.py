"""Algorithms shown step by step, several side by side."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from typing import Any, NamedTuple

from damier.core.errors import OptionError
from damier.core.language import _
from damier.kinds import Kind
from damier.picture.svg import to_elements
from damier.play.animation import Animation
from damier.play.timeline import natural_speed
from damier.studio.commands import command_for
from damier.studio.groups import COMPARISON, Group, groups_of
from damier.studio.jobs import Answer
from damier.studio.making import describe_origin
from damier.studio.orders import Order
from damier.studio.painting import Painter
from damier.studio.playing import say_facts
from damier.studio.shelf import Shelf

_MOST_SCREENINGS = 4


class Panel(NamedTuple):
    """An animation, and what one page has been shown of it."""

    animation: Animation
    painter: Painter


def watch_groups(kind: Kind) -> list[Group]:
    """Return the groups of options that decide what is watched."""
    groups = groups_of(kind)
    puzzle = [groups.new, groups.file, groups.read]
    if kind.name != "maze":
        return [*puzzle, groups.look]
    walking = replace(
        groups.solve, when={}, without=("method", "diagonal", "max_steps")
    )
    return [COMPARISON, *puzzle, walking]


class Screenings:
    """The animations that pages have open."""

    def __init__(self) -> None:
        self._shelf: Shelf[Sequence[Panel]] = Shelf(_MOST_SCREENINGS)

    def start(self, order: Order) -> Answer:
        """Run the algorithms, and return their backgrounds and lengths."""
        stage = _maze_animations if order.kind.name == "maze" else _solving_animation
        animations, command = stage(order)
        panels = [Panel(animation, Painter()) for animation in animations]
        legend = (entry for animation in animations for entry in animation.legend)
        return describe_origin(order.origin) | {
            "screening": self._shelf.put(secrets.token_hex(8), panels),
            "panels": [
                {
                    "title": order.say(animation.title),
                    "steps": animation.steps,
                    "board": painter.update((), animation.background),
                }
                for animation, painter in panels
            ],
            "legend": [
                (colour, order.say(text)) for colour, text in dict.fromkeys(legend)
            ],
            "speed": natural_speed(animations),
            "command": command,
        }

    def frame(self, order: Order) -> Answer:
        """Return what each panel of a `screening` shows at a `step`."""
        step, frames = max(0, order.details.get("step", int)), []
        for animation, painter in self._shelf.get(order.details.get("screening", str)):
            frame = animation.at(step)
            shapes = {"shapes": to_elements(frame.shapes)}
            frames.append(
                {
                    "board": painter.update(frame.pieces) | shapes,
                    "caption": order.say(frame.caption),
                    "facts": say_facts(order, frame.facts),
                }
            )
        return {"frames": frames}


def _room(kind: Kind) -> Any:
    return import_module(f"damier.{kind.name}.watch")


def _maze_animations(order: Order) -> tuple[list[Animation], str]:
    from damier.maze import compare

    room, origin = _room(order.kind), order.origin
    asked = order.options(COMPARISON)
    if asked.carving:
        if origin.source:
            cause = _("a file does not tell how its maze was carved")
            raise OptionError(COMPARISON.key("carving"), cause)
        command = command_for(origin, "show", ["--watch"])
        return [room.watch_carving(origin.options)], command
    maze, group = origin.puzzle(), watch_groups(order.kind)[-1]
    walking = order.options(group)
    with group.blaming():
        results = compare(maze, asked.methods, **walking.changed())
    methods = [word for name in asked.methods for word in ("--method", name)]
    command = command_for(origin, "solve", [*methods, walking, "--watch"])
    return [room.watch_solving(maze, result) for result in results], command


def _solving_animation(order: Order) -> tuple[list[Animation], str]:
    raise NotImplementedError
