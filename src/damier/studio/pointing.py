"""Setting options by clicks on the picture of a puzzle that came from a file."""

from damier.core.errors import InputError
from damier.core.language import _
from damier.core.values import Number
from damier.play.painting import picture
from damier.puzzle.parts import Pointing
from damier.studio.jobs import Answer
from damier.studio.requests import Request

_COORDINATE = Number(-1e6, 1e6)


def offer(request: Request) -> Answer | None:
    """Return the title of the button, and the clicks that solving still lacks."""
    pointing, origin = request.kind.pointing, request.origin
    if not (pointing and origin.source):
        return None
    missing = [*pointing.missing(origin.puzzle())]
    return {
        "title": request.say(pointing.title),
        "all": _prompts(request, [*pointing.prompts]),
        "missing": _prompts(request, missing if request.is_on("solution") else []),
    }


def target(request: Request) -> Answer:
    """Return the picture to click on."""
    return {"picture": picture(_part(request).draw(request.origin.puzzle()))}


def point(request: Request) -> Answer:
    """Return the value that a click at `x` and `y` on that picture stands for."""
    x, y = (_COORDINATE.convert(request.details.get(axis, str)) for axis in "xy")
    position = _part(request).position_at(request.origin.puzzle(), x, y)
    return {"value": position and "{},{}".format(*position)}


def _part(request: Request) -> Pointing:
    if not request.kind.pointing:
        raise InputError(_("there is nothing to click here"))
    return request.kind.pointing


def _prompts(request: Request, names: list[str]) -> list[Answer]:
    prompts, groups = _part(request).prompts, request.groups
    return [
        {"key": groups.read.key(name), "text": request.say(prompts[name])}
        for name in names
    ]
