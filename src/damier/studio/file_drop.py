"""Finding the field that a file belongs in, when it is dropped just anywhere."""

from collections.abc import Sequence
from pathlib import PurePath

from damier.core.source import Source
from damier.core.values import File, Folder
from damier.kinds import KINDS, recognises
from damier.puzzle.kind import AnyKind
from damier.studio.groups import groups_of
from damier.studio.jobs import Answer
from damier.studio.requests import Request


def place(request: Request) -> Answer:
    """Return the kind and the key that take some `files`: as a puzzle, or an option.

    What nothing takes goes to the open kind's reader, which says what is wrong.
    """
    sources = request.uploads.sources(request.details.get("files", str))
    for kind in KINDS.values() if len(sources) == 1 else ():
        if recognises(kind, sources[0]):
            return {"kind": kind.name, "key": "file"}
    for kind in dict.fromkeys([request.kind, *KINDS.values()]):
        if key := _option_for(kind, sources):
            return {"kind": kind.name, "key": key}
    return {"kind": request.kind.name, "key": "file"}


def _option_for(kind: AnyKind, sources: Sequence[Source]) -> str | None:
    suffixes = {PurePath(source.name).suffix.lower() for source in sources}
    if ".txt" in suffixes:  # Far more often a puzzle, even a faulty one, than pairs.
        return None
    groups, value_type = groups_of(kind), File if len(sources) == 1 else Folder
    for name, option in (
        groups.new.declared() | groups.draw_options.declared()
    ).items():
        if isinstance(option.value_type, value_type) and suffixes <= set(
            option.value_type.suffixes
        ):
            return name
    return None
