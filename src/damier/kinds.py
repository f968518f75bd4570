"""The kinds of puzzle, by name. Code that serves them all starts from here."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from damier.core.errors import DamierError, unexpected
from damier.core.language import Phrase, _
from damier.core.notices import collecting_notices
from damier.core.source import Source

if TYPE_CHECKING:
    from damier.puzzle.kind import AnyKind

_MAX_BYTES_RECOGNISED = 200_000


class Listing(NamedTuple):
    """The module that defines a `KIND`, and its line in the command's help."""

    module: str
    summary: Phrase


# Strictest reader first, since a file is named after the first that recognises it.
LISTINGS = {
    "maze": Listing("damier.maze", _("Make, solve, play and print mazes.")),
    "slide": Listing("damier.slide", _("Make, solve, play and print sliding puzzles.")),
    "pipes": Listing(
        "damier.pipes", _("Make, solve, play and print tile-rotation puzzles.")
    ),
    "cards": Listing("damier.cards", _("Make, solve, play and print matching cards.")),
}


class _Kinds(Mapping[str, "AnyKind"]):
    """Imports each kind when it is asked for, so that a command loads only its own."""

    def __getitem__(self, name: str) -> "AnyKind":
        kind: AnyKind = import_module(LISTINGS[name].module).KIND
        return kind

    def __iter__(self) -> Iterator[str]:
        return iter(LISTINGS)

    def __len__(self) -> int:
        return len(LISTINGS)


KINDS = _Kinds()


def graded_kind(name: object) -> "AnyKind":
    """Return a kind that books and datasets can be made of."""
    kind = KINDS.get(str(name).strip().lower())
    if kind is None or not kind.grading:
        names = ", ".join(each.name for each in KINDS.values() if each.grading)
        raise unexpected(_("one of {names}", names=names), name)
    return kind


def recognises(
    kind: "AnyKind", source: Source, read: Callable[[], Sequence[Any]] | None = None
) -> bool:
    """Say whether a file is plainly of a kind, without solving anything.

    `read` returns its puzzles, where the caller wants to keep them.
    """
    if f'"damier-{kind.name}"'.encode() in source.data[:1000]:
        return True
    try:
        with collecting_notices():
            return kind.formats.plausible(
                (read() if read else kind.load_all(source))[0]
            )
    except DamierError:
        return False


def other_reading(kind: "AnyKind", source: Source) -> Phrase | None:
    """Name the command of another kind that recognises a file, if there is one."""
    if len(source.data) > _MAX_BYTES_RECOGNISED:  # Only its signature is read then.
        source = Source(source.name, source.data[:1000] + b"\0")
    for other in KINDS.values():
        if other is not kind and recognises(other, source):
            return _(
                "it reads as {noun}: try `damier {name}`",
                noun=other.noun,
                name=other.name,
            )
    return None
