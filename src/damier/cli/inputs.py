"""FILE: a path, `-` for standard input or, for some kinds, the puzzle itself."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from damier.cli.parameters import Argument
from damier.core.errors import InputError
from damier.core.language import _
from damier.core.options import Options
from damier.core.source import Source, read_source, read_stream
from damier.kinds import other_reading
from damier.puzzle.kind import AnyKind

InputFile = Annotated[
    Sequence[str],
    Argument("FILE", _("The puzzle; - is standard input."), nargs=-1, required=True),
]

_TYPED = "<board>"


def read_input(words: str | Sequence[str], kind: AnyKind | None = None) -> Source:
    """Read FILE. A puzzle typed with no quotes comes as several words."""
    file = words if isinstance(words, str) else " ".join(words)
    is_typed = kind and kind.formats.is_typed
    # Unlike Path.exists, this takes a name of any length.
    if is_typed and is_typed(file) and not os.path.exists(file):  # noqa: PTH110
        return Source(_TYPED, file.encode())
    if not isinstance(words, str) and len(words) > 1:
        raise InputError(_("give one file, or one board"))
    if file == "-":
        return Source("<stdin>", read_stream(sys.stdin.buffer, "<stdin>"))
    return read_source(file)


def read_puzzles(kind: AnyKind, source: Source, options: Options) -> list[Any]:
    """Read a file's puzzles; if it holds another kind, the error says which."""
    try:
        return kind.load_all(source, **options.changed())
    except InputError as error:
        if source.name != _TYPED and (advice := other_reading(kind, source)):
            error.cause = _("{cause}; {advice}", cause=error.cause, advice=advice)
        raise


def inputs_of(*origins: Source | Options) -> list[Path]:
    """Return the files that a command has read, which it must not overwrite."""
    paths: list[Path | None] = []
    for origin in origins:
        paths += [origin.path] if isinstance(origin, Source) else origin.inputs()
    return [path for path in paths if path]
