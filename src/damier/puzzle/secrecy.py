"""What a puzzle hides, and the organiser's pages, which tell it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from damier.core.errors import InputError
from damier.core.language import Phrase, _, verbatim
from damier.picture.drawing import Drawing
from damier.picture.flow import INDENT, Flow, PageStyle
from damier.picture.pages import Page

_MAX_HINT_HEIGHT = 270
_LINE_ROOM = 52


class Hint(NamedTuple):
    """Words for players who are stuck, and perhaps a picture."""

    text: Phrase
    picture: Drawing | None = None


class Handout(NamedTuple):
    """What the players get on paper."""

    rules: Sequence[Phrase]
    sheet: Drawing
    """What stands under the rules. A `Printout`'s own pages follow it."""
    materials: Phrase
    """What the organiser must add, or do beforehand."""


class OrganiserKey(NamedTuple):
    """What the organiser keeps."""

    hints: Sequence[Hint]
    """Each gives away more than the one before."""
    solution: Drawing
    secret: str = ""


@dataclass(frozen=True)
class Secrecy:
    """Hiding a message in a puzzle, as an escape game needs."""

    option: str
    """The option of `new` that takes the message."""
    handout: Callable[[Any, Any], Handout]
    """Takes a puzzle and drawing options."""
    key: Callable[[Any, Any, Any], OrganiserKey] | None = None
    """Takes a puzzle, its solution and drawing options. A `Printout` has its own."""
    labels: tuple[str, ...] = ()
    """The options of `new` that only write on a puzzle, and so not in a dataset."""
    defaults: Mapping[str, Any] = field(default_factory=dict)
    """Options that suit an escape game, all of whose pages are printed at one go."""


def lost_in_text() -> InputError:
    """Return the refusal of text, or a terminal, for a puzzle that is written on."""
    return InputError(
        _("text cannot hold a message or a quiz: write .pdf, .png, .html or .json")
    )


def no_solution(result: Any) -> InputError:
    """Return the refusal of a key for a puzzle that was not solved."""
    cause = _("there is no solution to print: {reason}", reason=result.reason)
    return InputError(cause)


def key_pages(
    key: OrganiserKey, rules: Sequence[Phrase], style: PageStyle
) -> Iterator[Page]:
    """Yield the hints, which players may be shown, then the rules and the solution."""
    hints = [*key.hints]
    if key.secret:
        first = _("The message starts with “{letter}”.", letter=key.secret[0])
        hints.insert(1, Hint(first))
    subtitle = _("For the organiser. Give them one at a time, in this order.")
    flow = Flow(_("Hints"), subtitle, style)
    pictures = sum(hint.picture is not None for hint in hints)
    height = (flow.room - _LINE_ROOM * len(hints)) / max(pictures, 1)
    for number, (text, picture) in enumerate(hints, 1):
        flow.item(number, text)
        if picture:
            flow.show(picture, min(height, _MAX_HINT_HEIGHT), INDENT)
    yield from flow.pages if hints else ()
    flow = Flow(_("Solution"), _("For the organiser. The players’ rules were:"), style)
    for rule in rules:
        flow.write(rule, indent=INDENT)
    if key.secret:
        flow.y += 8
        flow.write(_("The message:"))
        flow.write(verbatim(key.secret), 20, bold=True)
    flow.show(key.solution, flow.room)
    yield from flow.pages
